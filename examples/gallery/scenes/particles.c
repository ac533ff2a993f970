#include "../gallery.h"

enum { FIRE, SMOKE, GEMS, COMET, STREAMS };

HR_STRUCT(Particles, (hr_particles, streams, STREAMS));

static void firework(hr_context *ctx, hr_vec2 at, hr_color color) {
    hr_spawn_burst(ctx, "bursts", at, 260, .lifetime = {0.9f, 1.6f}, .speed = {20, 320}, .drag = 2,
                   .gravity = {0, 90}, .size = {4, 7}, .growth = -0.6f, .additive = true,
                   .colors = {INK, color, color, hr_color_fade(color, 0)});
}

static void init(Particles *self, HR_UNUSED hr_context *ctx) {
    self->streams[FIRE].style = (hr_particle_style){
        .lifetime = {0.5f, 1},
        .area = {70, 10},
        .speed = {120, 260},
        .direction = {0, -1},
        .spread = 0.3f,
        .size = {50, 80},
        .growth = -0.7f,
        .shape = HR_STAMP_GLOW,
        .additive = true,
        .colors = {hr_rgba(0xffa030, 0.1f), hr_rgba(0xff5810, 0.4f), hr_rgba(0xc01800, 0)},
        .z = 1};
    self->streams[SMOKE].style = (hr_particle_style){
        .lifetime = {1.5f, 2.5f},
        .speed = {120, 200},
        .direction = {0, -1},
        .spread = 0.6f,
        .gravity = {40, 0},
        .drag = 0.4f,
        .size = {50, 70},
        .growth = 2,
        .shape = HR_STAMP_GLOW,
        .colors = {hr_color_fade(FAINT, 0), hr_color_fade(FAINT, 0.12f), hr_color_fade(FAINT, 0)}};
    self->streams[GEMS].style =
        (hr_particle_style){.image = hr_name("gems/3"),
                            .lifetime = {1.6f, 1.6f},
                            .speed = {450, 650},
                            .direction = {0, -1},
                            .spread = 0.6f,
                            .gravity = {0, 800},
                            .spin = {-6, 6},
                            .size = {18, 30},
                            .colors = {INK, INK, INK, hr_color_fade(INK, 0)}};
    self->streams[COMET].style = (hr_particle_style){.lifetime = {0.4f, 0.9f},
                                                     .speed = {0, 40},
                                                     .size = {6, 12},
                                                     .growth = -1,
                                                     .spin = {-4, 4},
                                                     .shape = HR_STAMP_SQUARE,
                                                     .colors = {INK, SKY, VIOLET}};
}

static bool input(HR_UNUSED Particles *self, hr_context *ctx, const hr_event *event) {
    if (event->kind == HR_EVENT_MOUSE_DOWN) firework(ctx, event->at, MINT);
    return false;
}

static void tick(Particles *self, hr_context *ctx) {
    hr_vec2 comet = hr_add(hr_vec2(1040, 480), hr_polar(5 * seconds(ctx), 140));
    hr_particles_emit(ctx, &self->streams[FIRE], hr_vec2(220, 650), 160);
    hr_particles_emit(ctx, &self->streams[SMOKE], hr_vec2(220, 560), 30);
    hr_particles_emit(ctx, &self->streams[GEMS], hr_vec2(620, 660), 60);
    hr_particles_emit(ctx, &self->streams[COMET], comet, 500);
    for (int i = 0; i < STREAMS; i++) hr_particles_tick(ctx, &self->streams[i]);
    if (ctx->tick % 30 == 10)
        firework(ctx, hr_random_point(ctx, hr_rect(200, 200, 880, 60)),
                 ctx->tick % 60 == 10 ? GOLD : CORAL);
}

static void view(const Particles *self, const hr_context *ctx) {
    for (int i = 0; i < STREAMS; i++) hr_draw_particles(ctx, &self->streams[i]);
}

HR_OBJECT(Particles, .init = init, .input = input, .tick = tick, .view = view,
          .groups = HR_GROUPS({.name = "bursts"}));
