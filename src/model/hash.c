// The hash of a world covers all that can affect its future, and nothing of how it is stored.
#include "model/state.h"
#include "schema/value.h"

static void hash_list(const hr_store *store, const hr_list *list, hr_hasher *hasher);

static void hash_node(const hr_store *store, const hr_node *node, hr_hasher *hasher) {
    hr_hasher_add_number(hasher, node->drawn_by_parent * 8u + node->deaf * 4u + node->paused * 2u +
                                     node->hidden);
    for (const hr_tag_link *link = node->tags; link; link = link->next)
        hr_hasher_add_text(hasher, link->set->name.text);
    hr_hasher_add_text(hasher, "");
    for (const hr_common_link *link = node->commons; link; link = link->next) {
        hr_hasher_add_text(hasher, link->schema->name);
        hr_hasher_add_number(hasher, hr_value_hash(store, link->schema, link->data));
    }
    for (uint32_t i = 0; i < node->list_count; i++) hash_list(store, &node->lists[i], hasher);
}

/// A node with nothing in it, such as one that has lost its last tag, is the same as none.
static bool is_blank(const hr_node *node) {
    return !node || !(node->list_count || node->tags || node->commons || node->paused ||
                      node->deaf || node->hidden || node->drawn_by_parent);
}

static void hash_list(const hr_store *store, const hr_list *list, hr_hasher *hasher) {
    hr_hasher_add_number(hasher, list->living);
    for (hr_walk walk = {.list = list}; hr_walk_next(&walk);) {
        const hr_schema *schema = walk.place.segment->type->schema;
        hr_handle handle = hr_place_handle(walk.place);
        float z = hr_place_z(walk.place);
        hr_hasher_add_text(hasher, schema->name);
        hr_hasher_add(hasher, &handle, sizeof handle);
        hr_hasher_add(hasher, &z, sizeof z);
        hr_hasher_add_number(hasher, hr_value_hash(store, schema, hr_place_data(walk.place)));
        if (!is_blank(hr_place_node(walk.place)))
            hash_node(store, hr_place_node(walk.place), hasher);
    }
}

uint64_t hr_world_hash(const hr_world *world) {
    hr_foreign_save(world, NULL);
    hr_hasher hasher = {0};
    hr_hasher_add_number(&hasher, world->state.tick);
    hr_hasher_add_number(&hasher, world->state.random);
    // The free slots decide the handles of objects to come.
    for (uint32_t index = world->state.first_free_slot; index;
         index = world->slots.items[index].position) {
        hr_handle next = {index, hr_slot_generation(&world->slots.items[index])};
        hr_hasher_add(&hasher, &next, sizeof next);
    }
    hash_list(&world->state.store, &world->state.top->lists[0], &hasher);
    hr_timers_hash(world, &hasher);
    return hr_hasher_result(&hasher);
}

uint64_t hr_hash(const hr_context *ctx, hr_message value) {
    const hr_store *store = &ctx->world->state.store;
    return hr_hash_number(value.schema ? hr_value_hash(store, value.schema, value.data) : 0, 0);
}
