#include "../gallery.h"

HR_STRUCT(Compositors);

static hr_rect start(const hr_context *ctx, int index, const char *label) {
    hr_rect cell = draw_cell(ctx, index, 2, 2, label);
    hr_push_clip(ctx, cell);
    return cell;
}

static void finish(const hr_context *ctx) {
    hr_pop(ctx);
    hr_pop(ctx);
}

static void draw_day_then_night(const hr_context *ctx, hr_rect cell) {
    draw_day(ctx, cell);
    hr_next_picture(ctx);
    draw_night(ctx, cell);
    finish(ctx);
}

static void view(HR_UNUSED const Compositors *self, const hr_context *ctx) {
    float progress = 0.5f - 0.5f * hr_cos(1.5f * seconds(ctx));

    hr_rect cell = start(ctx, 0, "over");
    hr_push_over(ctx);
    draw_day(ctx, cell);
    hr_next_picture(ctx);
    hr_push_transform(ctx, .at = {cell.width * (1 - progress), 0});
    draw_night(ctx, cell);
    hr_pop(ctx);
    finish(ctx);

    cell = start(ctx, 1, "mask");
    hr_push_mask(ctx);
    draw_day(ctx, cell);
    hr_next_picture(ctx);
    hr_draw_text(ctx, "Herald", .at = hr_rect_center(cell), .size = 180, .align = HR_ALIGN_CENTER,
                 .valign = HR_VALIGN_MIDDLE);
    finish(ctx);

    cell = start(ctx, 2, "fade");
    hr_push_fade(ctx, progress);
    draw_day_then_night(ctx, cell);

    cell = start(ctx, 3, "fade through an image");
    hr_push_fade(ctx, progress, .mask = "swirl");
    draw_day_then_night(ctx, cell);
}

HR_OBJECT(Compositors, .view = view);
