#include "shooter.h"

#include <math.h>

void draw_sky(const hr_context *ctx) {
    float time = ((float)ctx->tick + ctx->fraction) * ctx->dt;
    hr_draw_sprite(ctx, "nebula", .origin = HR_ORIGIN_TOP_LEFT, .size = {WIDTH, HEIGHT});
    for (int i = 0; i < 160; i++) {
        int depth = i % 9 / 3 * (i % 3);
        float nearness = 1 + (float)depth;
        float x = WIDTH - fmodf((float)(i * i * 37) + time * 30 * nearness, WIDTH + 20);
        hr_draw_sprite(ctx, "spark", .at = {x, (float)(i * i * i % 719)},
                       .size = {5 + 4 * nearness, 5 + nearness},
                       .tint = hr_rgba(0xcfe0ff, 0.4f + nearness / 8));
    }
    hr_draw_sprite(ctx, "planet", .at = {WIDTH + 220 - fmodf(480 + time * 6, WIDTH + 440), 530});
}

void draw_centered(const hr_context *ctx, const char *text, float y, float size, hr_color color) {
    hr_draw_text(ctx, text, .at = {WIDTH / 2.f, y}, .size = size, .color = color,
                 .align = HR_ALIGN_CENTER, .letter_spacing = size / 12);
}

void draw_best_score(const hr_context *ctx, float y) {
    int best = hr_common(ctx, Records)->best_score;
    if (best) draw_centered(ctx, hr_format(ctx, "BEST %d", best), y, 24, hr_rgb(0x9ff0ff));
}
