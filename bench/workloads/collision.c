// Each tick every box moves, and the parent visits every overlapping pair.
#include "collision_inputs.h"
#include "scenario.h"

HR_STRUCT(Crate, (hr_body, base), (hr_vec2, velocity), (float, side));

static void crate_move(Crate *self, float dt) {
    bounce(&self->base.at.x, &self->velocity.x, self->side, dt);
    bounce(&self->base.at.y, &self->velocity.y, self->side, dt);
}

HR_OBJECT(Crate, .move = crate_move, .ignore_missing = true);

HR_STRUCT(Yard);

static void yard_fill(HR_UNUSED Yard *self, hr_context *ctx, const Job *job) {
    uint64_t seed = job->seed;
    float side = arena_side((size_t)job->size);
    for (int i = 0; i < job->size; i++) {
        box_input box = draw_box(&seed, side);
        hr_spawn(ctx, "objects", Crate, Crate, {{box.x, box.y}, {box.width, box.height}, 0},
                 {box.speed_x, box.speed_y}, side);
    }
}

static void yard_distribute(HR_UNUSED Yard *self, hr_context *ctx) {
    // Nothing has been destroyed, so handles count up from the first.
    uint32_t first = hr_first(ctx, hr_all("objects")).index;
    uint64_t sum = 0;
    HR_EACH_PAIR_WITHIN (ctx, pair, hr_all("objects")) {
        sum += hash_pair(pair.a.index - first, pair.b.index - first);
    }
    hr_common(ctx, Checksum)->sum += sum;
}

HR_HANDLERS(Yard, (Job, yard_fill));
HR_OBJECT(Yard, .distribute = yard_distribute, .on = Yard_on, .common = HR_SCHEMA(Checksum),
          .groups = HR_GROUPS({.name = "objects"}));

static void *start(const bench_job *job) {
    scenario *running = scenario_start(HR_TYPE(Yard), job, false);
    if (running) scenario_tick(running, WARM_UP_TICKS);
    return running;
}

static size_t run(void *state) {
    const scenario *running = state;
    scenario_tick(running, BOXES_IN_A_ROUND / running->size);
    return BOXES_IN_A_ROUND;
}

BENCH_WORKLOAD(collision, .name = "collision", .sizes = {1000, 50000},
               .peers = {"Box2D broad phase"}, .rounds = 3);
BENCH_SIDE(collision, .workload = "collision", .name = BENCH_HERALD, .start = start, .run = run,
           .checksum = scenario_checksum, .stop = scenario_stop);
