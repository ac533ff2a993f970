// Destroying a random object and spawning another, with the work left for the end of each tick.
#include "model_inputs.h"
#include "scenario.h"

HR_STRUCT(Mote, (hr_vec2, at), (hr_vec2, velocity));

static void mote_report(Mote *self, hr_context *ctx, HR_UNUSED const Report *report) {
    hr_common(ctx, Checksum)->sum += bench_hash_floats(self->at.x, self->at.y);
}

HR_HANDLERS(Mote, (Report, mote_report));
HR_OBJECT(Mote, .on = Mote_on);

HR_ARRAY(Motes, hr_handle);
HR_ARRAY(Victims, uint32_t);
HR_STRUCT(Churner, (Motes, motes), (Victims, victims), (int, next));

static void churner_job(Churner *self, hr_context *ctx, const Job *job) {
    uint64_t seed = job->seed;
    for (int i = 0; i < job->size; i++)
        Motes_push(ctx, &self->motes, hr_spawn(ctx, "objects", Mote));
    for (int i = 0; i < OPERATIONS_IN_A_ROUND; i++)
        Victims_push(ctx, &self->victims, bench_random_below(&seed, (size_t)job->size));
}

static void churner_tick(Churner *self, hr_context *ctx) {
    hr_handle *motes = Motes_at(ctx, self->motes, 0);
    const uint32_t *victims = Victims_items(ctx, self->victims);
    int end = self->next + (int)churn_in_a_tick((size_t)Motes_count(ctx, self->motes));
    for (int i = self->next; i < end; i++) {
        hr_handle *mote = &motes[victims[i]];
        hr_destroy(ctx, *mote);
        *mote = hr_spawn(ctx, "objects", Mote, Mote, .at = {(float)i, 0}, .velocity = {1, 1});
    }
    self->next = end % OPERATIONS_IN_A_ROUND;
}

HR_HANDLERS(Churner, (Job, churner_job));
HR_OBJECT(Churner, .tick = churner_tick, .on = Churner_on, .groups = HR_GROUPS({.name = "objects"}),
          .common = HR_SCHEMA(Checksum));

static void *start(const bench_job *job) {
    return scenario_start(HR_TYPE(Churner), job, false);
}

static size_t run(void *state) {
    const scenario *running = state;
    scenario_tick(running, OPERATIONS_IN_A_ROUND / churn_in_a_tick(running->size));
    return OPERATIONS_IN_A_ROUND;
}

BENCH_WORKLOAD(churn, .name = "churn", .sizes = {1000, 100000}, .peers = {"EnTT"}, .rounds = 10);
BENCH_SIDE(churn, .workload = "churn", .name = BENCH_HERALD, .start = start, .run = run,
           .checksum = scenario_checksum, .stop = scenario_stop);
