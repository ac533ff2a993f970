// A platform that goes to and fro between the ends of a line in the map, `seconds` each way.
#include "platformer.h"

HR_ARRAY(Track, hr_vec2);
HR_STRUCT(Lift, (hr_body, base), (Track, points), (float, seconds), (hr_tween, trip));

static hr_vec2 place_of(const Lift *self, const hr_context *ctx) {
    return hr_tween_vec2(ctx, &self->trip, Track_get(ctx, self->points, 0),
                         Track_get(ctx, self->points, 1));
}

static void lift_init(Lift *self, hr_context *ctx) {
    hr_tween_start(&self->trip, .seconds = self->seconds, .ease = HR_EASE_IN_OUT_SINE,
                   .pingpong = true, .plays = HR_FOREVER);
    self->base = (hr_body){.at = place_of(self, ctx), .size = {44, 8}};
}

static void lift_tick(Lift *self, hr_context *ctx) {
    hr_tween_tick(ctx, &self->trip);
    self->base.at = place_of(self, ctx);
}

static void lift_view(const Lift *self, const hr_context *ctx) {
    hr_draw_sprite(ctx, "lift", .at = place_of(self, ctx));
}

HR_OBJECT(Lift, .init = lift_init, .tick = lift_tick, .view = lift_view);
