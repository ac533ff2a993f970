#include "../gallery.h"

HR_STRUCT(Polygons);

static void view(HR_UNUSED const Polygons *self, const hr_context *ctx) {
    hr_vec2 star[10], gear[48], crossed[5];
    for (int i = 0; i < 10; i++) star[i] = hr_polar((float)i * HR_TAU / 10, i % 2 ? 70 : 170);
    for (int i = 0; i < 48; i++) gear[i] = hr_polar((float)i * HR_TAU / 48, i % 4 < 2 ? 125 : 165);
    for (int i = 0; i < 5; i++) crossed[i] = hr_polar((float)i * HR_TAU * 2 / 5, 170);

    float turn = seconds(ctx) / 3;
    hr_push_transform(ctx, .at = hr_rect_center(draw_cell(ctx, 0, 3, 1, "filled")),
                      .rotation = turn);
    hr_draw_polygon(ctx, star, HR_COUNT(star), .color = GOLD);
    hr_pop(ctx);

    hr_push_transform(ctx, .at = hr_rect_center(draw_cell(ctx, 1, 3, 1, "with an outline")),
                      .rotation = -turn);
    hr_draw_polygon(ctx, gear, HR_COUNT(gear), .color = hr_color_fade(SKY, 0.3f));
    hr_draw_polygon(ctx, gear, HR_COUNT(gear), .color = SKY, .thickness = 6);
    hr_pop(ctx);

    hr_push_transform(ctx, .at = hr_rect_center(draw_cell(ctx, 2, 3, 1, "crossing itself")),
                      .rotation = turn);
    hr_draw_polygon(ctx, crossed, HR_COUNT(crossed), .color = CORAL);
    hr_pop(ctx);
}

HR_OBJECT(Polygons, .view = view);
