// The layer where all flies: it brings the enemies on, and tells objects of their collisions.
#include "shooter.h"

HR_STRUCT(Arena, (float, until_enemy), (float, quiet));

static void arena_init(Arena *self, hr_context *ctx) {
    self->until_enemy = 1;
    hr_spawn(ctx, "ships", Ship, Body, .at = {160, HEIGHT / 2.f}, .radius = 16);
}

static void end_level(hr_context *ctx, int number) {
    if (number < LEVELS && hr_common(ctx, Run)->lives)
        hr_send(ctx, HR_PARENT, hr_change_scene,
                .name = hr_name_from(ctx, hr_format("level%d", number + 1)));
    else
        hr_send(ctx, HR_PARENT, hr_push_scene, .name = hr_name("game_over"), .overlay = true);
}

static void arena_tick(Arena *self, hr_context *ctx) {
    Plan *plan = hr_common(ctx, Plan);
    plan->seconds += ctx->dt;
    self->until_enemy -= ctx->dt;
    if (self->until_enemy <= 0 && plan->enemies > 0) {
        self->until_enemy = plan->interval;
        int kind = hr_random_int(ctx, 0, 4 + plan->number) / 3;
        hr_spawn(ctx, "enemies", Enemy, Arrive, .kind = --plan->enemies ? (EnemyKind)kind : BOSS);
    }
    bool is_over =
        !hr_count(ctx, hr_all("ships")) || (!plan->enemies && !hr_count(ctx, hr_all("enemies")));
    if (is_over && (self->quiet += ctx->dt) > 1.5f) end_level(ctx, plan->number);
}

static void collide(hr_context *ctx, const char *these, const char *those, hr_message to_these) {
    HR_EACH (ctx, one, hr_all(these))
        HR_EACH (ctx, other, hr_all(those)) {
            const Body *a = hr_base(ctx, one.handle, Body), *b = hr_base(ctx, other.handle, Body);
            if (hr_distance(a->at, b->at) > a->radius + b->radius) continue;
            hr_forward(ctx, one.handle, to_these);
            hr_send(ctx, other.handle, Hit);
        }
}

static void arena_distribute(HR_UNUSED Arena *self, hr_context *ctx) {
    collide(ctx, "enemies", "lasers", hr_message(Hit));
    collide(ctx, "ships", "enemies", hr_message(Hit));
    collide(ctx, "ships", "plasma", hr_message(Hit));
    collide(ctx, "ships", "pickups", hr_message(Upgrade));
}

static void arena_exploded(HR_UNUSED Arena *self, hr_context *ctx, const Exploded *exploded) {
    hr_common(ctx, Run)->score += exploded->points;
    if (exploded->points && hr_random_chance(ctx, 0.1f))
        hr_spawn(ctx, "pickups", Pickup, Body, .at = exploded->body.at, .velocity = {-140, 0},
                 .radius = 36);
}

#define BODIES(group) \
    { .name = (group), .base = HR_SCHEMA(Body) }

HR_HANDLERS(Arena, (Exploded, arena_exploded));
HR_OBJECT(Arena, .init = arena_init, .tick = arena_tick, .distribute = arena_distribute,
          .on = Arena_on,
          .groups = HR_GROUPS(BODIES("pickups"), BODIES("lasers"), BODIES("enemies"),
                              BODIES("ships"), BODIES("plasma")));
