/// Checks that what a canvas keeps between frames changes no picture.
#ifndef HERALD_TESTS_AFRESH_H
#define HERALD_TESTS_AFRESH_H

#include "draw/frame.h"

/// After so many frames with no change, a cached drawing has been kept and copied.
enum { FRAMES_TO_SETTLE = 21 };

/// Collects a frame, and then another with no use of the cache. The two must have the same quads,
/// in the same order, with the same clips and blends. The world's state must not change.
void assert_drawn_as_afresh(hr_world *world, hr_canvas *canvas, const hr_canvas_setup *setup);

#endif
