#include "../gallery.h"

enum { COLUMNS = 6, ROWS = 5, CURVES = COLUMNS * ROWS, POINTS = 61 };

HR_STRUCT(Tweens, (hr_tween, tweens, CURVES));

static void init(Tweens *self, HR_UNUSED hr_context *ctx) {
    for (int i = 0; i < CURVES; i++)
        hr_tween_start(&self->tweens[i], .seconds = 1.5f, .ease = HR_EASE_IN_SINE + i,
                       .pingpong = true, .plays = HR_FOREVER);
}

static void tick(Tweens *self, hr_context *ctx) {
    for (int i = 0; i < CURVES; i++) hr_tween_tick(ctx, &self->tweens[i]);
}

static void draw_curve(const hr_context *ctx, hr_easing easing, hr_rect plot) {
    hr_vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float t = (float)i / (POINTS - 1);
        points[i] =
            hr_vec2(plot.x + plot.width * t, plot.y + plot.height * (1 - hr_ease(easing, t)));
    }
    hr_draw_polyline(ctx, points, POINTS, .color = FAINT, .thickness = 2);
}

static void view(const Tweens *self, const hr_context *ctx) {
    for (int i = 0; i < CURVES; i++) {
        const hr_tween *tween = &self->tweens[i];
        const char *name = HR_SCHEMA(hr_easing)->fields[tween->ease].name + strlen("HR_EASE_");
        hr_rect cell = draw_cell(ctx, i, COLUMNS, ROWS, name);
        hr_rect plot =
            hr_rect(cell.x + 16, cell.y + cell.height * 0.25f, cell.width - 60, cell.height * 0.5f);
        draw_curve(ctx, tween->ease, plot);
        hr_vec2 top = {plot.x + plot.width + 22, plot.y}, bottom = {top.x, top.y + plot.height};
        hr_draw_circle(ctx, hr_tween_vec2(ctx, tween, bottom, top),
                       hr_tween_number(ctx, tween, 5, 9),
                       .color = hr_tween_color(ctx, tween, SKY, GOLD));
    }
}

HR_OBJECT(Tweens, .init = init, .tick = tick, .view = view);
