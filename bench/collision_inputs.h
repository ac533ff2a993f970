/// The scene of `collision`: boxes of 0.5 to 1.5 metres, the scale that Box2D is tuned for, which
/// bounce around a square that they cover a fifth of. Each overlaps about one other.
#ifndef HERALD_BENCH_COLLISION_INPUTS_H
#define HERALD_BENCH_COLLISION_INPUTS_H

#include "bench.h"

#include <math.h>

/// Box2D's work comes in waves about six ticks apart, as boxes leave their enlarged bounds, so a
/// round is at least twelve ticks, and both sides run some before they are timed.
enum { BOXES_IN_A_ROUND = 600000, WARM_UP_TICKS = 12 };

typedef struct box_input {
    float x, y, width, height, speed_x, speed_y;
} box_input;

HR_INLINE float arena_side(size_t boxes) {
    return sqrtf(5 * (float)boxes);
}

HR_INLINE box_input draw_box(uint64_t *seed, float side) {
    box_input box;
    box.x = bench_random_float(seed, 0, side);
    box.y = bench_random_float(seed, 0, side);
    box.width = bench_random_float(seed, 0.5f, 1.5f);
    box.height = bench_random_float(seed, 0.5f, 1.5f);
    box.speed_x = bench_random_float(seed, -5, 5);
    box.speed_y = bench_random_float(seed, -5, 5);
    return box;
}

HR_INLINE void bounce(float *at, float *speed, float side, float dt) {
    *at += *speed * dt;
    if (*at < 0 || *at > side) *speed = -*speed;
}

/// `first` is the lower number.
HR_INLINE uint64_t hash_pair(uint32_t first, uint32_t second) {
    return bench_hash((uint64_t)first << 32 | second);
}

#endif
