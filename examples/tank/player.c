#include "tank.h"

#include <math.h>

enum { FULL_HEALTH = 3 };

HR_STRUCT(TankPlayer, (TankBody, base), (int, player), (hr_timer, reloading));
HR_STRUCT(TankReloaded);
HR_STRUCT(TankReturns);

static void enlist(TankPlayer *self, HR_UNUSED hr_context *ctx, const TankEnlists *message) {
    self->player = message->player;
}

static void roll_out(TankPlayer *self, HR_UNUSED hr_context *ctx) {
    hr_vec2 at = tank_cell_center(CELLS - COLUMNS + 8 + 3 * self->player);
    self->base = (TankBody){at, at, -HR_PI / 2, -HR_PI / 2, .health = FULL_HEALTH};
}

/// Keys point only eight ways, so the gun leans toward an enemy that is roughly ahead.
static float helped_aim(const TankBody *body, hr_context *ctx) {
    float best = body->heading, least = 0.45f;
    HR_EACH (ctx, it, hr_all("enemies")) {
        const TankBody *enemy = hr_base(ctx, it.handle, TankBody);
        float angle = tank_angle_to(body, enemy->at);
        float turn = fabsf(tank_turn_between(body->heading, angle));
        if (!enemy->health || turn >= least ||
            !tank_field_is_clear(hr_common(ctx, TankField), body->at, enemy->at))
            continue;
        best = angle;
        least = turn;
    }
    return best;
}

static void drive(TankPlayer *self, hr_context *ctx) {
    TankBody *body = &self->base;
    tank_settle(body, ctx);
    tank_drive(body, ctx, hr_control_vector(ctx, self->player, "x", "y"), 190);
    tank_turn_gun(body, ctx, helped_aim(body, ctx));
    if (!hr_control_down(ctx, self->player, "fire") || hr_timer_is_pending(ctx, self->reloading))
        return;
    tank_fire(body, ctx, false, 640);
    self->reloading = hr_timer_after(ctx, 0.45, TankReloaded);
}

static void reloaded(TankPlayer *self, HR_UNUSED hr_context *ctx,
                     HR_UNUSED const TankReloaded *done) {
    self->reloading = (hr_timer){0};
}

static void take_hit(TankPlayer *self, hr_context *ctx, HR_UNUSED const TankHit *hit) {
    if (tank_take_hit(&self->base, ctx)) hr_state_change(ctx, "wrecked");
}

static void repair(TankPlayer *self, HR_UNUSED hr_context *ctx,
                   HR_UNUSED const TankRepair *message) {
    if (self->base.health) self->base.health = FULL_HEALTH;
}

static void take_spare(HR_UNUSED TankPlayer *self, hr_context *ctx,
                       HR_UNUSED const TankReturns *due) {
    TankField *field = hr_common(ctx, TankField);
    if (field->lives) {
        field->lives--;
        hr_state_change(ctx, "shielded");
    } else {
        hr_destroy(ctx, ctx->self);
        hr_send(ctx, HR_PARENT, TankLost);
    }
}

static void draw_driving(const TankPlayer *self, const hr_context *ctx) {
    tank_draw_body(&self->base, ctx, tank_player_color(self->player), 1);
}

static void draw_shielded(const TankPlayer *self, const hr_context *ctx) {
    draw_driving(self, ctx);
    hr_draw_circle(ctx, hr_vec2_lerp(self->base.was, self->base.at, ctx->fraction), 40,
                   .color = hr_rgba(0xffffff, 0), .gradient = HR_GRADIENT_OUTWARD,
                   .to = hr_rgba(0xffffff, 0.5f + 0.2f * hr_sin(hr_state_seconds(ctx) * 20)));
}

static void draw_wrecked(const TankPlayer *self, const hr_context *ctx) {
    hr_draw_sprite(ctx, "hull", .at = self->base.at, .rotation = self->base.heading,
                   .scale = 1 / 3.f, .tint = hr_rgb(0x4a4440));
}

HR_STATE_HANDLERS(TankPlayer, always_on, (TankEnlists, enlist), (TankReloaded, reloaded),
                  (TankRepair, repair));
HR_STATE_HANDLERS(TankPlayer, driving_on, (TankHit, take_hit));
HR_STATE_HANDLERS(TankPlayer, wrecked_on, (TankReturns, take_spare));

// Only "driving" handles a hit, so the other states shrug it off.
// clang-format off
HR_STATES(TankPlayer,
    {.name = HR_EVERY_STATE, .on = always_on},
    {.name = "shielded", .enter = roll_out, .tick = drive, .view = draw_shielded,
     .bindings = HR_BINDINGS(HR_BIND(HR_AFTER(3), HR_GO_TO("driving")))},
    {.name = "driving", .tick = drive, .view = draw_driving, .on = driving_on},
    {.name = "wrecked", .view = draw_wrecked, .on = wrecked_on,
     .bindings = HR_BINDINGS(HR_BIND(HR_AFTER(2), TankReturns))});
// clang-format on

HR_OBJECT(TankPlayer, HR_WITH_STATES(TankPlayer));
