#include "crowd.h"
#include "screen.h"

typedef struct state {
    bench_screen *screen;
    const hr_frame *frame;
} state;

static void *start(const bench_job *job) {
    const Crowd wanted = {(int)job->size, (int)job->seed};
    hr_world_options options = {.root = HR_TYPE(Crowd), .init = {HR_SCHEMA(Crowd), &wanted}};
    bench_screen *screen = bench_screen_open(options, false);
    if (!screen) return NULL;
    state *self = hr_alloc(sizeof *self);
    self->screen = screen;
    return self;
}

static size_t run(void *data) {
    state *self = data;
    for (int i = 0; i < CROWD_FRAMES_IN_A_ROUND; i++) {
        hr_world_tick(bench_screen_world(self->screen));
        self->frame = bench_screen_draw(self->screen);
    }
    return CROWD_FRAMES_IN_A_ROUND;
}

static uint64_t checksum(void *data) {
    const hr_frame *frame = ((state *)data)->frame;
    uint64_t sum = 0;
    for (size_t i = 0; i < frame->quad_count; i++)
        sum += crowd_hash(frame->quads[i].at.x, frame->quads[i].at.y);
    return sum;
}

static void stop(void *data) {
    bench_screen_close(((state *)data)->screen);
    free(data);
}

const bench_side crowd_in_herald = {
    .name = BENCH_HERALD, .start = start, .run = run, .checksum = checksum, .stop = stop};
