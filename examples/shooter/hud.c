// The score layer.
#include "shooter.h"

HR_STRUCT(Hud, (float, time));

static void hud_move(Hud *self, float dt) {
    self->time += dt;
}

static void hud_view(const Hud *self, const hr_context *ctx) {
    const Run *run = hr_common(ctx, Run);
    hr_draw_text(ctx, hr_format(ctx, "%06d", run->score), .at = {28, 16}, .size = 38,
                 .letter_spacing = 3);
    for (int i = 0; i < run->lives; i++)
        hr_draw_sprite(ctx, "ship", .at = hr_vec2(WIDTH - 44 - 44 * i, 42), .scale = 0.22f,
                       .rotation = -HR_PI / 2);
    draw_centered(ctx, hr_format(ctx, "LEVEL %d", hr_common(ctx, Plan)->number), 150, 64,
                  hr_rgba(0xffffff, 2.5f - self->time));
}

HR_OBJECT(Hud, .move = hud_move, .view = hud_view);
