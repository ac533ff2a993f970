/// Where a game's virtual area lies in a window. The picture and the pointer both go by this.
#ifndef HERALD_RUN_VIEWPORT_H
#define HERALD_RUN_VIEWPORT_H

#include <herald/math.h>

typedef struct hr_viewport {
    hr_vec2 virtual_size;
    /// The window's size in the units of its pointer, and in pixels. They differ on a high-density
    /// display.
    hr_vec2 points, pixels;
} hr_viewport;

/// The largest centred area of the game's shape, in whole pixels.
hr_rect hr_viewport_area(const hr_viewport *viewport);
/// From points to virtual coordinates. Over the bars the result lies outside the virtual area.
hr_vec2 hr_viewport_to_virtual(const hr_viewport *viewport, hr_vec2 point);

/// The size at which to open a window: a whole multiple of a small game, and no more than fits.
hr_vec2 hr_viewport_first_size(hr_vec2 virtual_size, hr_vec2 display);

#endif
