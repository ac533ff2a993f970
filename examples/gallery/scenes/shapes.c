#include "../gallery.h"

HR_STRUCT(Shapes);

static hr_vec2 spot(const hr_context *ctx, int index, const char *label) {
    return hr_rect_center(draw_cell(ctx, index, 4, 2, label));
}

static void view(HR_UNUSED const Shapes *self, const hr_context *ctx) {
    hr_vec2 size = {200, 140};
    hr_draw_rect(ctx, hr_rect_around(spot(ctx, 0, "rectangle"), size), .color = CORAL);
    hr_draw_rect(ctx, hr_rect_around(spot(ctx, 1, "radius"), size), .color = GOLD, .radius = 32);
    hr_draw_rect(ctx, hr_rect_around(spot(ctx, 2, "thickness"), size), .color = MINT, .radius = 32,
                 .thickness = 8);
    hr_draw_circle(ctx, spot(ctx, 3, "circle"), 90, .color = SKY);

    hr_vec2 rings = spot(ctx, 4, "rings");
    for (int i = 1; i <= 5; i++)
        hr_draw_circle(ctx, rings, 20.0f * (float)i, .color = VIOLET, .thickness = 12 - 2.2f * i);

    hr_push_transform(ctx, .at = spot(ctx, 5, "ellipse"), .stretch = {1, 0.5f}, .rotation = -0.4f);
    hr_draw_circle(ctx, hr_vec2(0, 0), 120, .color = CORAL);
    hr_pop(ctx);

    hr_vec2 hub = spot(ctx, 6, "lines");
    for (int i = 0; i < 20; i++) {
        hr_vec2 out = hr_polar(seconds(ctx) / 4 + (float)i * HR_TAU / 20, 1);
        hr_draw_line(ctx, hr_add(hub, hr_scale(out, 40)), hr_add(hub, hr_scale(out, 105)),
                     .color = GOLD, .thickness = 0.5f + 0.5f * (float)i);
    }

    hr_vec2 middle = spot(ctx, 7, "polyline"), wave[61];
    for (int i = 0; i <= 60; i++)
        wave[i] = hr_add(middle, hr_vec2(4 * i - 120, 1.4f * i * hr_sin(0.3f * i - seconds(ctx))));
    hr_draw_polyline(ctx, wave, HR_COUNT(wave), .color = MINT, .thickness = 6);
}

HR_OBJECT(Shapes, .view = view);
