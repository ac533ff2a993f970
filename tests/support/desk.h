/// Tests of the GUI: one object's `gui`, and a player who finds widgets by their words.
#ifndef HERALD_TESTS_DESK_H
#define HERALD_TESTS_DESK_H

#include "support/world.h"

HR_STRUCT(Desk, (hr_string, text), (int, choice), (float, value), (bool, flags, 2));
HR_DECLARE(Desk);

typedef void desk_callback(Desk *self, hr_context *ctx);

/// Starts a world and runs its first tick. It notes "through" for each press, key or character that
/// passes the GUI, and "copied:TEXT" for the clipboard.
hr_world *desk_open(desk_callback *gui);
/// The error that the first tick gives.
const char *desk_error(desk_callback *gui);
const Desk *desk_data(void);
const char *desk_text(void);

void desk_tick(int count);
#define desk_send(...) desk_send_event(&(const hr_event){__VA_ARGS__})
void desk_send_event(const hr_event *event);
/// Collects a frame, and returns how many quads it has.
size_t desk_draw(void);

/// Whether those words lie on the screen and inside their clip.
bool desk_shows(const char *words);
/// Where the last of them lies. It fails the test if none shows.
hr_rect desk_rect(const char *words);
hr_vec2 desk_point(const char *words);
/// The first words on the focused widget.
const char *desk_focus(void);
hr_rect desk_focus_rect(void);

/// These end with a tick.
void desk_mouse(hr_event_kind kind, hr_vec2 at);
void desk_click_at(hr_vec2 at);
void desk_click(const char *words);
void desk_key(hr_key key);
void desk_key_with(unsigned modifiers, hr_key key);
void desk_pad(hr_pad_button button);
/// One character a tick, or with `desk_paste` all at once.
void desk_type(const char *text);
void desk_paste(const char *text);

#endif
