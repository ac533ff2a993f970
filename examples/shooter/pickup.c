#include "shooter.h"

HR_STRUCT(Pickup, (Body, base));

static void pickup_tick(Pickup *self, hr_context *ctx) {
    fly(&self->base, ctx);
}

static void pickup_hit(HR_UNUSED Pickup *self, hr_context *ctx, HR_UNUSED const Hit *hit) {
    hr_destroy(ctx, ctx->self);
}

static void pickup_view(const Pickup *self, const hr_context *ctx) {
    hr_draw_sprite(ctx, "pickup", .at = shown_at(&self->base, ctx),
                   .scale = 0.5f + 0.05f * hr_sin(self->base.hull.at.x / 20));
}

HR_HANDLERS(Pickup, (Hit, pickup_hit));
HR_OBJECT(Pickup, .tick = pickup_tick, .view = pickup_view, .on = Pickup_on);
