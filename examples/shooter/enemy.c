#include "shooter.h"

HR_STRUCT(Enemy, (Body, base), (EnemyKind, kind), (int, health), (float, age), (float, reload),
          (float, flash));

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
    *self = (Enemy){
        .base = {.at = {WIDTH + 110, is_boss ? HEIGHT / 2.f : hr_random(ctx, 120, HEIGHT - 120)},
                 .radius = kinds[arrive->kind].radius},
        .kind = arrive->kind,
        .health = kinds[arrive->kind].health * (is_boss ? hr_common(ctx, Plan)->number : 1),
        .reload = 1.5f};
}

static void enemy_tick(Enemy *self, hr_context *ctx) {
    Body *body = &self->base;
    fly(body, ctx);
    self->age += ctx->dt;
    self->flash -= ctx->dt;
    self->reload -= ctx->dt;
    body->velocity =
        hr_vec2(-kinds[self->kind].speed, kinds[self->kind].sway * hr_cos(self->age * 1.5f));
    if (self->kind == BOSS && body->at.x < WIDTH - 200) body->velocity.x = 0;
    const Body *ship = hr_base(ctx, hr_first(ctx, hr_all("ships")), Body);
    if (!ship) return;

    hr_vec2 aim = hr_normalize(hr_sub(ship->at, body->at));
    if (self->kind == DART && aim.x < 0) body->velocity.y = aim.y * 260;
    if (self->reload > 0) return;
    self->reload = 1.5f;
    for (int shots = kinds[self->kind].shots, spread = 1 - shots; spread < shots; spread += 2)
        hr_spawn(ctx, "plasma", Bullet, Body, .at = body->at,
                 .velocity = hr_scale(hr_rotate(aim, (float)spread / 9), 300), .radius = 7);
}

static void enemy_hit(Enemy *self, hr_context *ctx, HR_UNUSED const Hit *hit) {
    self->flash = 0.06f;
    if (--self->health > 0) return;
    hr_send(ctx, HR_PARENT, Exploded, .body = self->base, .color = hr_rgb(kinds[self->kind].color),
            .points = kinds[self->kind].points);
    hr_destroy(ctx, ctx->self);
}

static void enemy_view(const Enemy *self, const hr_context *ctx) {
    hr_vec2 at = shown_at(&self->base, ctx);
    hr_draw_sprite(ctx, kinds[self->kind].sprite, .at = at, .scale = 0.5f);
    if (self->flash > 0) hr_draw_sprite(ctx, "spark", .at = at, .scale = self->base.radius / 16);
    if (self->kind == BOSS)
        hr_draw_rect(ctx, hr_rect_around(hr_vec2(at.x, at.y - 124), hr_vec2(self->health * 2, 8)),
                     .color = hr_rgb(0xff6050), .radius = 4);
}

HR_HANDLERS(Enemy, (Arrive, enemy_arrive), (Hit, enemy_hit));
HR_OBJECT(Enemy, .tick = enemy_tick, .view = enemy_view, .on = Enemy_on);
