/// A timing wheel: a queue by tick in which adding and taking cost the same however many wait.
///
/// A tick is read as digits of six bits. An entry waits at the level of the highest digit in which
/// its tick differs from now, and moves down when that digit is reached. So entries for one tick
/// always share a bucket, and keep their order. Ticks wrap round at 32 bits.
#ifndef HERALD_MODEL_WHEEL_H
#define HERALD_MODEL_WHEEL_H

#include "base/heap.h"

#include <stdbool.h>

enum { HR_WHEEL_BITS = 6, HR_WHEEL_WIDTH = 1 << HR_WHEEL_BITS, HR_WHEEL_LEVELS = 6 };

typedef struct hr_wheel_entry {
    uint32_t tick, index;
    uint64_t order;
} hr_wheel_entry;

typedef HR_HEAP_VECTOR(hr_wheel_entry) hr_wheel_bucket;

/// Zero is an empty wheel.
typedef struct hr_wheel {
    /// Null until the first entry.
    hr_wheel_bucket *buckets;
    uint32_t now;
    size_t count;
} hr_wheel;

HR_INLINE void hr_wheel_file(hr_wheel *wheel, hr_heap *heap, hr_wheel_entry entry) {
    unsigned level = (31u - (unsigned)__builtin_clz((entry.tick ^ wheel->now) | 1)) / HR_WHEEL_BITS;
    unsigned digit = (entry.tick >> level * HR_WHEEL_BITS) % HR_WHEEL_WIDTH;
    hr_wheel_bucket *bucket = &wheel->buckets[level * HR_WHEEL_WIDTH + digit];
    *hr_heap_vector_add(heap, bucket) = entry;
}

/// The entry's tick must be after now, by less than 2^31.
HR_INLINE void hr_wheel_add(hr_wheel *wheel, hr_heap *heap, hr_wheel_entry entry) {
    if (!wheel->buckets)
        wheel->buckets =
            hr_heap_alloc(heap, sizeof(hr_wheel_bucket) * HR_WHEEL_LEVELS * HR_WHEEL_WIDTH);
    hr_wheel_file(wheel, heap, entry);
    wheel->count++;
}

/// Moves on one tick, and returns its entries as they were added, or null if it has none. Adding
/// leaves them where they are. The caller then gives the bucket to `hr_wheel_finish`.
hr_wheel_bucket *hr_wheel_advance(hr_wheel *wheel, hr_heap *heap);
/// By `order`.
void hr_wheel_sort(hr_wheel_entry *entries, size_t count);
void hr_wheel_finish(hr_wheel *wheel, hr_heap *heap, hr_wheel_bucket *bucket);
void hr_wheel_clear(hr_wheel *wheel, hr_heap *heap);

#endif
