/// The scene of `sprites`, `sprites-mixed` and `frame`: gems at random whole pixels, which all
/// shift a little with each frame.
#ifndef HERALD_BENCH_SPRITE_INPUTS_H
#define HERALD_BENCH_SPRITE_INPUTS_H

#include "screen.h"

enum { SPRITE_SIDE = 16, SPRITE_IMAGES = 8 };

typedef struct sprite_scene {
    /// Top left corners, to be freed.
    hr_vec2 *corners;
    size_t count;
    /// Sprite `i` shows image `i & image_mask`.
    size_t image_mask;
    bool rasterise;
    int frame;
} sprite_scene;

HR_INLINE sprite_scene sprite_scene_make(const bench_job *job, size_t images, bool rasterise) {
    sprite_scene scene = {hr_alloc(job->size * sizeof(hr_vec2)), job->size, images - 1, rasterise,
                          0};
    uint64_t seed = job->seed;
    for (size_t i = 0; i < job->size; i++) {
        scene.corners[i].x = (float)bench_random_below(&seed, BENCH_WIDTH - 2 * SPRITE_SIDE);
        scene.corners[i].y = (float)bench_random_below(&seed, BENCH_HEIGHT - SPRITE_SIDE);
    }
    return scene;
}

/// A round that only submits is many frames, and waits for the driver's thread once, at its end.
HR_INLINE size_t sprite_scene_frames(const sprite_scene *scene) {
    return scene->rasterise ? 1 : 1 + 40000 / scene->count;
}

/// Starts the next frame, and gives how far right it is.
HR_INLINE float sprite_scene_advance(sprite_scene *scene) {
    return (float)(++scene->frame % SPRITE_SIDE);
}

/// With no pixels to compare, the checksum is the sum of these over what was last submitted.
HR_INLINE uint64_t sprite_hash(float x, float y, size_t image) {
    return bench_hash(bench_hash_floats(x, y) + image);
}

#endif
