/// Actions: messages that are recorded once, and performed on any target any number of times.
///
///     hr_action explosion = {0};
///     hr_send(ctx, &explosion, PhysicalDamage, .points = 2);
///     hr_action_wait(ctx, &explosion, 0.5);
///     hr_send(ctx, &explosion, FireDamage, .points = 10);
///     hr_perform(ctx, explosion, hr_all("things"));
///
/// An `hr_action` can be a field of any struct, and so be kept, sent and saved. It holds an array:
/// assigning one shares its steps, while sending, joining, nesting and performing copy them.
#ifndef HERALD_ACTION_H
#define HERALD_ACTION_H

#include <herald/object.h>

HR_BEGIN_C

/// In seconds, for one wait.
#define HR_MAX_ACTION_WAIT 86400
/// For one action from text or a script: how many messages and values it has, how deep they nest,
/// and how many bytes they take.
#define HR_MAX_ACTION_VALUES 250000
#define HR_MAX_ACTION_DEPTH 32
#define HR_MAX_ACTION_SIZE (16 << 20)

/// Sends the action's messages to a target, in order, from the caller. Those after a wait are left
/// with each receiver, like a timer of its own: they come even if the caller has gone, stand still
/// while the receiver is paused, and end with it.
#define hr_perform(ctx, action, on) hr_action_perform(ctx, action, HR_TARGET(on), HR_HERE)
void hr_action_perform(hr_context *ctx, hr_action action, hr_target on, const char *where);

/// In a handler, performs an action on the sender. A message carries a reply by having an action as
/// a field: `hr_reply(ctx, unlock->when_open)`.
#define hr_reply(ctx, action) hr_perform(ctx, action, (ctx)->sender)

/// The step that `hr_action_wait` records. No receiver gets it.
HR_EXTERN_STRUCT(hr_wait, (double, seconds));

/// Records a pause. As with a timer, it lasts the nearest number of ticks, and at least one.
void hr_action_wait(hr_context *ctx, hr_action *action, double seconds);
/// Appends the steps of `next`, so that what is recorded later comes after its waits.
void hr_action_join(hr_context *ctx, hr_action *action, hr_action next);
/// Appends `inner` as one step, which runs alongside: its waits do not hold up what follows.
void hr_action_nest(hr_context *ctx, hr_action *action, hr_action inner);
/// A new action that waits first.
hr_action hr_action_delayed(hr_context *ctx, hr_action action, double seconds);

/// Waits count as steps, and so does each nested action.
int hr_action_count(const hr_context *ctx, hr_action action);
/// A message, an `hr_wait` or an `hr_action`.
hr_message hr_action_step(const hr_context *ctx, hr_action action, int index);

// Actions as text. docs/actions.md describes the format.

/// A handle means nothing outside its world, so each is written as `nobody`.
hr_string hr_action_text(hr_context *ctx, hr_action action);

typedef struct hr_action_options {
    /// An asset with the extension .action; or, if `text` is set, what errors call that.
    const char *name;
    const char *text;
    /// From HR_ALLOWS: the messages that it may name. By default these are `hr_play_sound` and all
    /// of the game's own, but no other of Herald's, so that a file cannot quit or save.
    const hr_schema *const *allows;
} hr_action_options;

typedef struct hr_action_result {
    /// Empty if there is an error.
    hr_action action;
    /// Null, or "file:line: cause", with no control characters. It lasts until the event ends.
    const char *error;
} hr_action_result;

/// `hr_action_load(ctx, "traps/spikes")`, or `hr_action_load(ctx, "the editor", .text = typed)`. A
/// bad or missing file is refused whole, and does not fail the game.
#define hr_action_load(ctx, ...) hr_action_load_with(ctx, &(hr_action_options){.name = __VA_ARGS__})
hr_action_result hr_action_load_with(hr_context *ctx, const hr_action_options *source);

// Proxies.

/// An object that stands before a target and passes on what it is sent, from the original sender.
/// It is also the base data of any proxy made with HR_PROXY. Its fields are the engine's.
HR_EXTERN_STRUCT(hr_proxy, (int, kind), (hr_handle, handle), (hr_name, group), (hr_name, tag),
                 (hr_parcel, value), (hr_handle, logger));
HR_DECLARE(hr_proxy);

/// `hr_spawn_proxy(ctx, "wards", Shield, door)`, where the type is `hr_proxy` or comes from
/// HR_PROXY. A group or a tag is looked up at each message, from where the proxy is, and never
/// includes the proxy itself.
#define hr_spawn_proxy(ctx, group, T, before) \
    hr_spawn_logging_proxy(ctx, group, T, before, (hr_handle){0})

/// The same, and `logger` is sent a copy of all that passes. It is an ordinary object: with
/// `.ignore_missing`, it handles only the messages that it wants.
#define hr_spawn_logging_proxy(ctx, group, T, before, logger) \
    hr_proxy_spawn(ctx, group, HR_TYPE(T), HR_TARGET(before), logger)
hr_handle hr_proxy_spawn(hr_context *ctx, const char *group, const hr_type *type, hr_target before,
                         hr_handle logger);

/// HR_OBJECT for a struct that starts with `(hr_proxy, base)`. What has no handler passes, except a
/// system message, which climbs as usual. A handler blocks its message, unless it calls
/// `hr_proxy_pass` with that or another.
#define HR_PROXY(T, ...)                                                      \
    static void hr_##T##_pass(T *self, hr_context *ctx, hr_message message) { \
        hr_proxy_relay(ctx, &self->base, message, HR_HERE);                   \
    }                                                                         \
    HR_OBJECT(T, .missing = hr_##T##_pass, __VA_ARGS__)

/// `hr_proxy_pass(ctx, &self->base, FireDamage, .points = fire->points / 2)`
#define hr_proxy_pass(ctx, proxy, ...) hr_proxy_relay(ctx, proxy, hr_message(__VA_ARGS__), HR_HERE)
void hr_proxy_relay(hr_context *ctx, const hr_proxy *proxy, hr_message message, const char *where);

HR_END_C

#endif
