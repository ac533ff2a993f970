/// Bindings, or event contexts: a trigger paired with a message for the object that holds it. A
/// state lists them, and they end with it; see states.h.
///
///     .bindings = HR_BINDINGS(HR_BIND(HR_ON_KEY_WITH(HR_KEY_Q, HR_WITH_CTRL), hr_quit),
///                             HR_BIND(HR_ON_CONTROL("fire"), Shoot, .power = 2),
///                             HR_BIND(HR_EVERY(0.1), Step))
#ifndef HERALD_BINDINGS_H
#define HERALD_BINDINGS_H

#include <herald/event.h>

HR_BEGIN_C

HR_EXTERN_ENUM(hr_trigger_kind, HR_TRIGGER_NONE, HR_TRIGGER_ANY, HR_TRIGGER_EXACT, HR_TRIGGER_DRAG,
               HR_TRIGGER_CONTROL, HR_TRIGGER_AFTER, HR_TRIGGER_EVERY);

/// A pattern of input, or a time. Make one with `hr_trigger(HR_ON_KEY(HR_KEY_A))`.
HR_EXTERN_STRUCT(hr_trigger, (hr_trigger_kind, kind), (hr_event_kind, event), (hr_key, key),
                 (unsigned, modifiers), (hr_mouse_button, button), (hr_pad_button, pad_button),
                 (uint32_t, character), (hr_name, control), (double, seconds));
#define hr_trigger(trigger) ((hr_trigger){HR_PP_UNWRAP trigger})

/// A press with exactly those of ctrl, alt and super; shift matters only if it is named. So a
/// binding for Q does not take Ctrl-Q. See `hr_event_is_shortcut` for keyboard layouts.
#define HR_ON_KEY(which) HR_ON_KEY_WITH(which, 0)
#define HR_ON_KEY_WITH(which, with) HR_PP_EXACT(KEY_DOWN, .key = (which), .modifiers = (with))
#define HR_ON_MOUSE(which) HR_ON_MOUSE_WITH(which, 0)
#define HR_ON_MOUSE_WITH(which, with) \
    HR_PP_EXACT(MOUSE_DOWN, .button = (which), .modifiers = (with))
/// These match whatever modifiers are held.
#define HR_ON_KEY_UP(which) HR_PP_EXACT(KEY_UP, .key = (which))
#define HR_ON_MOUSE_UP(which) HR_PP_EXACT(MOUSE_UP, .button = (which))
#define HR_ON_PAD(which) HR_PP_EXACT(PAD_DOWN, .pad_button = (which))
#define HR_ON_PAD_UP(which) HR_PP_EXACT(PAD_UP, .pad_button = (which))
/// A typed character, as a Unicode code point.
#define HR_ON_TEXT(code_point) HR_PP_EXACT(TEXT, .character = (code_point))
/// The mouse moves, with a button held that the object saw go down.
#define HR_ON_DRAG(which) (.kind = HR_TRIGGER_DRAG, .button = (which))
/// Any event of an `hr_event_kind`.
#define HR_ON_EVENT(which) (.kind = HR_TRIGGER_ANY, .event = (which))
/// Any player presses one of the game's controls; see controls.h.
#define HR_ON_CONTROL(name) (.kind = HR_TRIGGER_CONTROL, .control = {name})
/// Timers, which start when the state is entered.
#define HR_AFTER(delay) (.kind = HR_TRIGGER_AFTER, .seconds = (delay))
#define HR_EVERY(period) (.kind = HR_TRIGGER_EVERY, .seconds = (period))

typedef struct hr_binding {
    hr_trigger trigger;
    hr_message message;
    const char *where;
} hr_binding;

/// `HR_BIND(trigger, Message, .field = value)`. A system message climbs on to the parent.
#define HR_BIND(trigger, ...) \
    { {HR_PP_UNWRAP trigger}, {HR_PP_MESSAGE(__VA_ARGS__)}, HR_HERE }
/// Hides the common binding for an event, and leaves the event to the handlers.
#define HR_UNBIND(trigger) \
    { {HR_PP_UNWRAP trigger}, {NULL, NULL}, HR_HERE }
/// The first that matches an event takes it.
#define HR_BINDINGS(...) ((const hr_binding[]){__VA_ARGS__, {.where = NULL}})

/// `dragging` has the bit `1 << button` set for each mouse button that is held. A time matches no
/// event.
bool hr_trigger_matches(const hr_context *ctx, const hr_trigger *trigger, const hr_event *event,
                        unsigned dragging);

#define HR_PP_EXACT(of, ...) (.kind = HR_TRIGGER_EXACT, .event = HR_EVENT_##of, __VA_ARGS__)

HR_END_C

#endif
