/// Counts Herald's calls of the allocator, but not the GL driver's. Include it in one file of a
/// program that is linked with `--wrap=calloc,--wrap=realloc`.
#ifndef HERALD_TESTS_ALLOCATIONS_H
#define HERALD_TESTS_ALLOCATIONS_H

#include <stddef.h>

static int allocations;

void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    allocations++;
    return __real_realloc(memory, size);
}

#endif
