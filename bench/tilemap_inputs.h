/// The scene of `tilemap`: four layers of random tiles, each sparser than the one below, drawn at
/// twice their size through a view that drifts over the whole map.
#ifndef HERALD_BENCH_TILEMAP_INPUTS_H
#define HERALD_BENCH_TILEMAP_INPUTS_H

#include "screen.h"

/// The tiles are the first of the gallery's sheet, in one row.
enum { TILE_SIDE = 16, TILE_KINDS = 4, TILE_ZOOM = 2, TILE_LAYERS = 4, TILE_SCREENS = 100 };

/// Layer by layer, in rows; 0 is no tile. To be freed.
HR_INLINE uint8_t *tilemap_cells(const bench_job *job) {
    static const uint32_t percent_filled[TILE_LAYERS] = {100, 60, 30, 15};
    size_t area = job->size * job->size;
    uint8_t *cells = hr_alloc(area * TILE_LAYERS);
    uint64_t seed = job->seed;
    for (size_t layer = 0; layer < TILE_LAYERS; layer++) {
        for (size_t i = 0; i < area; i++) {
            uint32_t roll = bench_random_below(&seed, (size_t)100 * TILE_KINDS);
            if (roll / TILE_KINDS < percent_filled[layer])
                cells[layer * area + i] = (uint8_t)(1 + roll % TILE_KINDS);
        }
    }
    return cells;
}

/// The top left of the view in a frame, in pixels of the screen.
HR_INLINE hr_vec2 tilemap_scroll(size_t side, int frame) {
    int size = (int)side * TILE_SIDE * TILE_ZOOM;
    return hr_vec2(frame * 29 % (size - BENCH_WIDTH), frame * 23 % (size - BENCH_HEIGHT));
}

/// The checksum is the sum of these over the tiles that were last submitted, by their top left on
/// the screen. Those off it do not count.
HR_INLINE uint64_t tilemap_hash(float x, float y, int kind) {
    hr_rect tile = hr_rect(x, y, TILE_SIDE * TILE_ZOOM, TILE_SIDE * TILE_ZOOM);
    if (!hr_rect_overlaps(tile, hr_rect(0, 0, BENCH_WIDTH, BENCH_HEIGHT))) return 0;
    return bench_hash(bench_hash_floats(x + 0.0f, y + 0.0f) + (uint64_t)kind);
}

#endif
