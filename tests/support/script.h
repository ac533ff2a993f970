/// Running scripts and loading actions in a world of their own.
#ifndef HERALD_TESTS_SCRIPT_H
#define HERALD_TESTS_SCRIPT_H

#include "support/program.h"

/// The world that the functions below use; they start one with no assets if this was not called.
hr_world *start_recording_world(hr_world_options options);

/// An action's text, less its heading and on one line.
const char *steps_of(hr_context *ctx, hr_action action);

/// What a script printed and then recorded, or else its error. The game must keep running.
#define script_gives(source) script_gives_with("test.lua", .text = (source))
#define script_gives_with(...) run_script(&(hr_script_options){.name = __VA_ARGS__})
const char *run_script(const hr_script_options *options);

#endif
