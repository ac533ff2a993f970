#include "kit/held.h"
#include "kit/saved.h"
#include "kit/stack.h"

#include <herald/object.h>

HR_DEFINE(hr_change_scene);
HR_DEFINE(hr_replace_scene);
HR_DEFINE(hr_push_scene);
HR_DEFINE(hr_pop_scene);
HR_DEFINE(hr_quit);
HR_DEFINE(hr_stage_ended);
HR_DEFINE(hr_start_game);

/// Every request ends some scenes and then starts at most one. The halves are two messages to the
/// stage itself, so that the old scenes' `leave` runs between them.
HR_STRUCT(hr_end_scenes, (hr_handle, asked_by), (int, count));
HR_STRUCT(hr_start_scene, (hr_name, name), (hr_parcel, message), (bool, overlay));

/// `accepted` carries the first half's verdict to the second.
HR_STRUCT(hr_stage, (bool, accepted));

static const hr_game *game_named(const hr_context *ctx, const char *name) {
    const hr_game *game = hr_game_find(name);
    if (!game)
        hr_fail(ctx, "there is no game \"%s\"; define it with HR_GAME, and link its file", name);
    if (!game->scenes)
        hr_fail(ctx, "the game \"%s\" has no scenes; give it .scenes = HR_SCENES(...)", name);
    return game;
}

static const hr_scene *scene_named(hr_context *ctx, const char *name) {
    const hr_game *game = game_named(ctx, hr_common(ctx, hr_stack)->game.text);
    hr_suggestion suggestion = {.wanted = name};
    for (const hr_scene *scene = game->scenes; scene->name; scene++) {
        if (strcmp(scene->name, name) == 0) return scene;
    }
    const char *all = "";
    for (const hr_scene *scene = game->scenes; scene->name; scene++) {
        hr_suggestion_offer(&suggestion, scene->name);
        all = hr_string_text(ctx, hr_string_format(ctx, "%s%s%s", all,
                                                   *all ? ", " : "; its scenes are ", scene->name));
    }
    hr_context asker = *ctx;
    asker.self = hr_scene_holding(ctx, ctx->self, ctx->sender).index ? ctx->sender : (hr_handle){0};
    hr_fail(&asker, "the game \"%s\" has no scene \"%s\"%s", game->name, name,
            suggestion.hint[0] ? suggestion.hint : all);
}

/// Lets only the top scene run, and shows it with those that its overlays leave uncovered.
static void arrange(hr_context *ctx, const hr_stack *stack) {
    int count = hr_stacked_scenes_count(ctx, stack->scenes);
    bool covered = false;
    for (int i = count; i-- > 0;) {
        hr_stacked_scene scene = hr_stacked_scenes_get(ctx, stack->scenes, i);
        hr_set_paused(ctx, scene.object, i != count - 1);
        hr_set_hidden(ctx, scene.object, covered);
        covered |= !scene.overlay;
    }
    // The new top scene learns what is held, but not as presses.
    hr_held *held = hr_common_add(ctx, hr_stack_top(ctx, stack), HR_SCHEMA(hr_held));
    if (!held) return;
    *held = *hr_common(ctx, hr_held);
    hr_held_end_tick(held);
}

static void push(hr_context *ctx, hr_stack *stack, const hr_start_scene *start) {
    if (hr_stacked_scenes_count(ctx, stack->scenes) == HR_MAX_SCENES)
        hr_fail(ctx,
                "cannot push \"%s\": the stack is at its limit of %d scenes; pop or replace those "
                "that are done",
                start->name.text, HR_MAX_SCENES);
    const hr_scene *scene = scene_named(ctx, start->name.text);
    hr_message init = hr_parcel_open(ctx, start->message);
    hr_handle object = hr_spawn_type(ctx, "scenes", scene->type, init.schema ? init : scene->init);
    hr_stacked_scenes_push(ctx, &stack->scenes,
                           (hr_stacked_scene){start->name, object, start->overlay});
    hr_catch_up(ctx, object);
}

static void end_scenes(hr_stage *self, hr_context *ctx, const hr_end_scenes *end) {
    self->accepted = !end->asked_by.index || hr_is_alive(ctx, end->asked_by);
    hr_stack *stack = hr_common(ctx, hr_stack);
    int count = hr_stacked_scenes_count(ctx, stack->scenes);
    for (int ended = 0; self->accepted && ended < end->count && count > 0; ended++) {
        hr_destroy(ctx, hr_stack_top(ctx, stack));
        hr_stacked_scenes_remove(ctx, &stack->scenes, --count);
    }
}

static void start_scene(hr_stage *self, hr_context *ctx, const hr_start_scene *start) {
    if (!self->accepted) return;
    self->accepted = false;
    hr_stack *stack = hr_common(ctx, hr_stack);
    if (start->name.text[0]) {
        push(ctx, stack, start);
    } else if (!hr_stack_top(ctx, stack).index) {
        hr_send(ctx, HR_PARENT, hr_stage_ended, .game = stack->game);
    } else if (hr_parcel_open(ctx, start->message).schema) {
        hr_forward(ctx, hr_stack_top(ctx, stack), hr_parcel_open(ctx, start->message));
    }
    arrange(ctx, stack);
}

static void request(hr_context *ctx, int scenes_to_end, hr_start_scene start) {
    hr_send_after_event(ctx, ctx->self, hr_end_scenes,
                        .asked_by = hr_scene_holding(ctx, ctx->self, ctx->sender),
                        .count = scenes_to_end);
    hr_defer_message(ctx, ctx->self, (hr_message){HR_SCHEMA(hr_start_scene), &start}, HR_HERE);
}

/// Checks the name now, while the error can still name who asked.
static void request_scene(hr_context *ctx, int scenes_to_end, hr_start_scene start) {
    scene_named(ctx, start.name.text);
    request(ctx, scenes_to_end, start);
}

static void change_scene(HR_UNUSED hr_stage *self, hr_context *ctx, const hr_change_scene *change) {
    request_scene(ctx, HR_MAX_SCENES, (hr_start_scene){change->name, change->init, false});
}

static void replace_scene(HR_UNUSED hr_stage *self, hr_context *ctx,
                          const hr_replace_scene *replace) {
    request_scene(ctx, 1, (hr_start_scene){replace->name, replace->init, false});
}

static void push_scene(HR_UNUSED hr_stage *self, hr_context *ctx, const hr_push_scene *pushed) {
    request_scene(ctx, 0, (hr_start_scene){pushed->name, pushed->init, pushed->overlay});
}

static void pop_scene(HR_UNUSED hr_stage *self, hr_context *ctx, const hr_pop_scene *pop) {
    request(ctx, 1, (hr_start_scene){.message = pop->result});
}

static void quit(HR_UNUSED hr_stage *self, hr_context *ctx, HR_UNUSED const hr_quit *message) {
    request(ctx, HR_MAX_SCENES, (hr_start_scene){0});
}

static void start_game(HR_UNUSED hr_stage *self, hr_context *ctx, const hr_start_game *start) {
    if (hr_common_of(ctx, ctx->self, HR_SCHEMA(hr_stack)))
        hr_fail(ctx, "it has started a game already; spawn another stage");
    const hr_game *game = game_named(ctx, start->game.text);
    hr_stack *stack = hr_common_add(ctx, ctx->self, HR_SCHEMA(hr_stack));
    stack->game = start->game;
    hr_stack_join_outer(ctx);
    // The root holds the outermost game's global data, so that global components reach it too.
    bool root_has_it = game->global && !hr_parent_of(ctx, ctx->sender).index &&
                       hr_common_of(ctx, ctx->sender, game->global);
    if (game->global && !root_has_it) hr_common_add(ctx, ctx->self, game->global);
    hr_saved_attach(ctx, game);
    push(ctx, stack,
         &(hr_start_scene){.name = start->scene.text[0] ? start->scene
                                                        : hr_name_from(ctx, game->scenes[0].name)});
    arrange(ctx, stack);
}

static void stage_init(HR_UNUSED hr_stage *self, hr_context *ctx) {
    if (!hr_common_of(ctx, ctx->self, HR_SCHEMA(hr_stack)))
        hr_fail(ctx, "it has no game; spawn it with hr_start_game");
}

static void stage_leave(HR_UNUSED hr_stage *self, hr_context *ctx) {
    hr_saved_detach(ctx);
}

static bool stage_capture(HR_UNUSED hr_stage *self, hr_context *ctx, const hr_event *event) {
    hr_held_note(hr_common(ctx, hr_held), event);
    // A covered scene needs no record: it gets the stage's when it is uncovered.
    hr_held *held =
        hr_common_of(ctx, hr_stack_top(ctx, hr_common(ctx, hr_stack)), HR_SCHEMA(hr_held));
    if (held) hr_held_note(held, event);
    return false;
}

static void stage_distribute(HR_UNUSED hr_stage *self, hr_context *ctx) {
    hr_held_end_tick(hr_common(ctx, hr_held));
    HR_EACH (ctx, scene, hr_all("scenes"))
        hr_held_end_tick(hr_common_add(ctx, scene.handle, HR_SCHEMA(hr_held)));
}

/// What a scene sends to its parent goes on to whoever hosts the stage, and the other way round.
static void stage_missing(HR_UNUSED hr_stage *self, hr_context *ctx, hr_message message) {
    if (hr_scene_holding(ctx, ctx->self, ctx->sender).index)
        hr_pass_on(ctx);
    else
        hr_forward(ctx, hr_stack_top(ctx, hr_common(ctx, hr_stack)), message);
}

HR_HANDLERS(hr_stage, (hr_start_game, start_game), (hr_change_scene, change_scene),
            (hr_replace_scene, replace_scene), (hr_push_scene, push_scene),
            (hr_pop_scene, pop_scene), (hr_quit, quit), (hr_end_scenes, end_scenes),
            (hr_start_scene, start_scene));
HR_OBJECT(hr_stage, .init = stage_init, .capture = stage_capture, .distribute = stage_distribute,
          .missing = stage_missing, .leave = stage_leave, .on = hr_stage_on,
          .groups = HR_GROUPS({.name = "scenes"}), .common = HR_SCHEMA(hr_held));
