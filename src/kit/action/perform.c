// Putting actions together, and performing them.
#include <herald/action.h>
#include <herald/timer.h>

HR_DEFINE(hr_wait);

/// What a receiver keeps of an action while it waits: the steps from `next` on. Every receiver
/// shares the one parcel, so a long action is not copied at each wait.
HR_STRUCT(hr_action_rest, (hr_parcel, action), (int, next), (hr_handle, performer));
/// Asks a receiver to start a timer for the rest.
HR_STRUCT(hr_action_pause, (double, seconds), (hr_action_rest, rest));

typedef struct performance {
    hr_context *ctx;
    hr_handle performer;
    hr_target target;
    const char *where;
    /// It goes on after a wait, so the groups' rules have been applied.
    bool is_resumed;
} performance;

static void check_wait(const hr_context *ctx, double seconds) {
    if (!(seconds >= 0 && seconds <= HR_MAX_ACTION_WAIT))
        hr_fail(ctx, "an action cannot wait %g seconds; give it from 0 to %d", seconds,
                HR_MAX_ACTION_WAIT);
}

/// Applies the groups' rules to the steps from `first` on, and returns whether that changes any. If
/// `out` is set, records the results in it.
static bool apply_rules(const performance *on, hr_handle receiver, hr_action action, int first,
                        hr_action *out) {
    hr_context *ctx = on->ctx;
    bool is_changed = false;
    for (int i = first, count = hr_action_count(ctx, action); i < count; i++) {
        hr_message step = hr_action_step(ctx, action, i), result = step;
        const hr_action *inner = hr_message_as(step, hr_action);
        hr_action nested = {0};
        if (inner) {
            is_changed |= apply_rules(on, receiver, *inner, 0, out ? &nested : NULL);
            result.data = &nested;
        } else if (!hr_message_as(step, hr_wait)) {
            result = hr_message_on_arrival(ctx, receiver, step, on->where);
            is_changed |= result.data != step.data;
        }
        if (out) hr_forward(ctx, out, result);
    }
    return is_changed;
}

/// A receiver sends itself the rest, which no rule covers, so the rules are applied here.
static void leave_rest(const performance *on, hr_action action, hr_action_pause shared) {
    hr_context *ctx = on->ctx;
    HR_EACH (ctx, it, on->target) {
        hr_action_pause pause = shared;
        if (!on->is_resumed && apply_rules(on, it.handle, action, shared.rest.next, NULL)) {
            hr_action translated = {0};
            apply_rules(on, it.handle, action, shared.rest.next, &translated);
            pause.rest.action = hr_parcel(ctx, hr_action, .steps = translated.steps);
            pause.rest.next = 0;
        }
        hr_relay_message(ctx, on->performer, hr_target_of_handle(it.handle),
                         hr_message_of(hr_action_pause, &pause), on->where);
    }
}

/// `kept` is a parcel of the action, or empty if none has been made yet.
static void perform_from(const performance *on, hr_action action, hr_parcel kept, int first) {
    hr_context *ctx = on->ctx;
    for (int i = first, count = hr_action_count(ctx, action); i < count; i++) {
        hr_parcel parcel = hr_action_steps_get(ctx, action.steps, i);
        hr_message step = hr_parcel_open(ctx, parcel);
        const hr_action *inner = hr_message_as(step, hr_action);
        const hr_wait *wait = hr_message_as(step, hr_wait);
        if (inner) {
            perform_from(on, *inner, parcel, 0);
        } else if (!wait) {
            hr_relay_message(ctx, on->performer, on->target, step, on->where);
        } else if (i + 1 < count) {
            if (!kept.ref.index) kept = hr_parcel(ctx, hr_action, .steps = action.steps);
            leave_rest(on, action, (hr_action_pause){wait->seconds, {kept, i + 1, on->performer}});
            return;
        }
    }
}

static void start_pause(hr_context *ctx, const hr_action_pause *pause) {
    hr_timer_start(ctx, pause->seconds, false, hr_message_of(hr_action_rest, &pause->rest),
                   "an action's wait");
}
HR_DEFAULT_HANDLER(hr_action_pause, start_pause);

static void perform_rest(hr_context *ctx, const hr_action_rest *rest) {
    const performance on_self = {ctx, rest->performer, hr_target_of_handle(ctx->self),
                                 "the end of an action's wait", true};
    const hr_action *action = hr_message_as(hr_parcel_open(ctx, rest->action), hr_action);
    if (action) perform_from(&on_self, *action, rest->action, rest->next);
}
HR_DEFAULT_HANDLER(hr_action_rest, perform_rest);

void hr_action_perform(hr_context *ctx, hr_action action, hr_target on, const char *where) {
    if (on.kind == HR_TARGET_ACTION)
        hr_action_join(ctx, on.action, action);
    else
        perform_from(&(performance){ctx, ctx->self, on, where, false}, action, (hr_parcel){0}, 0);
}

void hr_action_wait(hr_context *ctx, hr_action *action, double seconds) {
    check_wait(ctx, seconds);
    hr_send(ctx, action, hr_wait, .seconds = seconds);
}

void hr_action_join(hr_context *ctx, hr_action *action, hr_action next) {
    // Counted first, since the two may be one.
    for (int i = 0, count = hr_action_count(ctx, next); i < count; i++)
        hr_action_steps_push(ctx, &action->steps, hr_action_steps_get(ctx, next.steps, i));
}

void hr_action_nest(hr_context *ctx, hr_action *action, hr_action inner) {
    hr_send(ctx, action, hr_action, .steps = inner.steps);
}

hr_action hr_action_delayed(hr_context *ctx, hr_action action, double seconds) {
    hr_action delayed = {0};
    hr_action_wait(ctx, &delayed, seconds);
    hr_action_join(ctx, &delayed, action);
    return delayed;
}

int hr_action_count(const hr_context *ctx, hr_action action) {
    return hr_action_steps_count(ctx, action.steps);
}

hr_message hr_action_step(const hr_context *ctx, hr_action action, int index) {
    return hr_parcel_open(ctx, hr_action_steps_get(ctx, action.steps, index));
}
