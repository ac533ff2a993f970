// Six small stages, whose scenes change back and forth with one transition each.
#include "../gallery.h"

static const struct {
    const char *label;
    hr_transition transition;
} kinds[] = {
    {"fade, in sequence", {.kind = HR_TRANSITION_FADE, .seconds = 2}},
    {"slide, in sequence", {.kind = HR_TRANSITION_SLIDE, .seconds = 2, .direction = {0, 1}}},
    {"mask, in sequence",
     {.kind = HR_TRANSITION_MASK, .seconds = 2, .mask = {"swirl"}, .color = {255, 209, 102, 255}}},
    {"fade, mixed", {.kind = HR_TRANSITION_FADE, .seconds = 2, .mixed = true}},
    {"slide, mixed", {.kind = HR_TRANSITION_SLIDE, .seconds = 2, .mixed = true}},
    {"mask, mixed", {.kind = HR_TRANSITION_MASK, .seconds = 2, .mixed = true, .mask = {"swirl"}}},
};

HR_STRUCT(Transitions, (hr_handle, stages, HR_COUNT(kinds)));
HR_STRUCT(Swap, (bool, to_night));

static void init(Transitions *self, hr_context *ctx) {
    for (int i = 0; i < (int)HR_COUNT(kinds); i++)
        self->stages[i] = hr_spawn(ctx, "stages", hr_stage, hr_start_game,
                                   .game = hr_name("valley"), .viewport = cell_area(i, 3, 2));
    hr_timer_after(ctx, 0.35, Swap, .to_night = true);
}

static void swap(Transitions *self, hr_context *ctx, const Swap *order) {
    for (size_t i = 0; i < HR_COUNT(kinds); i++)
        hr_send(ctx, self->stages[i], hr_change_scene,
                .name = order->to_night ? hr_name("night") : hr_name("day"),
                .transition = kinds[i].transition);
    hr_timer_after(ctx, 3, Swap, .to_night = !order->to_night);
}

static void view(HR_UNUSED const Transitions *self, const hr_context *ctx) {
    for (int i = 0; i < (int)HR_COUNT(kinds); i++) draw_cell(ctx, i, 3, 2, kinds[i].label);
}

HR_HANDLERS(Transitions, (Swap, swap));
HR_OBJECT(Transitions, .init = init, .view = view, .on = Transitions_on,
          .groups = HR_GROUPS({.name = "stages"}));
