#include "../gallery.h"

static const hr_rect pond = {60, HEADER + 60, WIDTH - 120, HEIGHT - HEADER - 120};

HR_STRUCT(Bumped, (hr_vec2, normal), (float, depth));
HR_STRUCT(Drifter, (hr_body, base), (hr_vec2, velocity), (hr_tween, flash));

static void drifter_init(Drifter *self, hr_context *ctx) {
    int form = hr_random_int(ctx, 0, 2);
    hr_vec2 away = hr_random_vector(ctx, 140, 280);
    self->base.at = hr_add(hr_rect_center(pond), hr_vec2(2 * away.x, away.y));
    if (form != 0) self->base.size = hr_random_point(ctx, hr_rect(10, 10, 50, 40));
    if (form != 1) self->base.radius = hr_random(ctx, 8, form ? 14 : 32);
    self->velocity = hr_random_vector(ctx, 30, 110);
}

static void drifter_bumped(Drifter *self, HR_UNUSED hr_context *ctx, const Bumped *bump) {
    self->base.at = hr_add(self->base.at, hr_scale(bump->normal, bump->depth / 2));
    float into = hr_min(hr_dot(self->velocity, bump->normal), 0);
    self->velocity = hr_sub(self->velocity, hr_scale(bump->normal, 2 * into));
    hr_tween_start(&self->flash, .seconds = 0.5f, .ease = HR_EASE_IN_QUAD);
}

static void drifter_tick(Drifter *self, hr_context *ctx) {
    hr_vec2 next = hr_add(self->base.at, hr_scale(self->velocity, ctx->dt));
    self->base.at = hr_rect_clamp(pond, next);
    if (self->base.at.x != next.x) self->velocity.x *= -1;
    if (self->base.at.y != next.y) self->velocity.y *= -1;
    hr_tween_tick(ctx, &self->flash);
}

static void drifter_view(const Drifter *self, const hr_context *ctx) {
    hr_color calm = hr_rgb(0x3a4a78);
    hr_draw_rect(ctx, hr_body_bounds(self->base), .radius = self->base.radius,
                 .color =
                     self->flash.running ? hr_tween_color(ctx, &self->flash, CORAL, calm) : calm);
}

HR_HANDLERS(Drifter, (Bumped, drifter_bumped));
HR_OBJECT(Drifter, .init = drifter_init, .tick = drifter_tick, .view = drifter_view,
          .on = Drifter_on);

HR_STRUCT(Overlaps, (hr_vec2, lamp));

static void init(Overlaps *self, hr_context *ctx) {
    self->lamp = hr_rect_center(pond);
    for (int i = 0; i < 50; i++) hr_spawn(ctx, "drifters", Drifter);
}

static bool input(Overlaps *self, HR_UNUSED hr_context *ctx, const hr_event *event) {
    if (event->kind == HR_EVENT_MOUSE_MOVE) self->lamp = event->at;
    return false;
}

static void distribute(HR_UNUSED Overlaps *self, hr_context *ctx) {
    HR_EACH_PAIR_WITHIN (ctx, hit, hr_all("drifters")) {
        hr_send(ctx, hit.a, Bumped, hit.contact.normal, hit.contact.depth);
        hr_send(ctx, hit.b, Bumped, hr_scale(hit.contact.normal, -1), hit.contact.depth);
    }
}

static void view(const Overlaps *self, const hr_context *ctx) {
    hr_body light = {.at = self->lamp, .radius = 190};
    hr_draw_circle(ctx, light.at, light.radius, .color = hr_color_fade(MINT, 0.08f));
    HR_EACH_OVERLAP (ctx, lit, light, hr_all("drifters")) {
        hr_draw_rect(ctx, hr_body_bounds(lit.body), .radius = lit.body.radius, .color = MINT,
                     .thickness = 2, .z = 1);
    }
    for (int i = 0; i < 24; i++) {
        hr_vec2 end = hr_add(self->lamp, hr_polar(HR_TAU * (float)i / 24, 420));
        hr_hit hit = hr_cast_ray(ctx, self->lamp, end, hr_all("drifters"));
        hr_draw_line(ctx, self->lamp, hit.at, .color = hr_color_fade(GOLD, 0.45f), .z = 1);
        if (hit.found)
            hr_draw_line(ctx, hit.at, hr_add(hit.at, hr_scale(hit.normal, 12)), .color = GOLD,
                         .thickness = 3, .z = 1);
    }
}

HR_OBJECT(Overlaps, .init = init, .input = input, .distribute = distribute, .view = view,
          .groups = HR_GROUPS({.name = "drifters", .base = HR_SCHEMA(hr_body)}));
