/// Input: what reaches a game from outside, between ticks.
#ifndef HERALD_EVENT_H
#define HERALD_EVENT_H

#include <herald/schema.h>

#define HR_MAX_PLAYERS 4

/// Keys are physical positions, named after the US layout: `HR_KEY_W` is above `HR_KEY_S` on every
/// keyboard. The second column is the name in input scripts and saves.
// clang-format off
#define HR_KEYS(X) \
    X(NONE, "none") X(A, "a") X(B, "b") X(C, "c") X(D, "d") X(E, "e") X(F, "f") X(G, "g") \
    X(H, "h") X(I, "i") X(J, "j") X(K, "k") X(L, "l") X(M, "m") X(N, "n") X(O, "o") X(P, "p") \
    X(Q, "q") X(R, "r") X(S, "s") X(T, "t") X(U, "u") X(V, "v") X(W, "w") X(X, "x") X(Y, "y") \
    X(Z, "z") X(0, "0") X(1, "1") X(2, "2") X(3, "3") X(4, "4") X(5, "5") X(6, "6") X(7, "7") \
    X(8, "8") X(9, "9") X(SPACE, "space") X(ENTER, "enter") X(ESCAPE, "escape") X(TAB, "tab") \
    X(BACKSPACE, "backspace") X(DELETE, "delete") X(INSERT, "insert") X(HOME, "home") \
    X(END, "end") X(PAGEUP, "pageup") X(PAGEDOWN, "pagedown") X(LEFT, "left") X(RIGHT, "right") \
    X(UP, "up") X(DOWN, "down") X(CTRL, "ctrl") X(SHIFT, "shift") X(ALT, "alt") X(SUPER, "super") \
    X(RCTRL, "rctrl") X(RSHIFT, "rshift") X(RALT, "ralt") X(RSUPER, "rsuper") \
    X(CAPSLOCK, "capslock") X(MINUS, "minus") X(EQUALS, "equals") X(LEFTBRACKET, "leftbracket") \
    X(RIGHTBRACKET, "rightbracket") X(BACKSLASH, "backslash") X(SEMICOLON, "semicolon") \
    X(APOSTROPHE, "apostrophe") X(GRAVE, "grave") X(COMMA, "comma") X(PERIOD, "period") \
    X(SLASH, "slash") X(NONUSBACKSLASH, "nonusbackslash") X(F1, "f1") X(F2, "f2") X(F3, "f3") \
    X(F4, "f4") X(F5, "f5") X(F6, "f6") X(F7, "f7") X(F8, "f8") X(F9, "f9") X(F10, "f10") \
    X(F11, "f11") X(F12, "f12") X(KP0, "kp0") X(KP1, "kp1") X(KP2, "kp2") X(KP3, "kp3") \
    X(KP4, "kp4") X(KP5, "kp5") X(KP6, "kp6") X(KP7, "kp7") X(KP8, "kp8") X(KP9, "kp9") \
    X(KPPLUS, "kpplus") X(KPMINUS, "kpminus") X(KPMULTIPLY, "kpmultiply") X(KPDIVIDE, "kpdivide") \
    X(KPPERIOD, "kpperiod") X(KPENTER, "kpenter") X(PAUSE, "pause") X(MENU, "menu")

#define HR_MOUSE_BUTTONS(X) X(LEFT, "left") X(RIGHT, "right") X(MIDDLE, "middle")

/// Named after the Xbox pad: `a` is the bottom face button.
#define HR_PAD_BUTTONS(X) \
    X(A, "a") X(B, "b") X(X, "x") X(Y, "y") X(BACK, "back") X(GUIDE, "guide") X(START, "start") \
    X(LEFT_STICK, "leftstick") X(RIGHT_STICK, "rightstick") X(LEFT_SHOULDER, "leftshoulder") \
    X(RIGHT_SHOULDER, "rightshoulder") X(UP, "up") X(DOWN, "down") X(LEFT, "left") X(RIGHT, "right")

#define HR_PAD_AXES(X) \
    X(LEFT_X, "leftx") X(LEFT_Y, "lefty") X(RIGHT_X, "rightx") X(RIGHT_Y, "righty") \
    X(LEFT_TRIGGER, "lefttrigger") X(RIGHT_TRIGGER, "righttrigger")

#define HR_PP_KEY(name, text) HR_KEY_##name,
#define HR_PP_MOUSE(name, text) HR_MOUSE_##name,
#define HR_PP_PAD(name, text) HR_PAD_##name,
#define HR_PP_AXIS(name, text) HR_AXIS_##name,
typedef enum hr_key { HR_KEYS(HR_PP_KEY) HR_KEY_COUNT } hr_key;
typedef enum hr_mouse_button { HR_MOUSE_BUTTONS(HR_PP_MOUSE) HR_MOUSE_COUNT } hr_mouse_button;
typedef enum hr_pad_button { HR_PAD_BUTTONS(HR_PP_PAD) HR_PAD_COUNT } hr_pad_button;
typedef enum hr_pad_axis { HR_PAD_AXES(HR_PP_AXIS) HR_AXIS_COUNT } hr_pad_axis;
// clang-format on
HR_PP_BUILT_IN(hr_key, HR_KIND_ENUM, 0);
HR_PP_BUILT_IN(hr_mouse_button, HR_KIND_ENUM, 0);
HR_PP_BUILT_IN(hr_pad_button, HR_KIND_ENUM, 0);
HR_PP_BUILT_IN(hr_pad_axis, HR_KIND_ENUM, 0);

/// Bits of `modifiers`. Each stands for the key on either side.
enum { HR_WITH_CTRL = 1, HR_WITH_SHIFT = 2, HR_WITH_ALT = 4, HR_WITH_SUPER = 8 };

/// Each kind of event, with the fields that it sets:
///
///     KEY_DOWN, KEY_UP         key
///     KEY_REPEAT               key, while it is held
///     TEXT                     character: one Unicode code point, as the player's layout types it
///     MOUSE_DOWN, MOUSE_UP     button, at
///     MOUSE_MOVE               at
///     MOUSE_WHEEL              at, amount: in notches, positive to the right and away
///     MOUSE_ENTER, MOUSE_EXIT
///     TOUCH_DOWN, TOUCH_MOVE, TOUCH_UP   finger, at
///     PAD_DOWN, PAD_UP         pad_button
///     PAD_AXIS                 axis, value: -1 to 1 for a stick, 0 to 1 for a trigger
///     PAD_ADDED, PAD_REMOVED
///     FOCUS_GAINED, FOCUS_LOST
///     RESIZE                   amount: the window's size
///     LOADING                  value: the share of the assets asked for that is ready, 0 to 1
HR_EXTERN_ENUM(hr_event_kind, HR_EVENT_NONE, HR_EVENT_KEY_DOWN, HR_EVENT_KEY_UP,
               HR_EVENT_KEY_REPEAT, HR_EVENT_TEXT, HR_EVENT_MOUSE_DOWN, HR_EVENT_MOUSE_UP,
               HR_EVENT_MOUSE_MOVE, HR_EVENT_MOUSE_WHEEL, HR_EVENT_MOUSE_ENTER, HR_EVENT_MOUSE_EXIT,
               HR_EVENT_TOUCH_DOWN, HR_EVENT_TOUCH_MOVE, HR_EVENT_TOUCH_UP, HR_EVENT_PAD_DOWN,
               HR_EVENT_PAD_UP, HR_EVENT_PAD_AXIS, HR_EVENT_PAD_ADDED, HR_EVENT_PAD_REMOVED,
               HR_EVENT_FOCUS_GAINED, HR_EVENT_FOCUS_LOST, HR_EVENT_RESIZE, HR_EVENT_LOADING);

/// Every event has `player`, from 0, and `modifiers`. Positions are in virtual coordinates.
HR_EXTERN_STRUCT(hr_event, (hr_event_kind, kind), (int, player), (unsigned, modifiers),
                 (hr_key, key), (uint32_t, character), (hr_mouse_button, button), (int, finger),
                 (hr_vec2, at), (hr_vec2, amount), (hr_pad_button, pad_button), (hr_pad_axis, axis),
                 (float, value));

/// Releases, axes and news of devices, the window and loading cannot be blocked, and reach paused
/// objects too, so that nothing is left held.
bool hr_event_can_be_blocked(const hr_event *event);

HR_INLINE bool hr_event_is_key_down(const hr_event *event, hr_key key) {
    return event->kind == HR_EVENT_KEY_DOWN && event->key == key;
}

#endif
