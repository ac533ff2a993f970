#include "../gallery.h"

HR_STRUCT(Text);

static void draw_sizes(const hr_context *ctx, hr_rect cell) {
    hr_vec2 at = {cell.x + 16, cell.y + 10};
    for (int size = 10; size < 60; size += size / 2) {
        hr_draw_text(ctx, hr_format(ctx, "%d: Quick fox", size), .at = at, .size = (float)size);
        at.y += 1.5f * (float)size + 6;
    }
}

static void draw_paragraphs(const hr_context *ctx, hr_rect cell) {
    const hr_color colors[] = {CORAL, GOLD, MINT};
    for (int i = 0; i < 3; i++)
        hr_draw_text(
            ctx, "Lines break between words, to fit the width that they are given.",
            .at = {cell.x + 20 + (cell.width - 40) * (float)i / 2, cell.y + 18 + 78.0f * i},
            .size = 20, .color = colors[i], .align = (hr_align)i, .wrap = cell.width - 40);
}

static void draw_measured(const hr_context *ctx, hr_vec2 at) {
    const char *text = hr_format(ctx, "Score %d", (int)ctx->tick * 25);
    hr_text_options options = {
        .at = at, .size = 44, .color = PANEL, .align = HR_ALIGN_CENTER, .valign = HR_VALIGN_MIDDLE};
    hr_draw_rect(ctx, hr_text_measure_with(ctx, text, &options), .color = GOLD);
    hr_draw_text_with(ctx, text, &options);
}

static void draw_zoomed(const hr_context *ctx, hr_rect cell) {
    hr_push_clip(ctx, cell);
    hr_push_transform(ctx, .at = hr_rect_center(cell), .rotation = -0.2f * hr_sin(seconds(ctx)),
                      .scale = 7 + 3 * hr_sin(seconds(ctx)));
    hr_draw_text(ctx, "Rag", .size = 20, .color = SKY, .align = HR_ALIGN_CENTER,
                 .valign = HR_VALIGN_MIDDLE);
    hr_pop(ctx);
    hr_pop(ctx);
}

static void view(HR_UNUSED const Text *self, const hr_context *ctx) {
    draw_sizes(ctx, draw_cell(ctx, 0, 3, 2, "size"));
    draw_paragraphs(ctx, draw_cell(ctx, 1, 3, 2, "wrap and align"));
    draw_zoomed(ctx, draw_cell(ctx, 2, 3, 2, "under a transform"));
    hr_draw_text(ctx, "Crème brûlée, Łódź, Straße\nΚαλημέρα κόσμε\nПривет, мир\nAVATAR, To Wally",
                 .at = hr_rect_center(draw_cell(ctx, 3, 3, 2, "UTF-8, kerning and line_spacing")),
                 .size = 28, .line_spacing = 12, .align = HR_ALIGN_CENTER,
                 .valign = HR_VALIGN_MIDDLE);
    hr_draw_text(ctx, "GAME\nOVER",
                 .at = hr_rect_center(draw_cell(ctx, 4, 3, 2, "outline and letter_spacing")),
                 .size = 80, .color = GOLD, .outline = 5, .outline_color = hr_rgb(0xc03848),
                 .letter_spacing = 16, .line_spacing = -16, .align = HR_ALIGN_CENTER,
                 .valign = HR_VALIGN_MIDDLE);
    draw_measured(ctx, hr_rect_center(draw_cell(ctx, 5, 3, 2, "hr_format and hr_text_measure")));
}

HR_OBJECT(Text, .view = view);
