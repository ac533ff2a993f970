#include "../gallery.h"

HR_STRUCT(Clipping);

static void view(HR_UNUSED const Clipping *self, const hr_context *ctx) {
    hr_rect list = draw_cell(ctx, 0, 2, 1, "a scrolling list");
    hr_push_clip(ctx, list);
    hr_push_transform(ctx, .at = {list.x, list.y - 150 - 140 * hr_sin(seconds(ctx))});
    for (int i = 0; i < 10; i++) {
        float y = 100 * (float)i;
        hr_draw_rect(ctx, hr_rect(20, y, list.width - 40, 84), .color = hr_rgb(0x343e60),
                     .radius = 16);
        hr_draw_sprite(ctx, hr_format(ctx, "gems/%d", i % 8), .at = {70, y + 42}, .scale = 2,
                       .filter = HR_FILTER_CRISP);
        hr_draw_text(ctx, hr_format(ctx, "Gem %d", i + 1), .at = {124, y + 42}, .size = 30,
                     .valign = HR_VALIGN_MIDDLE);
    }
    hr_pop(ctx);
    hr_pop(ctx);

    hr_rect frame = draw_cell(ctx, 1, 2, 1, "a clip within a clip");
    draw_night(ctx, frame);
    hr_vec2 window = hr_add(hr_rect_center(frame), hr_polar(seconds(ctx) + 1, 180));
    hr_push_clip(ctx, hr_rect_around(window, hr_vec2(340, 340)));
    draw_day(ctx, frame);
}

HR_OBJECT(Clipping, .view = view);
