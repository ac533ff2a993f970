#include "run/runner.h"

#include "run/trace.h"

#include <herald/message.h>
#include <herald/stage.h>
#include <inttypes.h>

static void take_request(void *user, const hr_context *ctx, hr_message message) {
    hr_runner *runner = user;
    if (hr_message_as(message, hr_quit))
        runner->has_quit = true;
    else if (runner->options.request)
        runner->options.request(runner->options.user, ctx, message);
}

static void trace_delivery(void *user, const hr_context *ctx, const hr_delivery *delivery) {
    const hr_runner *runner = user;
    hr_trace_write(runner->options.trace, ctx, delivery);
}

static void finish_event(hr_runner *runner) {
    // So that a crash loses at most one event of it.
    if (runner->options.trace) fflush(runner->options.trace);
    if (runner->options.after_event && !hr_world_error(runner->world))
        runner->options.after_event(runner->options.user, runner->world);
}

bool hr_runner_check_scene(const hr_game *game, const char *name, hr_error *error) {
    hr_error known = {""};
    for (const hr_scene *scene = game->scenes; scene && scene->name; scene++) {
        if (strcmp(scene->name, name) == 0) return true;
        hr_error_set(&known, "%s%s%s", known.text, *known.text ? ", " : "", scene->name);
    }
    return hr_error_set(error, "no scene \"%.200s\"; the scenes are: %s", name, known.text);
}

void hr_runner_start(hr_runner *runner, const hr_runner_options *options) {
    const hr_game *game = options->game;
    *runner = (hr_runner){.options = *options, .step.tick_rate = game->tick_rate};
    hr_start_game start = {0};
    snprintf(start.game.text, sizeof start.game.text, "%s", game->name);
    if (options->scene) snprintf(start.scene.text, sizeof start.scene.text, "%s", options->scene);
    runner->world = hr_world_create(&(hr_world_options){
        .root = HR_TYPE(hr_root),
        .seed = options->seed,
        .tick_rate = game->tick_rate,
        .assets = options->assets,
        .request = take_request,
        .trace = options->trace ? trace_delivery : NULL,
        .user = runner,
    });
    if (options->before_start) options->before_start(options->user, runner->world);
    hr_world_send(runner->world, hr_world_root(runner->world),
                  (hr_message){HR_SCHEMA(hr_start_game), &start});
    finish_event(runner);
}

void hr_runner_free(hr_runner *runner) {
    if (runner->world) hr_world_free(runner->world);
    runner->world = NULL;
}

bool hr_runner_is_running(const hr_runner *runner) {
    hr_optional_number last = runner->options.last_tick;
    return !runner->has_quit && !hr_world_error(runner->world) &&
           !(last.is_set && hr_world_ticks(runner->world) >= last.value);
}

void hr_runner_input(hr_runner *runner, const hr_event *event) {
    if (!hr_runner_is_running(runner)) return;
    hr_world_input(runner->world, event);
    finish_event(runner);
}

typedef struct posting {
    hr_wrapper *wrap;
    const void *source;
} posting;

static void post_to_stage(void *user, hr_context *ctx) {
    const posting *post = user;
    hr_forward(ctx, hr_all("stage"), hr_parcel_open(ctx, post->wrap(post->source, ctx)));
}

void hr_runner_post(hr_runner *runner, hr_wrapper *wrap, const void *source) {
    if (!hr_runner_is_running(runner)) return;
    hr_world_call(runner->world, hr_world_root(runner->world), post_to_stage,
                  &(posting){wrap, source});
    finish_event(runner);
}

static void play_script(hr_runner *runner) {
    const hr_input_script *script = runner->options.script;
    while (script && runner->next_scripted < script->count &&
           script->items[runner->next_scripted].tick <= hr_world_ticks(runner->world))
        hr_runner_input(runner, &script->items[runner->next_scripted++].event);
}

void hr_runner_tick(hr_runner *runner) {
    play_script(runner);
    if (!hr_runner_is_running(runner)) return;
    hr_world_tick(runner->world);
    finish_event(runner);
}

void hr_runner_advance(hr_runner *runner, uint64_t nanoseconds) {
    int due = hr_step_advance(&runner->step, nanoseconds);
    if (!due && !hr_world_ticks(runner->world)) due = 1;
    for (int i = 0; i < due; i++) hr_runner_tick(runner);
}

static void describe_scenes(void *user, hr_context *ctx) {
    *(char **)user = hr_copy_text(hr_stage_describe(ctx));
}

char *hr_runner_summarise(hr_runner *runner) {
    // First, since describing is an event, which may leave traces in the state.
    uint64_t hash = hr_world_hash(runner->world);
    char *scenes = NULL;
    hr_world_call(runner->world, hr_world_root(runner->world), describe_scenes, &scenes);
    size_t size = (scenes ? strlen(scenes) : 0) + 64;
    char *line = hr_alloc(size);
    snprintf(line, size, "tick=%" PRIu64 " scene=%s hash=%016" PRIx64,
             hr_world_ticks(runner->world), scenes ? scenes : "", hash);
    free(scenes);
    return line;
}
