// Workloads for harness_test.c. Herald's checksum is the seed.
#include "bench.h"

static uint64_t seed;

static void *start(const bench_job *job) {
    seed = job->seed;
    return &seed;
}

static size_t run(HR_UNUSED void *state) {
    return 1;
}

static uint64_t checksum(void *state) {
    return *(uint64_t *)state;
}

static void stop(HR_UNUSED void *state) {}

BENCH_WORKLOAD(trial, .name = "trial", .sizes = {10, 20}, .peers = {"unbuilt", "absent", "one"});
BENCH_SIDE(ours, .workload = "trial", .name = BENCH_HERALD, .start = start, .run = run,
           .checksum = checksum, .stop = stop);
BENCH_SIDE(absent, .workload = "trial", .name = "absent", .command = {"/absent/program"});
// Its time is the size, and its checksum always 1.
BENCH_SIDE(one, .workload = "trial", .name = "one", .command = {"sh", "-c", "echo $0 1"});
