#include "support/script.h"

#include "support/world.h"

static hr_world *world;

hr_world *start_recording_world(hr_world_options options) {
    return world = start_world_with(options);
}

const char *steps_of(hr_context *ctx, hr_action action) {
    const char *text = strchr(hr_string_text(ctx, hr_action_text(ctx, action)), '\n');
    const char *joined = "";
    for (size_t length; *(text += strspn(text, "\n ")); text += length) {
        length = strcspn(text, "\n");
        joined = format_text("%s%s%.*s", joined, *joined ? " " : "", (int)length, text);
    }
    return joined;
}

typedef struct trial {
    const hr_script_options *options;
    const char *outcome;
} trial;

static void try_script(void *user, hr_context *ctx) {
    trial *run = user;
    hr_script_result result = hr_script_run_with(ctx, run->options);
    if (result.error) assert_int_equal(hr_action_count(ctx, result.action), 0);
    run->outcome = result.error ? format_text("%s", result.error)
                                : format_text("%s%s", result.output, steps_of(ctx, result.action));
}

const char *run_script(const hr_script_options *options) {
    if (!world) start_recording_world((hr_world_options){0});
    trial run = {options, NULL};
    assert_true(hr_world_call(world, hr_world_root(world), try_script, &run));
    assert_true(hr_world_tick(world));
    return run.outcome;
}
