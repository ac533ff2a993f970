#include "assets/map/arena.h"

#include <string.h>

enum { BLOCK_SIZE = 32 << 10, ALIGNMENT = 8 };

void *hr_arena_take(hr_arena *arena, size_t size) {
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > BLOCK_SIZE / 8) return *hr_vector_add(&arena->blocks) = hr_alloc(size);
    if (size > arena->room) {
        arena->next = *hr_vector_add(&arena->blocks) = hr_alloc(BLOCK_SIZE);
        arena->room = BLOCK_SIZE;
    }
    arena->next += size;
    arena->room -= size;
    return arena->next - size;
}

char *hr_arena_copy(hr_arena *arena, const char *text, size_t length) {
    char *copy = hr_arena_take(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *hr_arena_text(hr_arena *arena, const char *text) {
    return hr_arena_copy(arena, text, strlen(text));
}

void hr_arena_release(hr_arena *arena) {
    for (size_t i = 0; i < arena->blocks.count; i++) free(arena->blocks.items[i]);
    free(arena->blocks.items);
    *arena = (hr_arena){0};
}
