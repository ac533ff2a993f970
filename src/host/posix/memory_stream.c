#define _XOPEN_SOURCE 700

#include "run/memory_stream.h"

#include "base/memory.h"

FILE *hr_memory_stream_open(char **text, size_t *size) {
    return hr_allocated(open_memstream(text, size), BUFSIZ);
}
