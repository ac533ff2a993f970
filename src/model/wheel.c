#include "model/wheel.h"

/// A larger bucket gives its memory back, so that all of them do not grow to the size of a burst.
enum { LARGEST_KEPT = 256 };

static void empty(hr_heap *heap, hr_wheel_bucket *bucket) {
    bucket->count = 0;
    if (bucket->capacity <= LARGEST_KEPT) return;
    hr_heap_vector_release(heap, bucket);
    *bucket = (hr_wheel_bucket){0};
}

/// Moves down what waited for the digits that have just been reached.
static void cascade(hr_wheel *wheel, hr_heap *heap) {
    for (unsigned level = 1; level < HR_WHEEL_LEVELS; level++) {
        unsigned shift = level * HR_WHEEL_BITS;
        if (wheel->now % (1u << shift)) return;
        hr_wheel_bucket *bucket =
            &wheel->buckets[level * HR_WHEEL_WIDTH + (wheel->now >> shift) % HR_WHEEL_WIDTH];
        for (uint32_t i = 0; i < bucket->count; i++) hr_wheel_file(wheel, heap, bucket->items[i]);
        empty(heap, bucket);
    }
}

static int by_order(const void *first, const void *second) {
    uint64_t a = ((const hr_wheel_entry *)first)->order;
    uint64_t b = ((const hr_wheel_entry *)second)->order;
    return (a > b) - (a < b);
}

void hr_wheel_sort(hr_wheel_entry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, by_order);
}

hr_wheel_bucket *hr_wheel_advance(hr_wheel *wheel, hr_heap *heap) {
    wheel->now++;
    if (!wheel->count) return NULL;
    cascade(wheel, heap);
    hr_wheel_bucket *bucket = &wheel->buckets[wheel->now % HR_WHEEL_WIDTH];
    return bucket->count ? bucket : NULL;
}

void hr_wheel_finish(hr_wheel *wheel, hr_heap *heap, hr_wheel_bucket *bucket) {
    wheel->count -= bucket->count;
    empty(heap, bucket);
}

void hr_wheel_clear(hr_wheel *wheel, hr_heap *heap) {
    for (int i = 0; wheel->buckets && i < HR_WHEEL_LEVELS * HR_WHEEL_WIDTH; i++)
        empty(heap, &wheel->buckets[i]);
    wheel->count = 0;
}
