// A tree that is kept in state. Its colliders lie in the order of its slots.
#include "kit/collision/curve.h"
#include "kit/collision/search.h"
#include "kit/collision/tree.h"

HR_DEFINE_ARRAY(hr_colliders, hr_collider);
HR_DEFINE_ARRAY(hr_space_nodes, hr_space_node);
HR_DEFINE(hr_space);

static void build(hr_space *space, hr_context *ctx, hr_gathered all) {
    hr_levels levels = hr_levels_for(all.count, 0);
    hr_colliders_resize(ctx, &space->colliders, (int)all.count);
    hr_space_nodes_resize(ctx, &space->nodes, all.count ? (int)hr_levels_node_count(&levels) : 0);
    if (all.count) {
        uint32_t *order = hr_curve_order(ctx, all);
        hr_tree_fill(hr_space_nodes_at(ctx, space->nodes, 0), &levels, all, order);
        hr_collider *kept = hr_colliders_at(ctx, space->colliders, 0);
        for (uint32_t i = 0; i < all.count; i++) kept[i] = all.colliders[order[i]];
        hr_scratch_release(ctx, order);
    }
    hr_scratch_release(ctx, all.colliders);
}

void hr_space_build_of(hr_context *ctx, hr_space *space, hr_target target) {
    build(space, ctx, hr_gather(ctx, target));
}

void hr_space_build_from(hr_context *ctx, hr_space *space, const hr_body *bodies, int count) {
    if (count < 0 || count > HR_MAX_OBJECTS)
        hr_fail(ctx, "cannot build a space of %d bodies; give from 0 to %d", count, HR_MAX_OBJECTS);
    hr_gathered all = {hr_scratch(ctx, NULL, (size_t)count * sizeof(hr_collider)), 0};
    for (int i = 0; i < count; i++) {
        if (hr_body_is_sound(&bodies[i]))
            all.colliders[all.count++] = (hr_collider){.body = bodies[i], .index = i};
    }
    build(space, ctx, all);
}

typedef struct descent {
    hr_search *search;
    hr_levels levels;
    const hr_space_node *nodes;
    const hr_collider *colliders;
    uint32_t count;
} descent;

static void descend(const descent *down, int level, uint32_t index) {
    hr_search *search = down->search;
    const uint32_t *starts = down->levels.starts;
    // In a space from a file, a slot that should be empty may not be.
    uint32_t children = level ? starts[level] - starts[level - 1] : down->count;
    const hr_space_node *node = &down->nodes[starts[level] + index];
    for (uint64_t near = hr_node_overlaps(node, search->bounds); near;) {
        uint32_t slot = hr_take_bit(&near), child = index * HR_FAN + slot;
        if (child >= children) break;
        if (search->reaches && !search->reaches(search, hr_node_slot(node, slot))) continue;
        if (level > 0)
            descend(down, level - 1, child);
        else
            hr_search_offer(search, &down->colliders[child]);
    }
}

static void offer_space(const void *data, const hr_context *ctx, hr_search *search) {
    const hr_space *space = data;
    int count = hr_colliders_count(ctx, space->colliders);
    if (!count) return;
    descent down = {search, hr_levels_for((uint32_t)count, 0),
                    hr_space_nodes_items(ctx, space->nodes),
                    hr_colliders_items(ctx, space->colliders), (uint32_t)count};
    if ((uint32_t)hr_space_nodes_count(ctx, space->nodes) != hr_levels_node_count(&down.levels))
        hr_fail(ctx, "the hr_space has been changed since it was built; build it again");
    descend(&down, down.levels.top, 0);
}

hr_bodies hr_bodies_of_space(const hr_space *space) {
    return (hr_bodies){.offer = offer_space, .data = space};
}
