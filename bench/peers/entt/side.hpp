#pragma once

#include "model_inputs.h"

/// Registers a class with a constructor from the job, `run()` and `checksum()`.
#define ENTT_SIDE(id, title, peer, Class)                                                \
    BENCH_SIDE(                                                                          \
        id, .workload = (title), .name = (peer),                                         \
        .start = [](const bench_job *job) -> void * { return new Class(*job); },         \
        .run = [](void *state) { return static_cast<Class *>(state)->run(); },           \
        .checksum = [](void *state) { return static_cast<Class *>(state)->checksum(); }, \
        .stop = [](void *state) { delete static_cast<Class *>(state); })
