// An enemy patrols until it notices a player, hunts, stops to aim, and runs when badly hurt.
#include "tank.h"

/// `goal` is where it is going, and `step` the next point on the way.
HR_STRUCT(TankEnemy, (TankBody, base), (TankKind, kind), (hr_vec2, goal), (hr_vec2, step));
HR_STRUCT(TankThinks);
HR_STRUCT(TankShoots);

static const struct {
    uint32_t color;
    int health, points, shots;
    float speed, range, seconds_to_aim, scale;
} kinds[] = {
    [SCOUT] = {0xf0883a, 1, 100, 1, 150, 380, 0.5f, 0.85f},
    [GUNNER] = {0xe8464e, 2, 200, 1, 100, 700, 0.65f, 1},
    [HEAVY] = {0xa86ae0, 5, 500, 3, 70, 560, 0.8f, 1.15f},
};

static void arrive(TankEnemy *self, HR_UNUSED hr_context *ctx, const TankArrives *message) {
    self->kind = message->kind;
    self->goal = self->step = message->at;
    self->base = (TankBody){message->at, message->at, HR_PI / 2, .aim = HR_PI / 2};
}

static void materialise(TankEnemy *self, HR_UNUSED hr_context *ctx) {
    self->base.health = kinds[self->kind].health;
}

/// Null while every player is wrecked.
static const TankBody *nearest_player(const TankEnemy *self, hr_context *ctx) {
    const TankBody *nearest = NULL;
    HR_EACH (ctx, it, hr_all("players")) {
        const TankBody *player = hr_base(ctx, it.handle, TankBody);
        if (player->health && (!nearest || hr_distance(self->base.at, player->at) <
                                               hr_distance(self->base.at, nearest->at)))
            nearest = player;
    }
    return nearest;
}

static bool can_shoot(const TankEnemy *self, hr_context *ctx, const TankBody *player) {
    return hr_distance(self->base.at, player->at) < kinds[self->kind].range &&
           tank_field_is_clear(hr_common(ctx, TankField), self->base.at, player->at);
}

/// Shoots its way through bricks.
static void plan_step(TankEnemy *self, hr_context *ctx) {
    const TankField *field = hr_common(ctx, TankField);
    self->step = tank_field_next_step(field, self->base.at, self->goal);
    TankCell ahead = tank_field_at(field, hr_add(self->base.at, hr_polar(self->base.aim, 48)));
    bool is_walled_in = tank_field_at(field, self->step) && ahead && ahead != STEEL;
    if (is_walled_in && hr_random_chance(ctx, 0.4f)) tank_fire(&self->base, ctx, true, 380);
}

static void settle(TankEnemy *self, hr_context *ctx) {
    tank_settle(&self->base, ctx);
}

static void travel(TankEnemy *self, hr_context *ctx) {
    hr_vec2 way = hr_sub(self->step, self->base.at);
    if (hr_length(way) > 6)
        tank_drive(&self->base, ctx, hr_normalize(way), kinds[self->kind].speed);
    tank_turn_gun(&self->base, ctx, self->base.heading);
}

static void choose_goal(TankEnemy *self, hr_context *ctx) {
    self->goal = tank_cell_center(hr_random_int(ctx, 0, CELLS - 1));
}

static void look_around(TankEnemy *self, hr_context *ctx, HR_UNUSED const TankThinks *message) {
    const TankBody *player = nearest_player(self, ctx);
    if (player && can_shoot(self, ctx, player)) hr_state_change(ctx, "hunting");
    if (hr_distance(self->base.at, self->goal) < CELL * 1.5f) choose_goal(self, ctx);
    plan_step(self, ctx);
}

static void close_in(TankEnemy *self, hr_context *ctx, HR_UNUSED const TankThinks *message) {
    const TankBody *player = nearest_player(self, ctx);
    if (!player) {
        hr_state_change(ctx, "patrolling");
        return;
    }
    self->goal = player->at;
    plan_step(self, ctx);
    if (hr_state_seconds(ctx) > 0.3f && can_shoot(self, ctx, player))
        hr_state_change(ctx, "aiming");
}

static void take_aim(TankEnemy *self, hr_context *ctx) {
    float wait = kinds[self->kind].seconds_to_aim;
    for (int shot = 0; shot < kinds[self->kind].shots; shot++)
        hr_state_after(ctx, wait + 0.2f * (float)shot, TankShoots);
    hr_state_after(ctx, wait + 0.2f * (float)kinds[self->kind].shots, HR_GO_TO("hunting"));
}

// It aims at where the player was, so a player who moves in time is missed.
static void hold_aim(TankEnemy *self, hr_context *ctx) {
    tank_turn_gun(&self->base, ctx, tank_angle_to(&self->base, self->goal));
}

static void shoot(TankEnemy *self, hr_context *ctx, HR_UNUSED const TankShoots *message) {
    tank_fire(&self->base, ctx, true, 420);
}

static void pick_refuge(TankEnemy *self, hr_context *ctx) {
    const TankBody *player = nearest_player(self, ctx);
    self->goal = tank_cell_center(player && player->at.x < self->base.at.x ? COLUMNS - 1 : 0);
}

static void keep_running(TankEnemy *self, hr_context *ctx, HR_UNUSED const TankThinks *message) {
    plan_step(self, ctx);
}

static void take_hit(TankEnemy *self, hr_context *ctx, HR_UNUSED const TankHit *hit) {
    if (tank_take_hit(&self->base, ctx)) {
        hr_send(ctx, HR_PARENT, TankWrecked, self->base.at, kinds[self->kind].points);
        hr_destroy(ctx, ctx->self);
    } else if (self->base.health == 1) {
        hr_state_change(ctx, "fleeing");
    }
}

static void draw_enemy(const TankEnemy *self, const hr_context *ctx) {
    tank_draw_body(&self->base, ctx, hr_rgb(kinds[self->kind].color), kinds[self->kind].scale);
}

static void draw_arriving(const TankEnemy *self, const hr_context *ctx) {
    for (int i = 0; i < 3; i++) {
        float wave = hr_state_seconds(ctx) * 1.5f + (float)i / 3;
        wave -= (float)hr_to_int(wave);
        hr_draw_circle(ctx, self->base.at, 44 - 36 * wave, .thickness = 4,
                       .color = hr_rgba(kinds[self->kind].color, wave));
    }
}

static void draw_aiming(const TankEnemy *self, const hr_context *ctx) {
    hr_vec2 end = self->base.at;
    while (!tank_field_at(hr_common(ctx, TankField), end))
        end = hr_add(end, hr_polar(self->base.aim, 6));
    hr_draw_line(ctx, self->base.at, end, .thickness = 3,
                 .color = hr_rgba(0xff2020, 0.15f + hr_min(hr_state_seconds(ctx), 0.6f)));
    draw_enemy(self, ctx);
}

static void draw_fleeing(const TankEnemy *self, const hr_context *ctx) {
    draw_enemy(self, ctx);
    tank_draw_line_of_text(ctx, "!", hr_add(self->base.at, hr_vec2(0, -44)), 32, hr_rgb(0xffffff));
}

HR_STATE_HANDLERS(TankEnemy, always_on, (TankArrives, arrive), (TankHit, take_hit));
HR_STATE_HANDLERS(TankEnemy, patrolling_on, (TankThinks, look_around));
HR_STATE_HANDLERS(TankEnemy, hunting_on, (TankThinks, close_in));
HR_STATE_HANDLERS(TankEnemy, aiming_on, (TankShoots, shoot));
HR_STATE_HANDLERS(TankEnemy, fleeing_on, (TankThinks, keep_running));

// clang-format off
HR_STATES(TankEnemy,
    {.name = HR_EVERY_STATE, .tick = settle, .on = always_on,
     .bindings = HR_BINDINGS(HR_BIND(HR_EVERY(0.2), TankThinks))},
    {.name = "arriving", .leave = materialise, .view = draw_arriving,
     .bindings = HR_BINDINGS(HR_BIND(HR_AFTER(1.2), HR_GO_TO("patrolling")))},
    {.name = "patrolling", .enter = choose_goal, .tick = travel, .view = draw_enemy,
     .on = patrolling_on, .bindings = HR_BINDINGS(HR_BIND(HR_AFTER(5), HR_GO_TO("hunting")))},
    {.name = "hunting", .tick = travel, .view = draw_enemy, .on = hunting_on},
    {.name = "aiming", .enter = take_aim, .tick = hold_aim, .view = draw_aiming, .on = aiming_on},
    {.name = "fleeing", .enter = pick_refuge, .tick = travel, .view = draw_fleeing,
     .on = fleeing_on, .bindings = HR_BINDINGS(HR_BIND(HR_AFTER(2.5), HR_GO_TO("hunting")))});
// clang-format on

HR_OBJECT(TankEnemy, HR_WITH_STATES(TankEnemy));
