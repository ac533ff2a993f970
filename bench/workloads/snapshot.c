// Restoring a world of moving objects, and saving it again. They move between rounds, so the
// checksums agree only if each side really puts them back.
#include "model_inputs.h"
#include "scenario.h"

#include <stdlib.h>

HR_STRUCT(Drifter, (hr_vec2, at), (hr_vec2, velocity));

static void drifter_move(Drifter *self, float dt) {
    self->at = hr_add(self->at, hr_scale(self->velocity, dt));
}

static void drifter_report(Drifter *self, hr_context *ctx, HR_UNUSED const Report *report) {
    hr_common(ctx, Checksum)->sum += bench_hash_floats(self->at.x, self->at.y);
}

HR_HANDLERS(Drifter, (Report, drifter_report));
HR_OBJECT(Drifter, .move = drifter_move, .on = Drifter_on);

HR_STRUCT(Pond);

static void fill_pond(HR_UNUSED Pond *self, hr_context *ctx, const Job *job) {
    uint64_t seed = job->seed;
    for (int i = 0; i < job->size; i++) {
        body_input body = draw_body(&seed);
        hr_spawn(ctx, "objects", Drifter, Drifter, {body.x, body.y}, {body.speed_x, body.speed_y});
    }
}

HR_HANDLERS(Pond, (Job, fill_pond));
HR_OBJECT(Pond, .on = Pond_on, .groups = HR_GROUPS({.name = "objects"}),
          .common = HR_SCHEMA(Checksum));

typedef struct saving {
    scenario *running;
    hr_snapshot *snapshot;
} saving;

static void *start(const bench_job *job) {
    saving *self = malloc(sizeof *self);
    scenario *running = self ? scenario_start(HR_TYPE(Pond), job, false) : NULL;
    if (!running) {
        free(self);
        return NULL;
    }
    *self = (saving){running, hr_snapshot_take(running->world, NULL)};
    return self;
}

static void prepare(void *state) {
    scenario_tick(((saving *)state)->running, 1);
}

static size_t run(void *state) {
    saving *self = state;
    for (size_t done = 0; done < OPERATIONS_IN_A_ROUND; done += self->running->size) {
        hr_snapshot_restore(self->running->world, self->snapshot);
        self->snapshot = hr_snapshot_take(self->running->world, self->snapshot);
    }
    return OPERATIONS_IN_A_ROUND;
}

static uint64_t checksum(void *state) {
    return scenario_checksum(((saving *)state)->running);
}

static void stop(void *state) {
    saving *self = state;
    hr_snapshot_free(self->snapshot);
    scenario_stop(self->running);
    free(self);
}

BENCH_WORKLOAD(snapshot, .name = "snapshot", .sizes = {1000, 100000}, .peers = {"EnTT snapshot"});
BENCH_SIDE(snapshot, .workload = "snapshot", .name = BENCH_HERALD, .start = start,
           .prepare = prepare, .run = run, .checksum = checksum, .stop = stop);
