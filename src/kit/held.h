/// The record behind polled input. The root, each stage and each scene has one, as common data.
#ifndef HERALD_KIT_HELD_H
#define HERALD_KIT_HELD_H

#include <herald/event.h>

/// One bit for each key, and then each mouse button.
#define HR_HELD_WORDS ((HR_KEY_COUNT + HR_MOUSE_COUNT + 31) / 32)

HR_EXTERN_STRUCT(hr_held, (uint32_t, down, HR_HELD_WORDS), (uint32_t, pressed, HR_HELD_WORDS),
                 (uint32_t, released, HR_HELD_WORDS), (hr_vec2, mouse));

void hr_held_note(hr_held *held, const hr_event *event);
/// Forgets the presses and releases, once a tick has seen them.
void hr_held_end_tick(hr_held *held);

#endif
