#include "base/memory.h"

#include <stdint.h>
#include <string.h>

// Not `exit`, whose handlers would take libraries apart under the other threads. A recording and a
// trace are flushed as they go.
void hr_out_of_memory(void) {
    fflush(stdout);
    fputs("out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}

static void *allocated(void *memory, size_t size) {
    if (memory) return memory;
    fprintf(stderr, "could not get %zu bytes: ", size);
    hr_out_of_memory();
}

void *hr_alloc(size_t size) {
    return allocated(calloc(1, size ? size : 1), size);
}

void *hr_realloc(void *memory, size_t size) {
    return allocated(realloc(memory, size ? size : 1), size);
}

char *hr_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(hr_alloc(size), text, size);
}

void *hr_vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    // A quarter keeps the spare room of the largest tables small.
    size_t grown = *capacity + *capacity / 4 + 16;
    *capacity = grown > wanted ? grown : wanted;
    size_t size;
    if (__builtin_mul_overflow(*capacity, item_size, &size)) hr_out_of_memory();
    return hr_realloc(items, size);
}

char *hr_alloc_text(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = hr_alloc(length > 0 ? (size_t)length + 1 : 1);
    if (length > 0) vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}
