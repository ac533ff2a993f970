/// Moving a body along a line until it meets another. This is done in double precision, which keeps
/// a contact exact however long the line is.
#ifndef HERALD_KIT_COLLISION_CAST_H
#define HERALD_KIT_COLLISION_CAST_H

#include "kit/collision/search.h"

typedef struct hr_fine {
    double x, y;
} hr_fine;

HR_INLINE hr_fine hr_fine_of(hr_vec2 v) {
    return (hr_fine){v.x, v.y};
}
HR_INLINE hr_vec2 hr_fine_round(hr_fine v) {
    return hr_vec2(v.x, v.y);
}
HR_INLINE double hr_fine_dot(hr_fine a, hr_fine b) {
    return a.x * b.x + a.y * b.y;
}
/// `a + b * times`
HR_INLINE hr_fine hr_fine_add(hr_fine a, hr_fine b, double times) {
    return (hr_fine){a.x + b.x * times, a.y + b.y * times};
}

typedef struct hr_cast {
    hr_fine from, motion;
    /// Half the size of the moving body, and its radius.
    hr_fine half;
    double radius;
    /// A body counts only if the line goes deeper into it than this, but is met at its true
    /// surface. So rounding cannot turn a flush neighbour into a step.
    double skin;
    /// Passes by a body that it starts in, unless it is heading deeper.
    bool may_leave;
} hr_cast;

/// A cast of `body`, with a skin a few times the rounding error of where it lies.
hr_cast hr_cast_of(const hr_body *body, hr_fine from, hr_fine motion);

typedef struct hr_impact {
    hr_hit hit;
    /// As in the hit, before rounding.
    hr_fine at, normal;
    double fraction;
} hr_impact;

hr_impact hr_cast_run(const hr_context *ctx, const hr_cast *cast, const hr_bodies *among);

#endif
