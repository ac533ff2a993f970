// In each tick, as many messages as there are objects, each of a random type to a random object.
// The handlers take no context (messages), or take one and so must run in list order
// (messages-ordered).
#include "model_inputs.h"
#include "scenario.h"

HR_STRUCT(Wound, (int, amount));
HR_STRUCT(Charge, (int, amount));
HR_STRUCT(Stun, (int, amount));

// The arguments after `factor` go between a handler's `self` and its message.
#define UNIT(T, factor, ...)                                                                  \
    HR_STRUCT(T, (int, health), (int, mana), (int, stun));                                    \
    static void T##_wound(struct T *self, __VA_ARGS__ Wound *wound) {                         \
        self->health -= wound->amount * (factor);                                             \
    }                                                                                         \
    static void T##_charge(struct T *self, __VA_ARGS__ Charge *charge) {                      \
        self->mana += charge->amount * (factor);                                              \
    }                                                                                         \
    static void T##_stun(struct T *self, __VA_ARGS__ Stun *stun) {                            \
        self->stun += stun->amount + (factor);                                                \
    }                                                                                         \
    static void T##_report(struct T *self, hr_context *ctx, HR_UNUSED const Report *report) { \
        hr_common(ctx, Checksum)->sum += hash_stats(self->health, self->mana, self->stun);    \
    }                                                                                         \
    HR_HANDLERS(T, (Wound, T##_wound), (Charge, T##_charge), (Stun, T##_stun),                \
                (Report, T##_report));                                                        \
    HR_OBJECT(T, .on = T##_on)

UNIT(Knight, 1, const);
UNIT(Archer, 2, const);
UNIT(Wizard, 3, const);
UNIT(OrderedKnight, 1, HR_UNUSED hr_context *ctx, const);
UNIT(OrderedArcher, 2, HR_UNUSED hr_context *ctx, const);
UNIT(OrderedWizard, 3, HR_UNUSED hr_context *ctx, const);

HR_STRUCT(Order, (hr_handle, to), (uint32_t, type), (int, amount));
HR_ARRAY(Orders, Order);
HR_ARRAY(Units, hr_handle);
HR_STRUCT(General, (Orders, orders), (int, next), (int, size));

static void recruit(General *self, hr_context *ctx, const Job *job, const hr_type *const *types) {
    uint64_t seed = job->seed;
    Units units = {0};
    for (int i = 0; i < job->size; i++)
        Units_push(
            ctx, &units,
            hr_spawn_type(ctx, "objects", types[bench_random_below(&seed, 3)], (hr_message){0}));
    for (int i = 0; i < OPERATIONS_IN_A_ROUND; i++) {
        message_input input = draw_message(&seed, (size_t)job->size);
        Orders_push(ctx, &self->orders,
                    (Order){Units_get(ctx, units, (int)input.receiver), input.type, input.amount});
    }
    self->size = job->size;
}

static void general_job(General *self, hr_context *ctx, const Job *job) {
    const hr_type *plain[] = {HR_TYPE(Knight), HR_TYPE(Archer), HR_TYPE(Wizard)};
    const hr_type *ordered[] = {HR_TYPE(OrderedKnight), HR_TYPE(OrderedArcher),
                                HR_TYPE(OrderedWizard)};
    recruit(self, ctx, job, job->ordered ? ordered : plain);
}

static void general_distribute(General *self, hr_context *ctx) {
    const Order *order = Orders_items(ctx, self->orders) + self->next;
    for (const Order *end = order + self->size; order < end; order++) {
        if (order->type == 0)
            hr_send(ctx, order->to, Wound, .amount = order->amount);
        else if (order->type == 1)
            hr_send(ctx, order->to, Charge, .amount = order->amount);
        else
            hr_send(ctx, order->to, Stun, .amount = order->amount);
    }
    self->next = (self->next + self->size) % OPERATIONS_IN_A_ROUND;
}

HR_HANDLERS(General, (Job, general_job));
HR_OBJECT(General, .distribute = general_distribute, .on = General_on,
          .groups = HR_GROUPS({.name = "objects"}), .common = HR_SCHEMA(Checksum));

static void *start_plain(const bench_job *job) {
    return scenario_start(HR_TYPE(General), job, false);
}

static void *start_ordered(const bench_job *job) {
    return scenario_start(HR_TYPE(General), job, true);
}

static size_t run(void *state) {
    const scenario *running = state;
    scenario_tick(running, OPERATIONS_IN_A_ROUND / running->size);
    return OPERATIONS_IN_A_ROUND;
}

#define MESSAGES_WORKLOAD(id, title)                                                           \
    BENCH_WORKLOAD(id, .name = (title), .sizes = {1000, 100000}, .peers = {"EnTT dispatcher"}, \
                   .rounds = 10);                                                              \
    BENCH_SIDE(id, .workload = (title), .name = BENCH_HERALD, .start = start_##id, .run = run, \
               .checksum = scenario_checksum, .stop = scenario_stop)

MESSAGES_WORKLOAD(plain, "messages");
MESSAGES_WORKLOAD(ordered, "messages-ordered");
