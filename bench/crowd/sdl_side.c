// One array, and one call of RenderGeometry for which only the positions are written each frame.
#include "crowd.h"
#include "peers/sdl/renderer.h"
#include "screen.h"

typedef struct state {
    size_t count;
    Walker *walkers;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_FPoint *positions, *coordinates;
    int *indices;
} state;

static void *start(const bench_job *job) {
    SDL_Renderer *renderer = peer_renderer_open(false);
    if (!renderer) return NULL;
    state *self = hr_alloc(sizeof *self);
    *self = (state){.count = job->size,
                    .walkers = hr_alloc(job->size * sizeof(Walker)),
                    .renderer = renderer,
                    .texture = peer_texture(renderer, "gems/0"),
                    .positions = hr_alloc(4 * job->size * sizeof(SDL_FPoint)),
                    .coordinates = peer_quad_coordinates(job->size),
                    .indices = peer_quad_indices(job->size)};
    for (size_t i = 0; i < job->size; i++) self->walkers[i] = crowd_walker(i, (int)job->seed);
    return self;
}

static void draw_frame(const state *self) {
    SDL_FPoint *next = self->positions;
    for (Walker *it = self->walkers, *end = it + self->count; it < end; it++) {
        it->at = hr_add(it->at, it->velocity);
        next = peer_square(next, it->at.x, it->at.y, CROWD_SPRITE_SIDE);
    }
    peer_frame_start(self->renderer);
    peer_draw_quads(self->renderer, self->texture, self->positions, self->coordinates,
                    self->indices, self->count);
    peer_frame_submit(self->renderer);
    bench_finish();
}

static size_t run(void *data) {
    for (int i = 0; i < CROWD_FRAMES_IN_A_ROUND; i++) draw_frame(data);
    return CROWD_FRAMES_IN_A_ROUND;
}

static uint64_t checksum(void *data) {
    const state *self = data;
    uint64_t sum = 0;
    for (size_t i = 0; i < self->count; i++)
        sum += crowd_hash(self->positions[4 * i].x, self->positions[4 * i].y);
    return sum;
}

static void stop(void *data) {
    state *self = data;
    peer_renderer_close(self->renderer);
    void *blocks[] = {self->walkers, self->positions, self->coordinates, self->indices, self};
    for (size_t i = 0; i < HR_COUNT(blocks); i++) free(blocks[i]);
}

const bench_side crowd_in_sdl = {
    .name = "SDL2 RenderGeometry", .start = start, .run = run, .checksum = checksum, .stop = stop};
