#include "../gallery.h"

HR_STRUCT(Gradients);

static void view(HR_UNUSED const Gradients *self, const hr_context *ctx) {
    hr_draw_rect(ctx, draw_cell(ctx, 0, 3, 2, "down"), .color = SKY, .to = VIOLET);
    hr_draw_rect(ctx, draw_cell(ctx, 1, 3, 2, "right"), .color = GOLD, .to = CORAL,
                 .gradient = HR_GRADIENT_RIGHT);
    hr_draw_rect(ctx, draw_cell(ctx, 2, 3, 2, "outward"), .color = MINT, .to = hr_rgb(0x123a52),
                 .gradient = HR_GRADIENT_OUTWARD);
    hr_draw_circle(ctx, hr_rect_center(draw_cell(ctx, 3, 3, 2, "to nothing")), 120, .color = GOLD,
                   .to = hr_color_fade(GOLD, 0), .gradient = HR_GRADIENT_OUTWARD);

    hr_push_transform(ctx, .at = hr_rect_center(draw_cell(ctx, 4, 3, 2, "on a polygon")));
    const hr_vec2 bolt[] = {{30, -110}, {-65, 15}, {-8, 15}, {-30, 110}, {65, -20}, {8, -20}};
    hr_draw_polygon(ctx, bolt, HR_COUNT(bolt), .color = GOLD, .to = CORAL);
    hr_pop(ctx);

    hr_vec2 middle = hr_rect_center(draw_cell(ctx, 5, 3, 2, "along a line")), half = {140, -70};
    hr_draw_line(ctx, hr_sub(middle, half), hr_add(middle, half), .thickness = 28,
                 .color = hr_color_fade(VIOLET, 0), .to = SKY);
}

HR_OBJECT(Gradients, .view = view);
