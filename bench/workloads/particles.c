// A steady fountain of spinning sprites with gravity and drag, whose size and colour change over a
// life of 100 ticks. A round is one frame, with the rasteriser off. LÖVE shows nothing of its
// particles but their number, so the checksum is the sum of how many each frame submits.
#include "scenario.h"
#include "screen.h"

enum { LIFE = 100 };

HR_STRUCT(Geyser, (hr_particles, particles), (int, births));

static void geyser_start(Geyser *self, hr_context *ctx, const Job *job) {
    self->births = job->size / LIFE;
    self->particles.style =
        (hr_particle_style){.image = hr_name("gems/0"),
                            .lifetime = {LIFE * ctx->dt, LIFE * ctx->dt},
                            .speed = {200, 400},
                            .direction = {0, -1},
                            .spread = 1.5f,
                            .gravity = {0, 300},
                            .drag = 0.5f,
                            .spin = {-3, 3},
                            .size = {16, 16},
                            .growth = -0.5f,
                            .colors = {hr_rgb(0xffffff), hr_rgb(0xff8000), hr_rgba(0xff0000, 0)},
                            .additive = true};
}

static void geyser_tick(Geyser *self, hr_context *ctx) {
    hr_particles_tick(ctx, &self->particles);
    hr_particles_burst(ctx, &self->particles, hr_vec2(BENCH_WIDTH / 2.0f, 500), self->births);
}

static void geyser_view(const Geyser *self, const hr_context *ctx) {
    hr_draw_particles(ctx, &self->particles);
}

HR_HANDLERS(Geyser, (Job, geyser_start));
HR_OBJECT(Geyser, .tick = geyser_tick, .view = geyser_view, .on = Geyser_on);

typedef struct state {
    bench_screen *screen;
    uint64_t submitted;
} state;

static void *start(const bench_job *job) {
    hr_world_options options = {.root = HR_TYPE(Geyser),
                                .init = hr_message(Job, .size = (int)job->size),
                                .seed = job->seed};
    bench_screen *screen = bench_screen_open(options, false);
    if (!screen) return NULL;
    for (int i = 0; i < LIFE; i++) hr_world_tick(bench_screen_world(screen));
    state *self = hr_alloc(sizeof *self);
    self->screen = screen;
    return self;
}

/// Neither side waits for the driver's thread within a round.
static void prepare(HR_UNUSED void *data) {
    bench_finish();
}

static size_t run(void *data) {
    state *self = data;
    hr_world_tick(bench_screen_world(self->screen));
    size_t count = bench_screen_submit(self->screen)->quad_count;
    self->submitted += count;
    return count;
}

static uint64_t checksum(void *data) {
    return ((state *)data)->submitted;
}

static void stop(void *data) {
    bench_screen_close(((state *)data)->screen);
    free(data);
}

BENCH_WORKLOAD(particles, .name = "particles", .sizes = {1000, 100000}, .peers = {"LÖVE"},
               .rounds = 100);
BENCH_SIDE(particles, .workload = "particles", .name = BENCH_HERALD, .start = start,
           .prepare = prepare, .run = run, .checksum = checksum, .stop = stop);
// It inherits the GALLIUM_NOOP that Herald's side, which runs first, has set.
BENCH_SIDE(love_particles, .workload = "particles", .name = "LÖVE",
           .command = {"env", "SDL_VIDEODRIVER=offscreen", "love",
                       BENCH_DIR "/peers/love/particles"});
