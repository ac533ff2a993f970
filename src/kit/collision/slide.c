#include "kit/collision/cast.h"

HR_DEFINE(hr_slide);

enum { MOST_PUSHES = 8, MOST_SLIDES = 8 };

/// Deepest first: a body sunk into a floor overlaps the next tile least, and sideways.
static hr_contact deepest_contact(const hr_context *ctx, const hr_body *body,
                                  const hr_bodies *among) {
    hr_contact deepest = {0};
    HR_EACH_OVERLAP (ctx, other, *body, *among) {
        if (other.contact.depth > deepest.depth) deepest = other.contact;
    }
    return deepest;
}

/// False, with the body where it was, if pushing does not free it.
static bool push_clear(const hr_context *ctx, hr_body *body, const hr_bodies *among) {
    double tolerance = hr_cast_of(body, hr_fine_of(body->at), (hr_fine){0}).skin / 2;
    hr_body pushed = *body;
    for (int i = 0; i < MOST_PUSHES; i++) {
        hr_contact contact = deepest_contact(ctx, &pushed, among);
        if (contact.depth <= tolerance) {
            *body = pushed;
            return true;
        }
        pushed.at = hr_add(pushed.at, hr_scale(contact.normal, contact.depth));
    }
    return false;
}

/// Removes the part that runs into a surface, and all of it if the rest runs into the one before.
static hr_fine deflect(hr_fine motion, hr_fine normal, hr_fine normal_before) {
    double into = hr_fine_dot(motion, normal);
    if (into >= 0) return motion;
    hr_fine along = hr_fine_add(motion, normal, -into);
    return hr_fine_dot(along, normal_before) < into * 1e-9 ? (hr_fine){0, 0} : along;
}

static void note(hr_slide *slide, hr_hit hit) {
    if (!slide->hit.found) slide->hit = hit;
    bool is_level = fabsf(hit.normal.y) >= fabsf(hit.normal.x);
    slide->on_floor |= is_level && hit.normal.y < 0;
    slide->on_ceiling |= is_level && hit.normal.y > 0;
    slide->on_wall |= !is_level;
}

hr_slide hr_move_and_slide_among(const hr_context *ctx, hr_body *body, hr_vec2 *velocity,
                                 hr_bodies among) {
    if (!isfinite(velocity->x) || !isfinite(velocity->y))
        hr_fail(ctx, "cannot move and slide at (%g, %g); look for a division by zero", velocity->x,
                velocity->y);
    if (!hr_body_is_sound(body)) among = (hr_bodies){0};
    hr_slide slide = {.stuck = !push_clear(ctx, body, &among)};
    hr_fine at = hr_fine_of(body->at), speed = hr_fine_of(*velocity), normal_before = {0, 0};
    hr_fine motion = hr_fine_add((hr_fine){0, 0}, speed, ctx->dt);
    for (int i = 0; i < MOST_SLIDES && (motion.x != 0 || motion.y != 0); i++) {
        hr_cast cast = hr_cast_of(body, at, motion);
        cast.may_leave = true;
        hr_impact impact = hr_cast_run(ctx, &cast, &among);
        at = impact.at;
        if (!impact.hit.found) break;
        note(&slide, impact.hit);
        motion =
            deflect(hr_fine_add(motion, motion, -impact.fraction), impact.normal, normal_before);
        speed = deflect(speed, impact.normal, normal_before);
        normal_before = impact.normal;
    }
    body->at = hr_fine_round(at);
    *velocity = hr_fine_round(speed);
    if (!slide.hit.found) slide.hit = (hr_hit){.at = body->at, .fraction = 1};
    return slide;
}
