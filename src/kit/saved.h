/// A game's `.saved` struct, as the root and the stages keep it.
#ifndef HERALD_KIT_SAVED_H
#define HERALD_KIT_SAVED_H

#include <herald/game.h>
#include <herald/save.h>

/// For the root: keeps the struct until a stage starts that game.
void hr_saved_shelve(hr_context *ctx, const hr_saved_loaded *loaded);

/// Gives the caller the game's struct as common data, unless something above it has it already.
void hr_saved_attach(hr_context *ctx, const hr_game *game);
/// For the `leave` of whatever called that: has the struct written, if it has changed.
void hr_saved_detach(hr_context *ctx);

/// Has the struct of the game that `asker` is in written.
void hr_saved_write_for(hr_context *ctx, hr_handle asker);

#endif
