/// The record behind polled input. The root, each stage and each scene has one, as common data.
#ifndef HERALD_KIT_HELD_H
#define HERALD_KIT_HELD_H

#include <herald/input.h>

/// One bit for each source.
#define HR_HELD_WORDS ((HR_SOURCE_COUNT + 31) / 32)

HR_EXTERN_STRUCT(hr_held_by_player, (uint32_t, down, HR_HELD_WORDS),
                 (uint32_t, pressed, HR_HELD_WORDS), (uint32_t, released, HR_HELD_WORDS),
                 (float, axes, HR_AXIS_COUNT), (bool, has_keyboard), (bool, has_pad));

/// `latest` is what the last event pressed, if it pressed anything, and `was_pressed` whether that
/// had been pressed already since the last tick.
HR_EXTERN_STRUCT(hr_held, (hr_held_by_player, players, HR_MAX_PLAYERS), (hr_vec2, mouse),
                 (hr_source, latest), (bool, was_pressed));

void hr_held_note(hr_held *held, const hr_event *event);
/// Takes the event that is being handled, if it is a press, back out of the records above the
/// caller.
void hr_held_retract(const hr_context *ctx, const hr_event *event);
/// Forgets the presses and releases, once a tick has seen them.
void hr_held_end_tick(hr_held *held);

/// Whether the key or button that the event is about is down. True for an event about neither.
bool hr_held_is_down(const hr_held *held, const hr_event *event);
/// The release of something that is down in `held` but not in `actual`. False if there is none.
bool hr_held_next_release(const hr_held *held, const hr_held *actual, hr_event *release);

/// The player whose device gives `player` that source. Fails for a player who does not exist.
int hr_held_device(const hr_context *ctx, int player, hr_source source);

#endif
