/// A crowd of 16 x 16 sprites, each of which moves by its own velocity in every frame. They start
/// on the screen, and all numbers are quarters of a pixel, so the sides agree exactly.
#ifndef HERALD_BENCH_CROWD_H
#define HERALD_BENCH_CROWD_H

#include "bench.h"

#include <herald/game.h>

enum { CROWD_SPRITE_SIDE = 16, CROWD_FRAMES_IN_A_ROUND = 3 };

/// `at` is the top left corner, and `velocity` is in pixels a frame.
HR_EXTERN_STRUCT(Walker, (hr_vec2, at), (hr_vec2, velocity));
/// A scene, which is its own init message.
HR_EXTERN_STRUCT(Crowd, (int, size), (int, seed));
HR_DECLARE(Crowd);

extern hr_game crowd;

/// peers/love/crowd/main.lua has the same.
HR_INLINE Walker crowd_walker(size_t index, int seed) {
    size_t n = index + (size_t)seed;
    return (Walker){{(float)(n * 31 % 1201 + 32), (float)(n * 17 % 641 + 32)},
                    {(float)(n % 7) / 4 - 0.75f, (float)(n % 5) / 4 - 0.5f}};
}

/// A side's checksum is the sum of these over the last frame.
HR_INLINE uint64_t crowd_hash(float x, float y) {
    return (uint64_t)(4 * x + 12 * y);
}

extern const bench_side crowd_in_herald, crowd_in_sdl;

#endif
