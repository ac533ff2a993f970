/// Requests about the display. Like all system messages, they are sent to HR_PARENT.
#ifndef HERALD_DISPLAY_H
#define HERALD_DISPLAY_H

#include <herald/schema.h>

/// Draws at most this many frames a second, as to spare a battery; with 0, as many as the display
/// shows. Ticks keep their rate.
HR_EXTERN_SYSTEM_MESSAGE(hr_set_frame_rate, (int, frames_per_second));

#endif
