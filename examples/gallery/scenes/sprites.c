#include "../gallery.h"

HR_STRUCT(Sprites);

static hr_vec2 spot(const hr_context *ctx, int index, const char *label) {
    return hr_rect_center(draw_cell(ctx, index, 4, 2, label));
}

static void view(HR_UNUSED const Sprites *self, const hr_context *ctx) {
    float t = seconds(ctx);
    hr_draw_sprite(ctx, "planet", .at = spot(ctx, 0, "at"));
    hr_draw_sprite(ctx, "planet", .at = spot(ctx, 1, "rotation"), .rotation = t);
    hr_vec2 pivot = spot(ctx, 2, "origin");
    hr_draw_sprite(ctx, "planet", .at = pivot, .origin = HR_ORIGIN_BOTTOM, .rotation = t,
                   .scale = 0.75f);
    hr_draw_circle(ctx, pivot, 4, .color = GOLD);
    hr_draw_sprite(ctx, "planet", .at = spot(ctx, 3, "scale"), .scale = 1.2f + 0.4f * hr_sin(t));
    hr_draw_sprite(ctx, "planet", .at = spot(ctx, 4, "size"), .size = {240, 80});
    hr_draw_sprite(ctx, "planet", .at = spot(ctx, 5, "flip_x"), .flip_x = true);
    hr_draw_sprite(ctx, "planet", .at = spot(ctx, 6, "tint"), .tint = hr_color_fade(MINT, 0.8f));
    hr_draw_sprite(ctx, "planet", .at = spot(ctx, 7, "source"), .source = {0, 0, 80, 80});
}

HR_OBJECT(Sprites, .view = view);
