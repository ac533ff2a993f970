/// Timers: a delay, paired with a message for the object that started it.
///
///     hr_timer_after(ctx, 2.5, Explode, .radius = 80);
///     self->spawning = hr_timer_every(ctx, 0.1, SpawnEnemy);
///
/// A timer ends with its owner, and stands still while its owner is paused or its scene covered.
/// It fires at the start of the tick nearest to its time, but never in the tick that started it.
/// Timers due in one tick fire in the order they were started; a repeating one counts as started
/// again each time it fires. All that one message causes nearby is delivered before the next fires.
#ifndef HERALD_TIMER_H
#define HERALD_TIMER_H

#include <herald/schema.h>

HR_BEGIN_C

/// How many timers one world holds.
#define HR_MAX_TIMERS (1 << 24)
/// The longest delay or period, in ticks: 207 days at 60 a second.
#define HR_MAX_TIMER_TICKS (1 << 30)
/// In seconds. A timer whose period is shorter than a tick fires several times in each.
#define HR_MIN_TIMER_PERIOD 0.001

/// Identifies one timer, and never another. Zero is none.
HR_EXTERN_STRUCT(hr_timer, (uint32_t, index), (uint32_t, generation));

/// Delivers a copy of the message to the caller once, after `seconds` of game time.
#define hr_timer_after(ctx, seconds, ...) \
    hr_timer_start(ctx, seconds, false, hr_message(__VA_ARGS__), HR_HERE)

/// Delivers it every `seconds`. Rounding to ticks does not add up: the nth message comes on the
/// tick nearest to n periods after the start.
#define hr_timer_every(ctx, seconds, ...) \
    hr_timer_start(ctx, seconds, true, hr_message(__VA_ARGS__), HR_HERE)

/// Fails for a time that is negative, not finite, or past the limits above. `where` is "file:line",
/// and must last as long as the program. A caller that has been destroyed gets no timer.
hr_timer hr_timer_start(hr_context *ctx, double seconds, bool repeats, hr_message message,
                        const char *where);

/// The timer never fires again, even if it is due in this tick. One that has ended is ignored.
void hr_timer_cancel(hr_context *ctx, hr_timer timer);

/// False once it has been cancelled, has lost its owner or, if it does not repeat, has fired.
bool hr_timer_is_pending(const hr_context *ctx, hr_timer timer);

/// Seconds until it next fires, or 0 if it is not pending.
float hr_timer_remaining(const hr_context *ctx, hr_timer timer);

HR_END_C

#endif
