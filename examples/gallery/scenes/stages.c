#include "../gallery.h"

HR_STRUCT(Stages, (hr_handle, filmed));

static void init(Stages *self, hr_context *ctx) {
    hr_spawn(ctx, "stages", hr_stage, hr_start_game, .game = hr_name("valley"),
             .viewport = cell_area(0, 2, 1));
    self->filmed = hr_spawn(ctx, "stages", hr_stage, hr_start_game, .game = hr_name("valley"),
                            .scene = hr_name("night"), .render_target = hr_name("film"));
}

static void view(const Stages *self, const hr_context *ctx) {
    draw_cell(ctx, 0, 2, 1, "in a rectangle, with the pointer mapped into it");
    hr_vec2 center = hr_rect_center(draw_cell(ctx, 1, 2, 1, "in a texture, shown three times"));
    hr_draw_child(ctx, self->filmed);
    for (int i = 0; i < 3; i++)
        hr_draw_sprite(ctx, "film",
                       .at =
                           hr_add(center, hr_polar(seconds(ctx) / 2 + (float)i * HR_TAU / 3, 150)),
                       .scale = 0.55f, .rotation = 0.3f * hr_sin(seconds(ctx) + (float)i * 2));
}

HR_OBJECT(Stages, .init = init, .view = view, .groups = HR_GROUPS({.name = "stages"}));
