#include "../gallery.h"

HR_STRUCT(Effects);

/// The clip keeps the effect, and its cost, within the cell.
static hr_rect start(const hr_context *ctx, int index, const char *label) {
    hr_rect cell = draw_cell(ctx, index, 3, 2, label);
    hr_push_clip(ctx, cell);
    return cell;
}

static void finish(const hr_context *ctx, hr_rect cell) {
    draw_day(ctx, cell);
    hr_pop(ctx);
    hr_pop(ctx);
}

static void view(HR_UNUSED const Effects *self, const hr_context *ctx) {
    float pulse = 0.5f + 0.4f * hr_sin(seconds(ctx));

    hr_rect cell = start(ctx, 0, "blur");
    hr_push_blur(ctx, 16 * pulse);
    finish(ctx, cell);

    cell = start(ctx, 1, "alpha");
    hr_push_alpha(ctx, 1 - 0.7f * pulse);
    finish(ctx, cell);

    cell = start(ctx, 2, "tint");
    hr_push_tint(ctx, hr_color_lerp(INK, CORAL, pulse));
    finish(ctx, cell);

    cell = start(ctx, 3, "pixelate");
    hr_push_pixelate(ctx, 14 * pulse);
    finish(ctx, cell);

    cell = start(ctx, 4, "CRT");
    hr_push_crt(ctx, 1);
    finish(ctx, cell);

    cell = start(ctx, 5, "stairs of pixels, without and with FXAA");
    for (int half = 0; half < 2; half++) {
        if (half) hr_push_fxaa(ctx);
        for (int row = 0; row < 200; row++)
            hr_draw_rect(ctx,
                         hr_rect(cell.x + 25 + 190 * half + 0.4f * row, cell.y + 27 + row,
                                 160 - 0.8f * row, 1),
                         .color = GOLD);
    }
}

HR_OBJECT(Effects, .view = view);
