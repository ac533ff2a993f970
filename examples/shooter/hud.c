// The score layer.
#include "shooter.h"

HR_STRUCT(Hud);

static void hud_view(HR_UNUSED const Hud *self, const hr_context *ctx) {
    const Run *run = hr_common(ctx, Run);
    const Plan *plan = hr_common(ctx, Plan);
    hr_draw_text(ctx, hr_format("%06d", run->score), .at = {28, 16}, .size = 38,
                 .letter_spacing = 3);
    for (int i = 0; i < run->lives; i++)
        hr_draw_sprite(ctx, "ship", .at = hr_vec2(WIDTH - 44 - 44 * i, 42), .scale = 0.22f,
                       .rotation = -HR_PI / 2);
    draw_centered(ctx, hr_format("LEVEL %d", plan->number), 150, 64,
                  hr_rgba(0xffffff, 2.5f - plan->seconds));
}

HR_OBJECT(Hud, .view = hud_view);
