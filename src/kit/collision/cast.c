// A moving body meets another when its centre enters one with the sizes and radii of both.
#include "kit/collision/cast.h"

HR_DEFINE(hr_hit);

/// A few times the gap between neighbouring floats, as a share of their value.
#define ROUNDING 0x1p-21
#define LEAST_SKIN 0x1p-10

/// A body around the origin.
typedef struct outline {
    hr_fine half;
    double radius;
} outline;

/// Times are in lengths of the motion.
typedef struct entry {
    double time;
    hr_fine normal;
    /// On the very corner of a box, where the normal could be that of either side.
    bool is_corner;
} entry;

static const entry never = {.time = INFINITY};

static double side_of(double x) {
    return x > 0 ? 1 : -1;
}

/// When a coordinate is between `-half` and `half`.
typedef struct interval {
    double start, end;
} interval;

static interval while_between(double from, double motion, double half) {
    if (motion == 0)
        return fabs(from) <= half ? (interval){-INFINITY, INFINITY} : (interval){INFINITY, -1};
    double edge = side_of(motion) * half;
    return (interval){(-edge - from) / motion, (edge - from) / motion};
}

/// The time is negative if the line starts inside.
static entry enter_box(hr_fine from, hr_fine motion, hr_fine half) {
    interval x = while_between(from.x, motion.x, half.x);
    interval y = while_between(from.y, motion.y, half.y);
    entry first = x.start > y.start ? (entry){x.start, {-side_of(motion.x), 0}, false}
                                    : (entry){y.start, {0, -side_of(motion.y)}, x.start == y.start};
    double end = x.end < y.end ? x.end : y.end;
    return end > 0 && first.time <= end ? first : never;
}

static entry enter_circle(hr_fine from, hr_fine motion, double radius) {
    double speed = hr_fine_dot(motion, motion), closing = -hr_fine_dot(from, motion);
    if (closing <= 0 || speed == 0) return never;
    hr_fine nearest = hr_fine_add(from, motion, closing / speed);
    double spare = radius * radius - hr_fine_dot(nearest, nearest);
    if (spare < 0) return never;
    double early = sqrt(spare / speed);
    hr_fine point = hr_fine_add(nearest, motion, -early);
    return (entry){closing / speed - early, {point.x / radius, point.y / radius}, false};
}

/// Whether a point is strictly inside, and if so the shortest way out.
static bool is_inside(hr_fine point, outline shape, hr_fine *normal) {
    hr_fine gap = {fabs(point.x) - shape.half.x, fabs(point.y) - shape.half.y};
    hr_fine side = {side_of(point.x), side_of(point.y)};
    if (gap.x >= shape.radius || gap.y >= shape.radius) return false;
    if (gap.x > 0 && gap.y > 0) {
        double distance = sqrt(hr_fine_dot(gap, gap));
        *normal = (hr_fine){side.x * gap.x / distance, side.y * gap.y / distance};
        return distance < shape.radius;
    }
    *normal = gap.x > gap.y ? (hr_fine){side.x, 0} : (hr_fine){0, side.y};
    return true;
}

/// For a line that starts outside, and has no end.
static entry enter(hr_fine from, hr_fine motion, outline shape) {
    hr_fine half = shape.half;
    entry box = enter_box(from, motion, (hr_fine){half.x + shape.radius, half.y + shape.radius});
    if (box.time == INFINITY) return never;
    hr_fine point = hr_fine_add(from, motion, box.time > 0 ? box.time : 0);
    if (shape.radius == 0 ||
        (box.time >= 0 && (fabs(point.x) <= half.x || fabs(point.y) <= half.y)))
        return box;
    hr_fine corner = {side_of(point.x) * half.x, side_of(point.y) * half.y};
    return enter_circle(hr_fine_add(from, corner, -1), motion, shape.radius);
}

/// Its flat sides grow a little longer too, so a circle meets no corner where rounding has left a
/// crack between two boxes.
static outline without_skin(outline shape, double skin) {
    double radius = fmax(shape.radius - 2 * skin, 0), longer = shape.radius - radius - skin;
    return (outline){{shape.half.x + longer, shape.half.y + longer}, radius};
}

typedef struct caster {
    hr_search search;
    const hr_cast *cast;
    /// Where the best so far is entered below its skin. Of two flush boxes, that is sooner for the
    /// one whose face is hit than for its neighbour, though their surfaces may tie.
    entry deep;
    hr_impact best;
} caster;

static bool is_better(const caster *search, entry deep, const hr_collider *collider) {
    if (deep.time != search->deep.time) return deep.time < search->deep.time;
    if (deep.is_corner != search->deep.is_corner) return !deep.is_corner;
    return search->best.hit.found && collider->index < search->best.hit.index;
}

static void take(hr_search *search, const hr_collider *collider) {
    caster *self = (caster *)search;
    const hr_cast *cast = self->cast;
    const hr_body *body = &collider->body;
    hr_fine from = hr_fine_add(cast->from, hr_fine_of(body->at), -1), unused;
    outline surface = {hr_fine_add(cast->half, hr_fine_of(body->size), 0.5),
                       cast->radius + body->radius};
    outline core = without_skin(surface, cast->skin);

    entry deep = {0};
    if (!is_inside(from, core, &deep.normal))
        deep = enter(from, cast->motion, core);
    else if (cast->may_leave && hr_fine_dot(deep.normal, cast->motion) >= 0)
        return;
    if (!is_better(self, deep, collider)) return;

    double time = is_inside(from, surface, &unused) ? 0 : enter(from, cast->motion, surface).time;
    time = fmax(fmin(time, deep.time), 0);
    if (time > 1) return;
    self->deep = deep;
    self->best = (hr_impact){{.found = true, .handle = collider->handle, .index = collider->index},
                             .normal = deep.normal,
                             .fraction = time};
}

/// Errs toward true, by more than bounds in single precision can be off.
static bool reaches(const hr_search *search, hr_bounds box) {
    const caster *self = (const caster *)search;
    const hr_cast *cast = self->cast;
    hr_fine low = {box.left, box.top}, high = {box.right, box.bottom};
    hr_fine from = hr_fine_add(hr_fine_add(cast->from, low, -0.5), high, -0.5);
    double margin = cast->radius + LEAST_SKIN +
                    ROUNDING * (fabs(low.x) + fabs(low.y) + fabs(high.x) + fabs(high.y) +
                                ROUNDING * (fabs(from.x) + fabs(from.y)));
    hr_fine half = {(high.x - low.x) / 2 + cast->half.x + margin,
                    (high.y - low.y) / 2 + cast->half.y + margin};
    double time = enter_box(from, cast->motion, half).time;
    return time <= 1 && time <= self->deep.time;
}

static float widened(double edge, double by) {
    double wider = edge + by + side_of(by) * (LEAST_SKIN + ROUNDING * (fabs(edge) + fabs(by)));
    return (float)fmin(fmax(wider, -HR_MAX_REACH), HR_MAX_REACH);
}

static hr_bounds bounds_of_way(const hr_cast *cast) {
    hr_fine from = cast->from, to = hr_fine_add(from, cast->motion, 1);
    hr_fine reach = hr_fine_add(cast->half, (hr_fine){1, 1}, cast->radius + LEAST_SKIN);
    return (hr_bounds){widened(fmin(from.x, to.x), -reach.x), widened(fmin(from.y, to.y), -reach.y),
                       widened(fmax(from.x, to.x), reach.x), widened(fmax(from.y, to.y), reach.y)};
}

hr_impact hr_cast_run(const hr_context *ctx, const hr_cast *cast, const hr_bodies *among) {
    caster self = {{ctx, bounds_of_way(cast), reaches, take}, cast, never, {.fraction = 1}};
    hr_fine end = hr_fine_add(cast->from, cast->motion, 1);
    if (isfinite(end.x + end.y)) hr_search_run(&self.search, among);
    hr_impact impact = self.best;
    impact.at = hr_fine_add(cast->from, cast->motion, impact.fraction);
    impact.hit.at = hr_fine_round(impact.at);
    impact.hit.normal = hr_fine_round(impact.normal);
    impact.hit.fraction = (float)impact.fraction;
    return impact;
}

hr_cast hr_cast_of(const hr_body *body, hr_fine from, hr_fine motion) {
    double skin = fmax(LEAST_SKIN, ROUNDING * fmax(fabs(from.x), fabs(from.y)));
    // A body thinner than the skin would fit between flush boxes.
    double least = fmax(2 * skin - body->radius, 0);
    hr_fine half = {fmax(body->size.x / 2, least), fmax(body->size.y / 2, least)};
    return (hr_cast){from, motion, half, body->radius, skin, false};
}

static hr_fine way(hr_vec2 from, hr_vec2 to) {
    return hr_fine_add(hr_fine_of(to), hr_fine_of(from), -1);
}

hr_hit hr_cast_ray_among(const hr_context *ctx, hr_vec2 from, hr_vec2 to, hr_bodies among) {
    hr_cast ray = {.from = hr_fine_of(from), .motion = way(from, to)};
    return hr_cast_run(ctx, &ray, &among).hit;
}

hr_hit hr_cast_body_among(const hr_context *ctx, hr_body body, hr_vec2 to, hr_bodies among) {
    if (!hr_body_is_sound(&body)) return (hr_hit){.at = to, .fraction = 1};
    hr_cast cast = hr_cast_of(&body, hr_fine_of(body.at), way(body.at, to));
    return hr_cast_run(ctx, &cast, &among).hit;
}
