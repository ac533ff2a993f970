#include "../gallery.h"

HR_STRUCT(Transforms);

static void draw_branch(const hr_context *ctx, int depth, float sway) {
    hr_vec2 tip = {0, -150};
    hr_draw_line(ctx, hr_vec2(0, 0), tip, .thickness = 22,
                 .color = hr_color_lerp(hr_rgb(0xa0684a), MINT, (float)depth / 8));
    if (depth == 8) {
        hr_draw_circle(ctx, tip, 50, .color = CORAL);
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        hr_push_transform(ctx, .at = tip, .rotation = 0.48f * (float)side + sway, .scale = 0.76f);
        draw_branch(ctx, depth + 1, sway);
        hr_pop(ctx);
    }
}

static void view(HR_UNUSED const Transforms *self, const hr_context *ctx) {
    hr_push_transform(ctx, .at = {WIDTH / 2.0f, HEIGHT - 40});
    draw_branch(ctx, 0, 0.07f * hr_sin(seconds(ctx)));
}

HR_OBJECT(Transforms, .view = view);
