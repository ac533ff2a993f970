// A raw scene: it has no layers.
#include "shooter.h"

HR_STRUCT(Title, (float, time));

static void title_tick(Title *self, hr_context *ctx) {
    self->time += ctx->dt;
    if (hr_key_pressed(ctx, HR_KEY_SPACE)) go_to(ctx, "level1");
}

static void title_view(const Title *self, const hr_context *ctx) {
    draw_sky(ctx);
    draw_centered(ctx, "STARFALL", 110, 130, hr_rgb(0xffffff));
    hr_draw_sprite(ctx, "ship", .at = {WIDTH / 2.f, 380 + 10 * hr_sin(self->time * 2)});
    draw_best_score(ctx, 270);
    draw_centered(ctx, "PRESS SPACE", 510, 36,
                  hr_rgba(0xffd166, 0.7f + 0.3f * hr_cos(self->time * 5)));
    draw_centered(ctx, "Arrows to move, space to fire", 570, 22, hr_rgb(0x9fb4d8));
}

HR_OBJECT(Title, .tick = title_tick, .view = title_view);
