// Moving objects by their velocity: one type through `tick`, and four interleaved types through
// `move` (tick-mixed) and through `tick`, which must keep list order (tick-ordered).
#include "model_inputs.h"
#include "scenario.h"

HR_STRUCT(Motion, (hr_vec2, at), (hr_vec2, velocity));

#define MOVER(T, ...)                                                                         \
    HR_STRUCT(T, (Motion, base));                                                             \
    static void T##_move(struct T *self, float dt) {                                          \
        self->base.at = hr_add(self->base.at, hr_scale(self->base.velocity, dt));             \
    }                                                                                         \
    HR_UNUSED static void T##_tick(struct T *self, hr_context *ctx) {                         \
        T##_move(self, ctx->dt);                                                              \
    }                                                                                         \
    static void T##_report(struct T *self, hr_context *ctx, HR_UNUSED const Report *report) { \
        hr_common(ctx, Checksum)->sum += bench_hash_floats(self->base.at.x, self->base.at.y); \
    }                                                                                         \
    HR_HANDLERS(T, (Report, T##_report));                                                     \
    HR_OBJECT(T, .on = T##_on, __VA_ARGS__)

MOVER(TickingA, .tick = TickingA_tick);
MOVER(TickingB, .tick = TickingB_tick);
MOVER(TickingC, .tick = TickingC_tick);
MOVER(TickingD, .tick = TickingD_tick);
MOVER(MovingA, .move = MovingA_move);
MOVER(MovingB, .move = MovingB_move);
MOVER(MovingC, .move = MovingC_move);
MOVER(MovingD, .move = MovingD_move);

HR_STRUCT(Field);
HR_OBJECT(Field, .groups = HR_GROUPS({.name = "objects"}), .common = HR_SCHEMA(Checksum),
          .ignore_missing = true);

typedef struct crowd {
    bench_job job;
    const hr_type *types[4];
} crowd;

static void populate(void *user, hr_context *ctx) {
    crowd *wanted = user;
    for (size_t i = 0; i < wanted->job.size; i++) {
        body_input body = draw_body(&wanted->job.seed);
        hr_spawn_type(ctx, "objects", wanted->types[body.type],
                      hr_message(Motion, {body.x, body.y}, {body.speed_x, body.speed_y}));
    }
}

static void *start(crowd wanted) {
    scenario *running = scenario_start(HR_TYPE(Field), &wanted.job, false);
    if (running) hr_world_call(running->world, hr_world_root(running->world), populate, &wanted);
    return running;
}

static void *start_plain(const bench_job *job) {
    return start((crowd){
        *job, {HR_TYPE(TickingA), HR_TYPE(TickingA), HR_TYPE(TickingA), HR_TYPE(TickingA)}});
}

static void *start_mixed(const bench_job *job) {
    return start(
        (crowd){*job, {HR_TYPE(MovingA), HR_TYPE(MovingB), HR_TYPE(MovingC), HR_TYPE(MovingD)}});
}

static void *start_ordered(const bench_job *job) {
    return start((crowd){
        *job, {HR_TYPE(TickingA), HR_TYPE(TickingB), HR_TYPE(TickingC), HR_TYPE(TickingD)}});
}

static size_t run(void *state) {
    const scenario *running = state;
    scenario_tick(running, OPERATIONS_IN_A_ROUND / running->size);
    return OPERATIONS_IN_A_ROUND;
}

#define TICK_WORKLOAD(id, title)                                                               \
    BENCH_WORKLOAD(id, .name = (title), .sizes = {1000, 100000}, .peers = {"EnTT view"});      \
    BENCH_SIDE(id, .workload = (title), .name = BENCH_HERALD, .start = start_##id, .run = run, \
               .checksum = scenario_checksum, .stop = scenario_stop)

TICK_WORKLOAD(plain, "tick");
TICK_WORKLOAD(mixed, "tick-mixed");
TICK_WORKLOAD(ordered, "tick-ordered");
