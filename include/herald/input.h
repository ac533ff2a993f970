/// Polled input. Each scene has its own record of what is held, made from the events that reached
/// it: a covered scene sees no presses, and a press that starts a scene is not new to that scene.
#ifndef HERALD_INPUT_H
#define HERALD_INPUT_H

#include <herald/event.h>

/// Whether the key is held. A tap between two ticks counts as held for one.
bool hr_key_down(const hr_context *ctx, hr_key key);
/// Whether it went down, or up, since the last tick. Exactly one tick sees each.
bool hr_key_pressed(const hr_context *ctx, hr_key key);
bool hr_key_released(const hr_context *ctx, hr_key key);
/// -1, 0 or 1, from a pair of opposite keys.
float hr_key_axis(const hr_context *ctx, hr_key negative, hr_key positive);

bool hr_mouse_down(const hr_context *ctx, hr_mouse_button button);
bool hr_mouse_pressed(const hr_context *ctx, hr_mouse_button button);
bool hr_mouse_released(const hr_context *ctx, hr_mouse_button button);
/// In virtual coordinates.
hr_vec2 hr_mouse_position(const hr_context *ctx);

#endif
