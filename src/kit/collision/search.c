// Sources of bodies, and the queries for overlap.
#include "kit/collision/search.h"

#include <stdlib.h>

hr_rect hr_search_area(const hr_search *search) {
    hr_bounds b = search->bounds;
    return hr_rect(b.left, b.top, b.right - b.left, b.bottom - b.top);
}

bool hr_search_reaches(const hr_search *search, hr_rect area) {
    hr_bounds bounds = {area.x, area.y, area.x + area.width, area.y + area.height};
    return hr_bounds_overlap(search->bounds, bounds) &&
           (!search->reaches || search->reaches(search, bounds));
}

void hr_search_offer(hr_search *search, const hr_collider *collider) {
    if (hr_bounds_overlap(search->bounds, hr_bounds_of(&collider->body)) &&
        hr_body_is_sound(&collider->body) && !hr_same(collider->handle, search->ctx->self) &&
        hr_collider_is_alive(search->ctx, collider))
        search->take(search, collider);
}

void hr_search_run(hr_search *search, const hr_bodies *among) {
    if (among->offer) among->offer(among->data, search->ctx, search);
    if (among->target.kind == HR_TARGET_HANDLE && !among->target.handle.index) return;
    hr_gathered all = hr_gather(search->ctx, among->target);
    for (uint32_t i = 0; i < all.count; i++) hr_search_offer(search, &all.colliders[i]);
    hr_scratch_release(search->ctx, all.colliders);
}

typedef struct collector {
    hr_search search;
    hr_overlap found;
} collector;

static void collect(hr_search *search, const hr_collider *collider) {
    hr_overlap *found = &((collector *)search)->found;
    found->colliders =
        hr_scratch(search->ctx, found->colliders, (found->count + 1) * sizeof *collider);
    found->colliders[found->count++] = *collider;
}

/// A source and a target may use the same index, and `qsort` may put equals in any order.
static int by_index(const void *first, const void *second) {
    const hr_collider *a = first, *b = second;
    if (a->index != b->index) return a->index < b->index ? -1 : 1;
    return (a->handle.index > b->handle.index) - (a->handle.index < b->handle.index);
}

static hr_overlap find_overlaps(const hr_context *ctx, hr_body probe, bool is_point,
                                const hr_bodies *among) {
    hr_bounds bounds = is_point ? hr_bounds_of_point(probe.at) : hr_bounds_of(&probe);
    collector all = {{.ctx = ctx, .bounds = bounds, .take = collect}, {.ctx = ctx, .probe = probe}};
    if (hr_body_is_sound(&probe)) hr_search_run(&all.search, among);
    if (all.found.count > 1)
        qsort(all.found.colliders, all.found.count, sizeof(hr_collider), by_index);
    return all.found;
}

hr_overlap hr_overlaps_of(const hr_context *ctx, hr_body body, hr_bodies among) {
    return find_overlaps(ctx, body, false, &among);
}

hr_overlap hr_overlaps_at(const hr_context *ctx, hr_vec2 point, hr_bodies among) {
    return find_overlaps(ctx, (hr_body){.at = point}, true, &among);
}

bool hr_overlap_next(hr_overlap *overlap) {
    while (overlap->next < overlap->count) {
        const hr_collider *found = &overlap->colliders[overlap->next++];
        if (!hr_collider_is_alive(overlap->ctx, found) ||
            !hr_body_contact(&overlap->probe, &found->body, &overlap->contact))
            continue;
        overlap->handle = found->handle;
        overlap->index = found->index;
        overlap->body = found->body;
        return true;
    }
    hr_scratch_release(overlap->ctx, overlap->colliders);
    overlap->colliders = NULL;
    return false;
}
