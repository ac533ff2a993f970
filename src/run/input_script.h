/// Input scripts: one event a line, after its tick. docs/running.md gives the forms.
#ifndef HERALD_RUN_INPUT_SCRIPT_H
#define HERALD_RUN_INPUT_SCRIPT_H

#include "base/error.h"
#include "base/memory.h"

#include <herald/event.h>

#define HR_INPUT_SCRIPT_VERSION 1
/// In bytes.
#define HR_MAX_INPUT_SCRIPT_SIZE (64 << 20)
/// Each character of a `text` line is one.
#define HR_MAX_INPUT_SCRIPT_EVENTS 2000000

typedef struct hr_scripted_event {
    /// The event is delivered once this many ticks have finished.
    uint64_t tick;
    /// Its place in the file.
    uint32_t order;
    /// The line gave no position, so it happens where the mouse last was.
    bool follows_mouse;
    hr_event event;
} hr_scripted_event;

/// In order of tick, then of line. Release it with `free(script.items)`.
typedef HR_VECTOR(hr_scripted_event) hr_input_script;

/// Overwrites `text`, which has a zero after its `size` bytes. `path` is for errors, which leave
/// the script empty.
bool hr_input_script_parse(hr_input_script *script, char *text, size_t size, const char *path,
                           hr_error *error);

#endif
