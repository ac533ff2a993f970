/// Puts bodies in an order in which neighbours mostly follow one another.
#ifndef HERALD_KIT_COLLISION_CURVE_H
#define HERALD_KIT_COLLISION_CURVE_H

#include "kit/collision/body.h"

/// The places of the colliders in their array, along a Hilbert curve. It is scratch memory.
uint32_t *hr_curve_order(const hr_context *ctx, hr_gathered all);

#endif
