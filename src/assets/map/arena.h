/// Memory that is handed out in pieces and freed all at once.
#ifndef HERALD_ASSETS_MAP_ARENA_H
#define HERALD_ASSETS_MAP_ARENA_H

#include "base/memory.h"

/// Zero is an empty arena.
typedef struct hr_arena {
    HR_VECTOR(void *) blocks;
    char *next;
    size_t room;
} hr_arena;

/// Zeroed.
__attribute__((returns_nonnull)) void *hr_arena_take(hr_arena *arena, size_t size);
#define hr_arena_new(arena, T, count) ((T *)hr_arena_take(arena, sizeof(T) * (size_t)(count)))
/// A copy, with a zero byte after it.
char *hr_arena_copy(hr_arena *arena, const char *text, size_t length);
char *hr_arena_text(hr_arena *arena, const char *text);
void hr_arena_release(hr_arena *arena);

#endif
