/// Timing one side of a workload once.
#ifndef HERALD_BENCH_SAMPLE_H
#define HERALD_BENCH_SAMPLE_H

#include "bench.h"

#include <stdbool.h>

typedef struct bench_sample {
    /// For one operation, in the fastest round.
    double nanoseconds;
    uint64_t checksum;
} bench_sample;

double bench_seconds(void);

/// False if the side cannot run here.
bool bench_take_sample(const bench_side *side, const bench_job *job, bench_sample *sample);

/// Waits for a child process, and says whether it exited with 0.
bool bench_succeeded(int process);

#endif
