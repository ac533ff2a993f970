/// A stretch of play that repeats: the state where it began, and all that arrived after. Both go by
/// name and field, so it plays on under changed code.
#ifndef HERALD_RUN_LOOP_H
#define HERALD_RUN_LOOP_H

#include "base/memory.h"
#include "run/arrival.h"

struct hr_runner;

/// Zero is no loop.
typedef struct hr_loop {
    /// The text of a state file; null unless it is being marked or played.
    char *start;
    /// It owns their texts.
    HR_VECTOR(hr_arrival) arrivals;
    size_t next, ticks;
    /// The game then gets no other input.
    bool is_playing;
} hr_loop;

/// Marks the start. False if the state cannot be saved.
bool hr_loop_begin(struct hr_runner *runner, hr_error *error);
/// Marks the end, and goes back to the start. A stretch with no tick in it is dropped.
void hr_loop_play(struct hr_runner *runner);
void hr_loop_clear(hr_loop *loop);

// For the runner.
void hr_loop_note(hr_loop *loop, const hr_arrival *arrival);
void hr_loop_tick(struct hr_runner *runner);

#endif
