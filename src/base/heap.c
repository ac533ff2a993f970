#include "base/heap.h"

#include <stdbool.h>
#include <string.h>

enum { SMALLEST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20 };

// To the sanitiser a chunk is one block. For the fuzzers, each block has a gap after it, which may
// not be touched, and nor may a block that has been released.
#ifdef HERALD_FUZZ
#include <sanitizer/asan_interface.h>
enum { GAP = 64 };
#define forbid __asan_poison_memory_region
#define allow __asan_unpoison_memory_region
__attribute__((no_sanitize("address", "undefined", "coverage"))) static void
copy_chunk(volatile void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size / 8; i++)
        ((volatile uint64_t *)to)[i] = ((const uint64_t *)from)[i];
}
#else
enum { GAP = 0 };
#define forbid(memory, size) ((void)(memory), (void)(size))
#define allow forbid
#define copy_chunk memcpy
#endif

/// Sizes go up by 16 bytes at first, and then in 16 steps for each doubling.
static unsigned class_of(size_t *size) {
    unsigned long long units = *size ? (*size - 1) / 16 : 0;
    unsigned shift = units < 32 ? 0 : 59 - (unsigned)__builtin_clzll(units);
    *size = (size_t)((units >> shift) + 1) << shift << 4;
    return shift * 16 + (unsigned)(units >> shift);
}

static bool has_room(const hr_heap *heap, size_t chunk, size_t size) {
    return chunk < heap->chunks.count &&
           heap->chunks.items[chunk].size - heap->chunks.items[chunk].used >= size;
}

static hr_heap_chunk *chunk_with_room(hr_heap *heap, size_t size) {
    if (!has_room(heap, heap->current, size)) {
        heap->current = 0;
        while (heap->current < heap->chunks.count && !has_room(heap, heap->current, size))
            heap->current++;
    }
    if (heap->current == heap->chunks.count) {
        size_t wanted = hr_heap_size(heap) / 32;
        if (wanted < SMALLEST_CHUNK) wanted = SMALLEST_CHUNK;
        if (wanted > LARGEST_CHUNK) wanted = LARGEST_CHUNK;
        // A large block gets a chunk of its own, since it would leave much of a shared one unused.
        if (size > wanted / 16 && size > SMALLEST_CHUNK / 4) wanted = size;
        *hr_vector_add(&heap->chunks) = (hr_heap_chunk){hr_realloc(NULL, wanted), wanted, 0};
    }
    return &heap->chunks.items[heap->current];
}

void *hr_heap_alloc(hr_heap *heap, size_t size) {
    size_t asked = size;
    size += GAP;
    void **free_list = &heap->free_blocks[class_of(&size)];
    char *block = *free_list;
    if (block) {
        allow(block, size);
        memcpy(free_list, block, sizeof(void *));
    } else {
        hr_heap_chunk *chunk = chunk_with_room(heap, size);
        block = chunk->memory + chunk->used;
        chunk->used += size;
        allow(block, size);
    }
    memset(block, 0, size);
    forbid(block + asked, size - asked);
    return block;
}

void hr_heap_release(hr_heap *heap, void *block, size_t size) {
    if (!block) return;
    size += GAP;
    void **free_list = &heap->free_blocks[class_of(&size)];
    allow(block, size);
    memcpy(block, free_list, sizeof(void *));
    forbid(block, size);
    *free_list = block;
}

void *hr_heap_grow(hr_heap *heap, void *block, size_t size, size_t new_size) {
    void *grown = hr_heap_alloc(heap, new_size);
    if (block) memcpy(grown, block, size);
    hr_heap_release(heap, block, size);
    return grown;
}

void *hr_heap_vector_grow(hr_heap *heap, void *items, uint32_t *capacity, size_t wanted,
                          size_t item_size) {
    size_t size = *capacity * item_size;
    if (!*capacity) *capacity = 2;
    while (*capacity < wanted) *capacity *= 2;
    // Tables that reach this limit leave index 0 unused, and would double again for their last
    // item.
    if (*capacity == 1 << 24) ++*capacity;
    return hr_heap_grow(heap, items, size, *capacity * item_size);
}

size_t hr_heap_size(const hr_heap *heap) {
    size_t size = 0;
    for (size_t i = 0; i < heap->chunks.count; i++) size += heap->chunks.items[i].size;
    return size;
}

void hr_heap_free(hr_heap *heap) {
    for (size_t i = 0; i < heap->chunks.count; i++) free(heap->chunks.items[i].memory);
    free(heap->chunks.items);
}

void hr_heap_save(const hr_heap *heap, hr_heap_image *image) {
    memcpy(image->free_blocks, heap->free_blocks, sizeof image->free_blocks);
    while (image->chunks.count > heap->chunks.count)
        free(image->chunks.items[--image->chunks.count].memory);
    image->size = hr_heap_size(heap);
    for (size_t i = 0; i < heap->chunks.count; i++) {
        if (i == image->chunks.count) *hr_vector_add(&image->chunks) = (hr_heap_chunk){0};
        const hr_heap_chunk *chunk = &heap->chunks.items[i];
        hr_heap_chunk *copy = &image->chunks.items[i];
        if (!copy->memory || copy->size != chunk->size)
            copy->memory = hr_realloc(copy->memory, chunk->size);
        copy->size = chunk->size;
        copy->used = chunk->used;
        copy_chunk(copy->memory, chunk->memory, chunk->used);
    }
}

void hr_heap_restore(hr_heap *heap, const hr_heap_image *image) {
    memcpy(heap->free_blocks, image->free_blocks, sizeof heap->free_blocks);
    for (size_t i = 0; i < heap->chunks.count; i++) {
        hr_heap_chunk *chunk = &heap->chunks.items[i];
        chunk->used = i < image->chunks.count ? image->chunks.items[i].used : 0;
        allow(chunk->memory, chunk->size);
        if (chunk->used) memcpy(chunk->memory, image->chunks.items[i].memory, chunk->used);
    }
}

void hr_heap_image_free(hr_heap_image *image) {
    for (size_t i = 0; i < image->chunks.count; i++) free(image->chunks.items[i].memory);
    free(image->chunks.items);
}
