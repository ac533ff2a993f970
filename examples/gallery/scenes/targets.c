#include "../gallery.h"

HR_STRUCT(Targets);

static void view(HR_UNUSED const Targets *self, const hr_context *ctx) {
    hr_push_render_target(ctx, "postcard", 400, 250);
    draw_day(ctx, hr_rect(0, 0, 400, 250));
    hr_draw_rect(ctx, hr_rect(0, 0, 400, 250), .thickness = 10);
    hr_pop(ctx);

    hr_push_render_target(ctx, "tiny", 80, 50);
    draw_night(ctx, hr_rect(0, 0, 80, 50));
    hr_pop(ctx);

    hr_vec2 hand = hr_add(hr_rect_center(draw_cell(ctx, 0, 2, 1, "drawn once, shown five times")),
                          hr_vec2(0, 180));
    for (int i = -2; i <= 2; i++)
        hr_draw_sprite(ctx, "postcard", .at = hand, .origin = {0, 1.3f}, .scale = 0.65f,
                       .rotation = (float)i * (0.3f + 0.1f * hr_sin(seconds(ctx))));

    hr_rect cell = draw_cell(ctx, 1, 2, 1, "80 x 50 pixels, enlarged");
    hr_draw_sprite(ctx, "tiny", .at = hr_rect_center(cell), .scale = 7, .filter = HR_FILTER_CRISP);
}

HR_OBJECT(Targets, .view = view);
