#include "shooter.h"

HR_STRUCT(Bullet, (Body, base));

static void bullet_tick(Bullet *self, hr_context *ctx) {
    fly(&self->base, ctx);
}

static void bullet_hit(HR_UNUSED Bullet *self, hr_context *ctx, HR_UNUSED const Hit *hit) {
    hr_destroy(ctx, ctx->self);
}

static void bullet_view(const Bullet *self, const hr_context *ctx) {
    bool is_laser = self->base.velocity.x > 1000;
    hr_draw_sprite(ctx, is_laser ? "laser" : "plasma", .at = shown_at(&self->base, ctx),
                   .scale = 0.5f);
}

HR_HANDLERS(Bullet, (Hit, bullet_hit));
HR_OBJECT(Bullet, .tick = bullet_tick, .view = bullet_view, .on = Bullet_on);
