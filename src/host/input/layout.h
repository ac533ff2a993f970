/// What the player's keyboard layout puts on each key.
#ifndef HERALD_HOST_INPUT_LAYOUT_H
#define HERALD_HOST_INPUT_LAYOUT_H

#include <SDL.h>
#include <herald/event.h>

/// Empty for a key that types nothing, such as an arrow.
hr_name hr_layout_label(SDL_Scancode scancode);

/// The `character` of a press: see HR_EVENT_KEY_DOWN.
uint32_t hr_layout_shortcut(const SDL_Keysym *key);

#endif
