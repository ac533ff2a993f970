/// A tween is plain state that runs from 0 to 1 along a curve. One can drive any number of values.
///
///     hr_tween_start(&self->entry, .seconds = 0.4f, .ease = HR_EASE_OUT_BACK);
///     hr_tween_tick(ctx, &self->entry);                              // in tick
///     hr_vec2 at = hr_tween_vec2(ctx, &self->entry, above, middle);  // anywhere
#ifndef HERALD_TWEEN_H
#define HERALD_TWEEN_H

#include <herald/owned.h>

HR_BEGIN_C

/// IN starts gently, OUT ends gently, and IN_OUT does both. BACK and ELASTIC overshoot.
HR_EXTERN_ENUM(hr_easing, HR_EASE_LINEAR, HR_EASE_IN_SINE, HR_EASE_OUT_SINE, HR_EASE_IN_OUT_SINE,
               HR_EASE_IN_QUAD, HR_EASE_OUT_QUAD, HR_EASE_IN_OUT_QUAD, HR_EASE_IN_CUBIC,
               HR_EASE_OUT_CUBIC, HR_EASE_IN_OUT_CUBIC, HR_EASE_IN_QUART, HR_EASE_OUT_QUART,
               HR_EASE_IN_OUT_QUART, HR_EASE_IN_QUINT, HR_EASE_OUT_QUINT, HR_EASE_IN_OUT_QUINT,
               HR_EASE_IN_EXPO, HR_EASE_OUT_EXPO, HR_EASE_IN_OUT_EXPO, HR_EASE_IN_CIRC,
               HR_EASE_OUT_CIRC, HR_EASE_IN_OUT_CIRC, HR_EASE_IN_BACK, HR_EASE_OUT_BACK,
               HR_EASE_IN_OUT_BACK, HR_EASE_IN_ELASTIC, HR_EASE_OUT_ELASTIC, HR_EASE_IN_OUT_ELASTIC,
               HR_EASE_IN_BOUNCE, HR_EASE_OUT_BOUNCE, HR_EASE_IN_OUT_BOUNCE);

/// The curve at `t`, which is held to 0..1. It is exactly 0 and 1 at the ends.
float hr_ease(hr_easing easing, float t);

/// - `seconds` is how long it takes to go one way, and `delay` how long it waits before it first
///   does. Both are rounded to whole ticks, and one way takes at least one.
/// - With `pingpong`, a play goes there and back. `plays` is 1 by default, or HR_FOREVER.
/// - `done`, if set, is sent to the object that ticks the tween, when the last play ends.
/// - Clear `running` to pause it. `ticks` is the engine's.
///
/// A tween that was never started rests at 0.
HR_EXTERN_STRUCT(hr_tween, (float, seconds), (float, delay), (hr_easing, ease), (int, plays),
                 (bool, pingpong), (hr_parcel, done), (bool, running), (int64_t, ticks));

/// Starts afresh. Takes one or more of the fields above, up to `done`.
#define hr_tween_start(tween, ...) ((void)(*(tween) = (hr_tween){__VA_ARGS__, .running = true}))

/// Call it once a tick. True on the tick that the tween ends.
bool hr_tween_tick(hr_context *ctx, hr_tween *tween);

/// How far it has come, eased. In `view` these four move on smoothly between ticks.
float hr_tween_progress(const hr_context *ctx, const hr_tween *tween);
/// Exactly `from` at the start, and exactly `to` at the end.
float hr_tween_number(const hr_context *ctx, const hr_tween *tween, float from, float to);
hr_vec2 hr_tween_vec2(const hr_context *ctx, const hr_tween *tween, hr_vec2 from, hr_vec2 to);
/// A colour does not overshoot.
hr_color hr_tween_color(const hr_context *ctx, const hr_tween *tween, hr_color from, hr_color to);

HR_END_C

#endif
