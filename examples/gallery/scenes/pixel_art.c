#include "../gallery.h"

HR_STRUCT(PixelArt);

static void view(HR_UNUSED const PixelArt *self, const hr_context *ctx) {
    float t = seconds(ctx);
    hr_rect smooth = draw_cell(ctx, 0, 3, 1, "HR_FILTER_SMOOTH");
    hr_rect crisp = draw_cell(ctx, 1, 3, 1, "HR_FILTER_CRISP");
    hr_rect moving = draw_cell(ctx, 2, 3, 1, "crisp, while it turns and grows");
    hr_draw_sprite(ctx, "knight", .at = hr_rect_center(smooth), .scale = 18);
    hr_draw_sprite(ctx, "knight", .at = hr_rect_center(crisp), .scale = 18,
                   .filter = HR_FILTER_CRISP);
    hr_draw_sprite(ctx, "knight", .at = hr_rect_center(moving), .scale = 15 + 3 * hr_sin(t),
                   .rotation = 0.4f * hr_sin(t), .filter = HR_FILTER_CRISP);
}

HR_OBJECT(PixelArt, .view = view);
