/// Keeps a game's `.saved` struct from going back with the rest of the state.
#ifndef HERALD_HOST_SAVE_GUARD_H
#define HERALD_HOST_SAVE_GUARD_H

#include "run/runner.h"

/// It starts as zero.
typedef struct hr_saved_guard {
    /// The newest value that is known, as the text of a save, or null.
    char *newest;
    /// It was taken from the running game, which may not have stored it.
    bool is_unstored;
    /// The game has an older value and must keep it, so nothing that it stores may be written.
    bool withholds;
} hr_saved_guard;

/// Takes over `text`, which is what the game's file now holds.
void hr_saved_guard_note(hr_saved_guard *guard, char *text);
/// Notes the value that the game has now, before the state goes back.
void hr_saved_guard_keep(hr_saved_guard *guard, const hr_game *game, hr_world *world);

/// Whether the state comes from a build in which the game had no such struct.
bool hr_saved_is_unknown(const hr_game *game, hr_world *world);
/// Whether the state knows nothing of the newest value.
bool hr_saved_guard_is_ahead(const hr_saved_guard *guard, const hr_game *game, hr_world *world);
/// Gives the game the newest value, or zero, by a message that a recording holds.
void hr_saved_guard_give(hr_saved_guard *guard, const hr_game *game, hr_runner *runner);

#endif
