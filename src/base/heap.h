/// The memory that game state lives in. Its chunks never move and are never returned, so pointers
/// within it stay right when a copy of its bytes is put back: that is all a snapshot needs to do.
#ifndef HERALD_BASE_HEAP_H
#define HERALD_BASE_HEAP_H

#include "base/memory.h"

#include <stdint.h>

enum { HR_HEAP_CLASSES = 16 * 32 };

typedef struct hr_heap_chunk {
    char *memory;
    size_t size, used;
} hr_heap_chunk;

/// Zero is an empty heap.
typedef struct hr_heap {
    void *free_blocks[HR_HEAP_CLASSES];
    HR_VECTOR(hr_heap_chunk) chunks;
    size_t current;
} hr_heap;

/// Zeroed, and aligned to 16 bytes.
__attribute__((returns_nonnull)) void *hr_heap_alloc(hr_heap *heap, size_t size);
/// `size` is what was asked for. Null is ignored.
void hr_heap_release(hr_heap *heap, void *block, size_t size);
/// The added part is zeroed.
__attribute__((returns_nonnull)) void *hr_heap_grow(hr_heap *heap, void *block, size_t size,
                                                    size_t new_size);
size_t hr_heap_size(const hr_heap *heap);
void hr_heap_free(hr_heap *heap);

/// A growing array inside a heap. Zero is empty.
// NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type.
#define HR_HEAP_VECTOR(T)         \
    struct {                      \
        T *items;                 \
        uint32_t count, capacity; \
    }

// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers.
#define hr_heap_vector_reserve(heap, vector, wanted)                                        \
    ((wanted) > (vector)->capacity ? (void)((vector)->items = hr_heap_vector_grow(          \
                                                heap, (vector)->items, &(vector)->capacity, \
                                                wanted, sizeof *(vector)->items))           \
                                   : (void)0)
#define hr_heap_vector_add(heap, vector) \
    (hr_heap_vector_reserve(heap, vector, (vector)->count + 1), &(vector)->items[(vector)->count++])
#define hr_heap_vector_release(heap, vector) \
    hr_heap_release(heap, (vector)->items, (vector)->capacity * sizeof *(vector)->items)
// NOLINTEND(bugprone-sizeof-expression)

__attribute__((returns_nonnull)) void *hr_heap_vector_grow(hr_heap *heap, void *items,
                                                           uint32_t *capacity, size_t wanted,
                                                           size_t item_size);

/// A copy of a heap. Zero is a valid place to save one.
typedef struct hr_heap_image {
    void *free_blocks[HR_HEAP_CLASSES];
    /// One for each of the heap's. As single blocks, the many images of a history would all have to
    /// move when the heap grew, and leave holes that fit none of them.
    HR_VECTOR(hr_heap_chunk) chunks;
    size_t size;
} hr_heap_image;

void hr_heap_save(const hr_heap *heap, hr_heap_image *image);
/// The image must be of this heap.
void hr_heap_restore(hr_heap *heap, const hr_heap_image *image);
void hr_heap_image_free(hr_heap_image *image);

#endif
