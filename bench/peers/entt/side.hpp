#pragma once

#include "model_inputs.h"

template <typename Class> void prepare_side(void *state) {
    if constexpr (requires(Class & side) { side.prepare(); })
        static_cast<Class *>(state)->prepare();
}

/// Registers a class with a constructor from the job, `run()`, `checksum()` and perhaps
/// `prepare()`.
#define ENTT_SIDE(id, title, peer, Class)                                                \
    BENCH_SIDE(                                                                          \
        id, .workload = (title), .name = (peer),                                         \
        .start = [](const bench_job *job) -> void * { return new Class(*job); },         \
        .prepare = prepare_side<Class>,                                                  \
        .run = [](void *state) { return static_cast<Class *>(state)->run(); },           \
        .checksum = [](void *state) { return static_cast<Class *>(state)->checksum(); }, \
        .stop = [](void *state) { delete static_cast<Class *>(state); })
