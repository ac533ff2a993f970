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

/// Reads the text of a message or an edit into a parcel, which lasts until the next event. No game
/// can see that it has. For the other kinds it does nothing.
bool hr_arrival_read(hr_world *world, const hr_arrival *arrival, hr_parcel *content,
                     hr_error *error);
/// Runs any kind but a state, as one event.
void hr_arrival_run(hr_world *world, const hr_arrival *arrival, hr_parcel content);

#endif
