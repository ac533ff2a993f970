#include "gallery.h"

float seconds(const hr_context *ctx) {
    return ((float)ctx->tick + ctx->fraction) * ctx->dt;
}

hr_rect cell_area(int index, int columns, int rows) {
    const int gap = 20, label_height = 36;
    int width = (WIDTH - gap) / columns, height = (HEIGHT - HEADER - gap) / rows;
    int row = index / columns;
    return hr_rect(gap + index % columns * width, HEADER + gap + row * height, width - gap,
                   height - gap - label_height);
}

hr_rect draw_cell(const hr_context *ctx, int index, int columns, int rows, const char *label) {
    hr_rect cell = cell_area(index, columns, rows);
    hr_draw_rect(ctx, cell, .color = PANEL);
    hr_draw_text(ctx, label, .at = {hr_rect_center(cell).x, cell.y + cell.height + 6}, .size = 20,
                 .color = FAINT, .align = HR_ALIGN_CENTER);
    return cell;
}

/// Both pictures are drawn 400 x 250, and scaled to cover the area.
static void push_view(const hr_context *ctx, hr_rect area) {
    hr_push_clip(ctx, area);
    hr_push_transform(ctx, .at = hr_rect_center(area), .origin = {200, 125},
                      .scale = hr_max(area.width / 400, area.height / 250));
}

static void draw_land_and_pop(const hr_context *ctx, hr_color far, hr_color near) {
    static const hr_vec2 peaks[] = {{-5, 255},  {-5, 150},  {60, 85},   {120, 145}, {185, 70},
                                    {265, 160}, {320, 120}, {405, 175}, {405, 255}};
    hr_draw_polygon(ctx, peaks, HR_COUNT(peaks), .color = far, .to = near);
    hr_draw_circle(ctx, hr_vec2(90, 440), 260, .color = near);
    hr_draw_circle(ctx, hr_vec2(340, 480), 285, .color = near);
    hr_draw_sprite(ctx, "knight", .at = {110, 184}, .origin = HR_ORIGIN_BOTTOM, .scale = 3,
                   .filter = HR_FILTER_CRISP);
    hr_pop(ctx);
    hr_pop(ctx);
}

void draw_day(const hr_context *ctx, hr_rect area) {
    push_view(ctx, area);
    hr_draw_rect(ctx, hr_rect(0, 0, 400, 250), .color = hr_rgb(0x3d9bf0), .to = hr_rgb(0xffe9c0));
    hr_draw_circle(ctx, hr_vec2(290, 70), 30, .color = GOLD);
    draw_land_and_pop(ctx, hr_rgb(0x7478c0), hr_rgb(0x2fa874));
}

void draw_night(const hr_context *ctx, hr_rect area) {
    push_view(ctx, area);
    hr_draw_rect(ctx, hr_rect(0, 0, 400, 250), .color = hr_rgb(0x090c26), .to = hr_rgb(0x5a3585));
    for (int i = 0; i < 40; i++)
        hr_draw_circle(ctx, hr_vec2(i * i * 37 % 400, i * 53 % 150), 1, .color = INK);
    hr_draw_sprite(ctx, "planet", .at = {290, 62}, .scale = 0.5f);
    draw_land_and_pop(ctx, hr_rgb(0x2c2c62), hr_rgb(0x101a30));
}
