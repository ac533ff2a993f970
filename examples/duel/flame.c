#include "flame.h"

HR_STRUCT(Flame, (Kindle, look), (float, strength), (float, flare), (hr_particles, tongues));

static void flame_kindle(Flame *self, HR_UNUSED hr_context *ctx, const Kindle *kindle) {
    self->look = *kindle;
    self->strength = 1;
    self->tongues.style = (hr_particle_style){
        .image = hr_name("glow"),
        .lifetime = {0.4f, 0.8f},
        .area = {kindle->size / 2, 4},
        .growth = -0.9f,
        .gravity = {0, -5 * kindle->size},
        .colors = {kindle->color, kindle->color, hr_color_fade(kindle->color, 0)},
        .additive = true};
}

static void flame_burn(Flame *self, HR_UNUSED hr_context *ctx, const Burn *burn) {
    self->strength = burn->strength;
}

static void flame_flare(Flame *self, HR_UNUSED hr_context *ctx, const Flare *flare) {
    self->flare = hr_min(self->flare + flare->strength, 1.5f);
}

static float size_of(const Flame *self) {
    return self->look.size * (self->strength + self->flare);
}

static void flame_tick(Flame *self, hr_context *ctx) {
    self->flare *= 1 - 3 * ctx->dt;
    self->tongues.style.size = (hr_range){size_of(self) * 0.7f, size_of(self) * 1.3f};
    hr_particles_emit(ctx, &self->tongues, self->look.at, 60);
    hr_particles_tick(ctx, &self->tongues);
}

static void flame_view(const Flame *self, const hr_context *ctx) {
    hr_draw_sprite(ctx, "glow", .at = self->look.at, .scale = size_of(self) / 11,
                   .tint = hr_color_fade(self->look.color, 0.3f));
    hr_draw_particles(ctx, &self->tongues);
}

HR_HANDLERS(Flame, (Kindle, flame_kindle), (Burn, flame_burn), (Flare, flame_flare));
HR_OBJECT(Flame, .tick = flame_tick, .view = flame_view, .on = Flame_on);
