/// Memory that is not game state. Running out of it ends the process with a message.
#ifndef HERALD_BASE_MEMORY_H
#define HERALD_BASE_MEMORY_H

#include <herald/macros.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

/// Zeroed. Release it with `free`.
__attribute__((returns_nonnull)) void *hr_alloc(size_t size);
__attribute__((returns_nonnull)) void *hr_realloc(void *memory, size_t size);
__attribute__((returns_nonnull)) char *hr_copy_text(const char *text);
/// Formats as `vprintf` does, into text of any length.
__attribute__((returns_nonnull)) char *hr_alloc_text(const char *format, va_list arguments);

/// For a library that has run out, which must not pass for a fault of the file that it was reading.
/// Any thread may call it.
HR_NORETURN void hr_out_of_memory(void);

/// A growing array. Zero is empty; release it with `free(vector.items)`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type.
#define HR_VECTOR(T)            \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers.
#define hr_vector_reserve(vector, wanted)                                                        \
    ((wanted) > (vector)->capacity                                                               \
         ? (void)((vector)->items = hr_vector_grow((vector)->items, &(vector)->capacity, wanted, \
                                                   sizeof *(vector)->items))                     \
         : (void)0)
// NOLINTEND(bugprone-sizeof-expression)

/// Appends an item that is not initialised, and gives its address.
#define hr_vector_add(vector) \
    (hr_vector_reserve(vector, (vector)->count + 1), &(vector)->items[(vector)->count++])

__attribute__((returns_nonnull)) void *hr_vector_grow(void *items, size_t *capacity, size_t wanted,
                                                      size_t item_size);

#endif
