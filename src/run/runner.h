/// One running game: its world, the script that plays it and its fixed step. It touches nothing
/// outside; the host brings it time and input, and acts on its requests.
#ifndef HERALD_RUN_RUNNER_H
#define HERALD_RUN_RUNNER_H

#include "run/options.h"
#include "run/script.h"
#include "run/step.h"

#include <herald/game.h>
#include <herald/owned.h>
#include <herald/world.h>

typedef struct hr_runner_options {
    const hr_game *game;
    /// The game's first by default.
    const char *scene;
    uint64_t seed;
    hr_optional_number last_tick;
    /// These three are optional, and must outlive the runner.
    const hr_input_script *script;
    hr_assets *assets;
    FILE *trace;
    /// Gets each system message that leaves the root, other than `hr_quit`.
    void (*request)(void *user, const hr_context *ctx, hr_message message);
    /// Runs when the root exists, before the game's first `init`.
    void (*before_start)(void *user, hr_world *world);
    /// Runs after the start and after each tick or input: the place to send replies.
    void (*after_event)(void *user, hr_world *world);
    void *user;
} hr_runner_options;

/// It must stay where it is from `hr_runner_start` on.
typedef struct hr_runner {
    hr_runner_options options;
    hr_world *world;
    hr_step step;
    size_t next_scripted;
    bool has_quit;
} hr_runner;

/// Makes a message from what is outside. It runs inside the world, so that it can make strings.
typedef hr_parcel hr_wrapper(const void *source, hr_context *ctx);

/// Fails, listing the game's scenes, if it has none of that name.
bool hr_runner_check_scene(const hr_game *game, const char *name, hr_error *error);

/// Whether it went well is `hr_world_error` of the runner's world.
void hr_runner_start(hr_runner *runner, const hr_runner_options *options);
/// Does nothing to a runner that is zero.
void hr_runner_free(hr_runner *runner);

/// False once the game has quit, failed or reached its last tick. The next four then do nothing.
bool hr_runner_is_running(const hr_runner *runner);
void hr_runner_input(hr_runner *runner, const hr_event *event);
/// Gives the top scene a message from outside, as an event of its own.
void hr_runner_post(hr_runner *runner, hr_wrapper *wrap, const void *source);
/// Delivers the script's events that are due, then ticks.
void hr_runner_tick(hr_runner *runner);
/// Runs the ticks that come due in that time, and always the game's first.
void hr_runner_advance(hr_runner *runner, uint64_t nanoseconds);

/// "tick=N scene=A/B hash=HEX", to be freed.
char *hr_runner_summarise(hr_runner *runner);

#endif
