#include "../gallery.h"

HR_STRUCT(Blending);

static void draw_discs(const hr_context *ctx, hr_rect cell, hr_blend blend, float alpha) {
    const uint32_t colors[] = {0xff4040, 0x40e040, 0x4060ff};
    hr_push_blend(ctx, blend);
    for (int i = 0; i < 3; i++) {
        hr_vec2 offset = hr_polar(seconds(ctx) + (float)i * HR_TAU / 3, 42);
        hr_draw_circle(ctx, hr_add(hr_rect_center(cell), offset), 70,
                       .color = hr_rgba(colors[i], alpha));
    }
    hr_pop(ctx);
}

static void view(HR_UNUSED const Blending *self, const hr_context *ctx) {
    const char *labels[] = {"normal", "add", "multiply", "screen"};
    for (hr_blend blend = HR_BLEND_NORMAL; blend <= HR_BLEND_SCREEN; blend++) {
        hr_rect cell = draw_cell(ctx, (int)blend, 3, 2, labels[blend]);
        (blend == HR_BLEND_MULTIPLY ? draw_day : draw_night)(ctx, cell);
        draw_discs(ctx, cell, blend, 0.85f);
    }

    hr_rect holes = draw_cell(ctx, 4, 3, 2, "erase");
    draw_day(ctx, holes);
    hr_push_alpha(ctx, 1);
    draw_night(ctx, holes);
    draw_discs(ctx, holes, HR_BLEND_ERASE, 1);
    hr_pop(ctx);

    hr_rect lit = draw_cell(ctx, 5, 3, 2, "a light map: added, then multiplied");
    draw_day(ctx, lit);
    hr_push_blend(ctx, HR_BLEND_MULTIPLY);
    hr_push_alpha(ctx, 1);
    hr_draw_rect(ctx, lit, .color = hr_rgb(0x202040));
    draw_discs(ctx, lit, HR_BLEND_ADD, 1);
}

HR_OBJECT(Blending, .view = view);
