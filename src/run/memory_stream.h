/// Standard C has no stream into memory, so the host supplies this one.
#ifndef HERALD_RUN_MEMORY_STREAM_H
#define HERALD_RUN_MEMORY_STREAM_H

#include <stdio.h>

/// Closing it sets `text`, which is to be freed, and `size`.
FILE *hr_memory_stream_open(char **text, size_t *size);

#endif
