#include "../gallery.h"

HR_STRUCT(NinePatch);

static void view(HR_UNUSED const NinePatch *self, const hr_context *ctx) {
    hr_vec2 left = hr_rect_center(draw_cell(ctx, 0, 3, 1, "the image"));
    hr_draw_sprite(ctx, "panel", .at = left, .scale = 4, .filter = HR_FILTER_CRISP);

    hr_vec2 size = {250 + 110 * hr_sin(seconds(ctx)), 330 + 160 * hr_cos(seconds(ctx))};
    hr_vec2 middle = hr_rect_center(draw_cell(ctx, 1, 3, 1, "stretched as a sprite"));
    hr_draw_sprite(ctx, "panel", .at = middle, .size = size, .filter = HR_FILTER_CRISP);

    hr_vec2 right = hr_rect_center(draw_cell(ctx, 2, 3, 1, "as a nine-patch"));
    hr_draw_nine_patch(ctx, "panel", hr_rect_around(right, size), .border = 8, .scale = 4,
                       .filter = HR_FILTER_CRISP);
}

HR_OBJECT(NinePatch, .view = view);
