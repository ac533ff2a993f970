/// Standard C has no stream into memory, so the host supplies this one.
#ifndef HERALD_RUN_MEMORY_STREAM_H
#define HERALD_RUN_MEMORY_STREAM_H

#include <stdio.h>

/// Flushing or closing it sets `text`, which is to be freed, and `size`. It never fails, and cannot
/// seek or tell.
FILE *hr_memory_stream_open(char **text, size_t *size);
/// The same, but once `size` has passed `limit` each write fails, so a writer can stop early.
FILE *hr_memory_stream_open_within(char **text, size_t *size, size_t limit);

#endif
