#include "shooter.h"

HR_STRUCT(Fire);
HR_STRUCT(Enemy, (Body, base), (EnemyKind, kind), (int, health), (float, age), (float, flash));

static const struct {
    const char *sprite;
    float radius, speed, sway;
    int health, shots, points;
    uint32_t color;
} kinds[] = {
    [DRONE] = {"drone", 28, 190, 150, 2, 0, 100, 0x58f070},
    [DART] = {"dart", 24, 430, 0, 1, 0, 150, 0xffa040},
    [GUNSHIP] = {"gunship", 40, 110, 40, 5, 1, 300, 0xd070ff},
    [BOSS] = {"boss", 90, 120, 220, 40, 5, 2000, 0xff6050},
};

static void enemy_arrive(Enemy *self, hr_context *ctx, const Arrive *arrive) {
    bool is_boss = arrive->kind == BOSS;
    hr_vec2 at = {WIDTH + 110, is_boss ? HEIGHT / 2.f : hr_random(ctx, 120, HEIGHT - 120)};
    self->kind = arrive->kind;
    self->base.hull = (hr_body){at, .radius = kinds[self->kind].radius};
    self->health = kinds[self->kind].health * (is_boss ? hr_common(ctx, Plan)->number : 1);
    if (kinds[self->kind].shots) hr_timer_every(ctx, 1.5, Fire);
}

/// Toward the ship, or straight ahead once it is gone.
static hr_vec2 aim(const Enemy *self, const hr_context *ctx) {
    const Body *ship = hr_base(ctx, hr_first(ctx, hr_all("ships")), Body);
    return ship ? hr_normalize(hr_sub(ship->hull.at, self->base.hull.at)) : hr_vec2(-1, 0);
}

static void enemy_tick(Enemy *self, hr_context *ctx) {
    Body *body = &self->base;
    fly(body, ctx);
    self->age += ctx->dt;
    self->flash -= ctx->dt;
    body->velocity =
        hr_vec2(-kinds[self->kind].speed, kinds[self->kind].sway * hr_cos(self->age * 1.5f));
    if (self->kind == BOSS && body->hull.at.x < WIDTH - 200) body->velocity.x = 0;
    if (self->kind == DART && aim(self, ctx).x < 0) body->velocity.y = aim(self, ctx).y * 260;
}

static void enemy_fire(Enemy *self, hr_context *ctx, HR_UNUSED const Fire *fire) {
    for (int shots = kinds[self->kind].shots, spread = 1 - shots; spread < shots; spread += 2)
        hr_spawn(ctx, "plasma", Bullet, Body, .hull = {self->base.hull.at, .radius = 7},
                 .velocity = hr_scale(hr_rotate(aim(self, ctx), (float)spread / 9), 300));
}

static void enemy_hit(Enemy *self, hr_context *ctx, HR_UNUSED const Hit *hit) {
    self->flash = 0.06f;
    if (--self->health > 0) return;
    hr_send(ctx, HR_PARENT, Exploded, .hull = self->base.hull,
            .color = hr_rgb(kinds[self->kind].color), .points = kinds[self->kind].points);
    hr_destroy(ctx, ctx->self);
}

static void enemy_view(const Enemy *self, const hr_context *ctx) {
    hr_vec2 at = shown_at(&self->base, ctx);
    hr_draw_sprite(ctx, kinds[self->kind].sprite, .at = at, .scale = 0.5f);
    if (self->flash > 0)
        hr_draw_sprite(ctx, "spark", .at = at, .scale = self->base.hull.radius / 16);
    if (self->kind == BOSS)
        hr_draw_rect(ctx, hr_rect_around(hr_vec2(at.x, at.y - 124), hr_vec2(self->health * 2, 8)),
                     .color = hr_rgb(0xff6050), .radius = 4);
}

HR_HANDLERS(Enemy, (Arrive, enemy_arrive), (Fire, enemy_fire), (Hit, enemy_hit));
HR_OBJECT(Enemy, .tick = enemy_tick, .view = enemy_view, .on = Enemy_on);
