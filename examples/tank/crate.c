// A crate repairs the player who drives over it, and blinks before it goes.
#include "tank.h"

HR_STRUCT(TankCrate, (hr_vec2, at));

static void await_player(TankCrate *self, hr_context *ctx) {
    HR_EACH (ctx, it, hr_all("players")) {
        const TankBody *body = hr_base(ctx, it.handle, TankBody);
        if (!body->health || hr_distance(body->at, self->at) > RADIUS + 16) continue;
        hr_send(ctx, it.handle, TankRepair);
        tank_play(ctx, "repair", self->at);
        hr_state_change(ctx, "gone");
    }
}

static void vanish(HR_UNUSED TankCrate *self, hr_context *ctx) {
    hr_destroy(ctx, ctx->self);
}

static void draw_fresh(const TankCrate *self, const hr_context *ctx) {
    hr_draw_sprite(ctx, "crate", .at = self->at,
                   .scale = 0.35f + 0.03f * hr_sin(hr_state_seconds(ctx) * 6));
}

static void draw_fading(const TankCrate *self, const hr_context *ctx) {
    if (hr_sin(hr_state_seconds(ctx) * 25) > 0) draw_fresh(self, ctx);
}

// clang-format off
HR_STATES(TankCrate,
    {.name = "fresh", .tick = await_player, .view = draw_fresh,
     .bindings = HR_BINDINGS(HR_BIND(HR_AFTER(9), HR_GO_TO("fading")))},
    {.name = "fading", .tick = await_player, .view = draw_fading,
     .bindings = HR_BINDINGS(HR_BIND(HR_AFTER(3), HR_GO_TO("gone")))},
    {.name = "gone", .enter = vanish});
// clang-format on

HR_OBJECT(TankCrate, HR_WITH_STATES(TankCrate));

void tank_drop_crate(hr_context *ctx, hr_vec2 at) {
    hr_spawn(ctx, "crates", TankCrate, TankCrate, at);
}
