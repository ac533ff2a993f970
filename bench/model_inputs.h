/// The random inputs of the model's workloads, which Herald and its peers draw alike.
#ifndef HERALD_BENCH_MODEL_INPUTS_H
#define HERALD_BENCH_MODEL_INPUTS_H

#include "bench.h"

/// Enough in each round that no branch predictor learns them.
enum { OPERATIONS_IN_A_ROUND = 400000 };

typedef struct body_input {
    float x, y, speed_x, speed_y;
    /// Which of four types it is, where they are mixed.
    uint32_t type;
} body_input;

HR_INLINE body_input draw_body(uint64_t *seed) {
    body_input body;
    body.x = bench_random_float(seed, 0, 1000);
    body.y = bench_random_float(seed, 0, 1000);
    body.speed_x = bench_random_float(seed, -50, 50);
    body.speed_y = bench_random_float(seed, -50, 50);
    body.type = bench_random_below(seed, 4);
    return body;
}

typedef struct message_input {
    uint32_t receiver, type;
    int amount;
} message_input;

HR_INLINE message_input draw_message(uint64_t *seed, size_t receivers) {
    message_input message;
    message.receiver = bench_random_below(seed, receivers);
    message.type = bench_random_below(seed, 3);
    message.amount = (int)bench_random_below(seed, 10);
    return message;
}

HR_INLINE uint64_t hash_stats(int health, int mana, int stun) {
    return bench_hash(bench_hash(bench_hash((uint64_t)health) + (uint64_t)mana) + (uint64_t)stun);
}

/// A tenth of the objects are replaced in each tick.
HR_INLINE size_t churn_in_a_tick(size_t objects) {
    return objects / 10;
}

#endif
