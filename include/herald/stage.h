/// A stage is an object that runs one game's scenes, as a stack. Only the top scene is ticked and
/// given input. Every game runs on one, and any object can spawn another to run a game inside it.
///
/// Scenes ask for changes with the system messages below, sent to HR_PARENT from any depth. The
/// nearest stage acts on them once the event has finished, in order, and drops those from a scene
/// that has gone by then.
#ifndef HERALD_STAGE_H
#define HERALD_STAGE_H

#include <herald/game.h>
#include <herald/owned.h>

/// How many scenes one stack holds.
#define HR_MAX_SCENES 64

/// Ends every scene on the stack and starts `name`. Without `init`, the scene gets the init message
/// that the game lists for it.
HR_EXTERN_SYSTEM_MESSAGE(hr_change_scene, (hr_name, name), (hr_parcel, init));
/// Ends the top scene and starts `name` in its place.
HR_EXTERN_SYSTEM_MESSAGE(hr_replace_scene, (hr_name, name), (hr_parcel, init));
/// Pauses the top scene and starts `name` above it. Under an overlay, the scenes below still show.
HR_EXTERN_SYSTEM_MESSAGE(hr_push_scene, (hr_name, name), (hr_parcel, init), (bool, overlay));
/// Ends the top scene, and sends `result`, if any, to the one below. Popping the last one quits.
HR_EXTERN_SYSTEM_MESSAGE(hr_pop_scene, (hr_parcel, result));
/// Ends every scene. The stage then sends its parent `hr_stage_ended`; for the outermost stage,
/// that ends the program.
HR_EXTERN_SYSTEM_MESSAGE(hr_quit);
HR_EXTERN_STRUCT(hr_stage_ended, (hr_name, game));

/// `hr_spawn(ctx, "screens", hr_stage, hr_start_game, .game = hr_name("pong"))`. Without `scene`,
/// the game starts in its first.
HR_DECLARE(hr_stage);
HR_EXTERN_STRUCT(hr_start_game, (hr_name, game), (hr_name, scene));

/// The root of a running game: a stage, with the global components beside it. Its init message is
/// `hr_start_game`. When the game quits, `hr_quit` leaves the root as a request.
HR_DECLARE(hr_root);

/// The name of the game on the nearest stage at or above `object`. Null for a global component.
const char *hr_stage_game(const hr_context *ctx, hr_handle object);

/// The stack of the caller's stage, or of the root's if the caller is the root, from bottom to top,
/// as in "town/menu". The stack of a stage inside the top scene follows in brackets.
const char *hr_stage_describe(hr_context *ctx);

#endif
