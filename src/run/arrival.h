/// All that the outside can do to a world, as plain data that means the same in any process.
#ifndef HERALD_RUN_ARRIVAL_H
#define HERALD_RUN_ARRIVAL_H

#include "base/error.h"

#include <herald/world.h>

typedef enum hr_arrival_kind {
    HR_ARRIVAL_TICK,
    /// `event`.
    HR_ARRIVAL_EVENT,
    /// For the object `to`: `text` is a parcel as JSON.
    HR_ARRIVAL_MESSAGE,
    /// Sets fields of the object `to`: `text` is JSON such as `{"at": {"x": 3}}`.
    HR_ARRIVAL_EDIT,
    /// Takes the place of the world: `text` is a state file.
    HR_ARRIVAL_STATE,
    HR_ARRIVAL_KINDS
} hr_arrival_kind;

typedef struct hr_arrival {
    hr_arrival_kind kind;
    /// Set by the runner: it is part of the start, or answers the arrival before it.
    bool is_reply;
    hr_event event;
    hr_handle to;
    /// It is borrowed, and has a zero after its `size` bytes.
    const char *text;
    size_t size;
} hr_arrival;

/// The `text` for a message, to be freed.
char *hr_arrival_text(const hr_context *ctx, hr_parcel message, size_t *size);

/// False if the text of a message or an edit does not fit the world's types. No game can see that
/// it has looked.
bool hr_arrival_check(hr_world *world, const hr_arrival *arrival, hr_error *error);
/// Runs any kind but a state, as one event. It must have passed the check.
void hr_arrival_run(hr_world *world, const hr_arrival *arrival);

#endif
