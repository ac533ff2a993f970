/// The fixed step: turns the time between frames into whole ticks.
#ifndef HERALD_RUN_STEP_H
#define HERALD_RUN_STEP_H

#include <stdbool.h>
#include <stdint.h>

#define HR_SECOND UINT64_C(1000000000)
/// The most time that one frame makes up for. The rest of a longer stall is dropped.
#define HR_MAX_FRAME_TIME (HR_SECOND / 4)

typedef struct hr_step {
    int tick_rate;
    /// Toward the next tick, in billionths of a tick.
    uint64_t progress;
} hr_step;

/// Returns how many ticks have come due.
int hr_step_advance(hr_step *step, uint64_t nanoseconds);
/// How far it is toward the next tick, from 0 to 1.
float hr_step_fraction(const hr_step *step);

/// Whether to draw at `now`, for frames `period` apart. If so, it moves `next_frame` on. Frames
/// that were missed are not made up for.
bool hr_frame_is_due(uint64_t *next_frame, uint64_t now, uint64_t period);

#endif
