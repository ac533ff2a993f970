// A counting sort into a grid with about a cell for each body, whose cells are taken along the
// curve. A crowded cell is sorted again, in a grid laid over its own bodies, so clusters and
// far-flung bodies cost an extra pass and no more. Long, thin bodies are sorted apart from the
// rest, in cells of their own shape.
#include "kit/collision/curve.h"

enum { CROWD = 16, MOST_BITS = 8 };
/// Each shape is 64 times as wide, for its height, as the one before.
enum { SHAPES = 9, SQUARE = SHAPES / 2, SHAPE_BITS = 6 };

typedef struct cell {
    uint8_t x, y;
} cell;

typedef struct sorter {
    const hr_context *ctx;
    const hr_collider *colliders;
    /// The first 4^n cells fill a square of 2^n, so one curve serves every grid.
    const cell *curve;
    /// Multiplies y, so that cells have the shape of the bodies.
    float aspect;
} sorter;

/// A grid's side is 2 to this power.
static int bits_for(uint32_t count) {
    int bits = 2;
    while (bits < MOST_BITS && 2u << 2 * bits < count) bits++;
    return bits;
}

/// Each doubling adds three copies of the curve so far. It ends on the x axis and the y axis by
/// turns.
static cell *make_curve(const hr_context *ctx, int bits) {
    cell *curve = hr_scratch(ctx, NULL, sizeof(cell) << 2 * bits);
    curve[0] = (cell){0, 0};
    for (int level = 0; level < bits; level++) {
        int side = 1 << level, length = side * side;
        int x = level % 2 ? side : 0, y = side - x;
        for (int i = 0; i < length; i++) {
            cell c = curve[i];
            curve[length + i] = (cell){(uint8_t)(c.y + y), (uint8_t)(c.x + x)};
            curve[2 * length + i] = (cell){(uint8_t)(c.y + side), (uint8_t)(c.x + side)};
            curve[3 * length + i] =
                (cell){(uint8_t)(x + side - 1 - c.x), (uint8_t)(y + side - 1 - c.y)};
        }
    }
    return curve;
}

static int exponent_of(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (int)(bits >> 23 & 0xff);
}

HR_INLINE int shape_of(const hr_body *body) {
    hr_rect box = hr_body_bounds(*body);
    int steps = exponent_of(box.width) - exponent_of(box.height) + SHAPES * SHAPE_BITS / 2;
    return steps < 0 ? 0 : steps < SHAPES * SHAPE_BITS ? steps / SHAPE_BITS : SHAPES - 1;
}

static hr_bounds bounds_of_centers(const sorter *job, const uint32_t *order, uint32_t count) {
    hr_bounds all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        hr_vec2 at = job->colliders[order[i]].body.at;
        all = (hr_bounds){hr_min(all.left, at.x), hr_min(all.top, at.y), hr_max(all.right, at.x),
                          hr_max(all.bottom, at.y)};
    }
    return all;
}

/// Turns each cell's count into the place of its first body. True if any is crowded.
static bool count_along_curve(const sorter *job, uint32_t *cells, int bits) {
    uint32_t place = 0, most = 0;
    for (size_t i = 0; i < (size_t)1 << 2 * bits; i++) {
        uint32_t *in_cell = &cells[job->curve[i].y << bits | job->curve[i].x], count = *in_cell;
        *in_cell = place;
        place += count;
        most = count > most ? count : most;
    }
    return most > CROWD;
}

static void sort(const sorter *job, uint32_t *order, uint32_t count) {
    hr_bounds all = bounds_of_centers(job, order, count);
    float extent = hr_max(all.right - all.left, (all.bottom - all.top) * job->aspect);
    if (extent < 1e-20f) return;
    int bits = bits_for(count);
    size_t cell_count = (size_t)1 << 2 * bits;
    float scale_x = ((float)(1 << bits) - 0.01f) / extent, scale_y = scale_x * job->aspect;

    uint32_t *cells = hr_scratch(job->ctx, NULL, (cell_count + 2 * (size_t)count) * sizeof *cells);
    uint32_t *homes = cells + cell_count, *unsorted = homes + count;
    memset(cells, 0, cell_count * sizeof *cells);
    memcpy(unsorted, order, count * sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        hr_vec2 at = job->colliders[order[i]].body.at;
        int x = (int)((at.x - all.left) * scale_x), y = (int)((at.y - all.top) * scale_y);
        homes[i] = (uint32_t)(y << bits | x);
        cells[homes[i]]++;
    }
    bool crowded = count_along_curve(job, cells, bits);
    for (uint32_t i = 0; i < count; i++) order[cells[homes[i]]++] = unsorted[i];

    for (uint32_t i = 0, start = 0; crowded && i < cell_count; i++) {
        uint32_t end = cells[job->curve[i].y << bits | job->curve[i].x];
        if (end - start > CROWD) sort(job, order + start, end - start);
        start = end;
    }
    hr_scratch_release(job->ctx, cells);
}

uint32_t *hr_curve_order(const hr_context *ctx, hr_gathered all) {
    uint32_t *order = hr_scratch(ctx, NULL, all.count * sizeof *order), placed = 0;
    cell *curve = make_curve(ctx, bits_for(all.count));
    // Bit `n` says that there are bodies of shape `n`. Most are square, so those go first.
    uint32_t waiting = 1u << SQUARE, done = 0;
    while (waiting & ~done) {
        int shape = __builtin_ctz(waiting & ~done);
        uint32_t start = placed;
        for (uint32_t i = 0; i < all.count; i++) {
            int own = shape_of(&all.colliders[i].body);
            waiting |= 1u << own;
            if (own == shape) order[placed++] = i;
        }
        sorter job = {ctx, all.colliders, curve, ldexpf(1, (shape - SQUARE) * SHAPE_BITS)};
        if (placed - start > CROWD) sort(&job, order + start, placed - start);
        done |= 1u << shape;
    }
    hr_scratch_release(ctx, curve);
    return order;
}
