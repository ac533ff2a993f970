/// One query's visit to a source of bodies.
#ifndef HERALD_KIT_COLLISION_SEARCH_H
#define HERALD_KIT_COLLISION_SEARCH_H

#include "kit/collision/body.h"

/// A query puts this first in a struct of its own.
struct hr_search {
    const hr_context *ctx;
    /// Only bodies whose bounds overlap these are taken.
    hr_bounds bounds;
    /// If set, a closer test than `bounds`.
    bool (*reaches)(const hr_search *search, hr_bounds bounds);
    void (*take)(hr_search *search, const hr_collider *collider);
};

void hr_search_run(hr_search *search, const hr_bodies *among);

#endif
