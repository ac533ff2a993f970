/// `timers`: `size` alarms each have one timer pending, with a delay of up to ten seconds. An alarm
/// starts another when its timer fires, and each tick some are cancelled and started again, about
/// as many as fire. Timers due together fire in the order started.
#ifndef HERALD_BENCH_TIMERS_H
#define HERALD_BENCH_TIMERS_H

#include "bench.h"

enum { TIMERS_INPUTS = 1 << 20, TIMERS_LONGEST_DELAY = 600 };

/// The inputs are delays in ticks, and alarms to cancel. Each list is used round and round.
HR_INLINE void timers_draw_inputs(const bench_job *job, uint32_t *delays, uint32_t *victims) {
    uint64_t seed = job->seed;
    for (int i = 0; i < TIMERS_INPUTS; i++) {
        delays[i] = 1 + bench_random_below(&seed, TIMERS_LONGEST_DELAY);
        victims[i] = bench_random_below(&seed, job->size);
    }
}

HR_INLINE uint32_t timers_cancels_in_a_tick(size_t size) {
    return (uint32_t)(size / TIMERS_LONGEST_DELAY + 1);
}

/// A multiple of 64, so that every round pays for the wheel's moves between levels.
HR_INLINE int timers_ticks_in_a_round(size_t size) {
    return 64 * (int)(64000 / size + 1);
}

/// Depends on the order of firing.
HR_INLINE uint64_t timers_note_firing(uint64_t checksum, uint32_t alarm) {
    return checksum * 31 + alarm;
}

#endif
