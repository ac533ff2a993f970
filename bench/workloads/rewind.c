// Rewind, on objects that move and message one another. An operation of `history` is one tick with
// its history kept, and its peer is the same tick without; that of `seek` is the worst seek in a
// history of full length.
#include "bench.h"
#include "run/runner.h"

#include <herald/herald.h>

enum { TICKS_IN_A_ROUND = 60 };

HR_STRUCT(Nudge, (hr_vec2, by));
HR_STRUCT(Flock, (int, size));
HR_STRUCT(Bird, (hr_vec2, at), (hr_vec2, velocity), (hr_handle, neighbour), (int, health));

static void bird_tick(Bird *self, hr_context *ctx) {
    self->at = hr_add(self->at, hr_scale(self->velocity, ctx->dt));
    if ((ctx->tick + ctx->self.index) % 64 == 0)
        hr_send(ctx, self->neighbour, Nudge, hr_scale(self->velocity, 0.5f));
}

static void bird_nudge(Bird *self, const Nudge *nudge) {
    self->velocity = hr_add(hr_scale(self->velocity, 0.5f), nudge->by);
}

HR_HANDLERS(Bird, (Nudge, bird_nudge));
HR_OBJECT(Bird, .tick = bird_tick, .on = Bird_on);

static void flock_fill(HR_UNUSED Flock *self, hr_context *ctx, const Flock *wanted) {
    hr_handle last = {0};
    for (int i = 0; i < wanted->size; i++)
        last = hr_spawn(ctx, "birds", Bird, Bird, .velocity = hr_random_vector(ctx, 10, 100),
                        .neighbour = last);
}

HR_HANDLERS(Flock, (Flock, flock_fill));
HR_OBJECT(Flock, .on = Flock_on, .groups = HR_GROUPS({.name = "birds"}));
HR_GAME(aviary, .scenes = HR_SCENES(HR_SCENE("flock", Flock)));

static hr_parcel wrap_flock(const void *job, hr_context *ctx) {
    return hr_parcel(ctx, Flock, (int)((const bench_job *)job)->size);
}

static hr_runner *start(const bench_job *job, bool keeps_history, int ticks) {
    hr_runner *runner = hr_alloc(sizeof *runner);
    hr_runner_start(
        runner,
        &(hr_runner_options){.game = &aviary, .seed = job->seed, .keeps_history = keeps_history});
    hr_runner_post(runner, wrap_flock, job);
    for (int i = 0; i < ticks; i++) hr_runner_tick(runner);
    return runner;
}

// Past the longest history, so that snapshots are being thinned and dropped.
enum { FULL_HISTORY = (HR_MAX_REWIND_SECONDS + 10) * 60 };

static void *start_kept(const bench_job *job) {
    return start(job, true, FULL_HISTORY);
}

static void *start_unkept(const bench_job *job) {
    return start(job, false, FULL_HISTORY);
}

static size_t run_ticks(void *runner) {
    for (int i = 0; i < TICKS_IN_A_ROUND; i++) hr_runner_tick(runner);
    return TICKS_IN_A_ROUND;
}

typedef struct seeker {
    hr_runner *runner;
    uint64_t target;
} seeker;

static void *start_seeking(const bench_job *job) {
    seeker *s = hr_alloc(sizeof *s);
    s->runner = start_kept(job);
    return s;
}

/// From the present, to the last tick of the longest stretch between two snapshots.
static void aim(void *state) {
    seeker *s = state;
    hr_runner_seek(s->runner, UINT64_MAX);
    const hr_history *history = &s->runner->timeline.history;
    uint64_t longest = 0;
    for (size_t i = 1; i < history->keyframes.count; i++) {
        const hr_keyframe *frame = &history->keyframes.items[i];
        if (frame->tick - frame[-1].tick <= longest) continue;
        longest = frame->tick - frame[-1].tick;
        s->target = frame->tick - 1;
    }
}

static size_t run_seek(void *state) {
    const seeker *s = state;
    hr_runner_seek(s->runner, s->target);
    return 1;
}

static uint64_t checksum(void *runner) {
    return hr_world_hash(((hr_runner *)runner)->world);
}

static void stop(void *runner) {
    hr_runner_free(runner);
    free(runner);
}

static uint64_t checksum_seeking(void *state) {
    return checksum(((seeker *)state)->runner);
}

static void stop_seeking(void *state) {
    stop(((seeker *)state)->runner);
    free(state);
}

BENCH_WORKLOAD(history, .name = "history", .sizes = {10000}, .peers = {"no history"});
BENCH_SIDE(history, .workload = "history", .name = BENCH_HERALD, .start = start_kept,
           .run = run_ticks, .checksum = checksum, .stop = stop);
BENCH_SIDE(no_history, .workload = "history", .name = "no history", .start = start_unkept,
           .run = run_ticks, .checksum = checksum, .stop = stop);

BENCH_WORKLOAD(seek, .name = "seek", .sizes = {10000, 100000}, .rounds = 5);
BENCH_SIDE(seek, .workload = "seek", .name = BENCH_HERALD, .start = start_seeking, .prepare = aim,
           .run = run_seek, .checksum = checksum_seeking, .stop = stop_seeking);
