/// The trace: each delivery as one line of JSON.
#ifndef HERALD_RUN_TRACE_H
#define HERALD_RUN_TRACE_H

#include <herald/world.h>

void hr_trace_write(FILE *out, const hr_context *ctx, const hr_delivery *delivery);

#endif
