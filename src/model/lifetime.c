// Spawning and destroying.
#include "model/list.h"

/// A slot whose generations have run out is retired, so that no handle is ever used twice.
enum { LAST_GENERATION = (1 << (32 - HR_ROW_BITS)) - 2 };

static uint32_t add_slot(const hr_context *ctx, const hr_type *type) {
    hr_slots *slots = &ctx->world->slots;
    if (slots->count > HR_MAX_OBJECTS)
        hr_fail(
            ctx,
            "cannot spawn %s: the world is at its limit of %d objects; destroy those that are done",
            type->schema->name, HR_MAX_OBJECTS);
    *hr_vector_add(slots) = (hr_slot){0};
    return (uint32_t)slots->count - 1;
}

HR_INLINE hr_handle take_slot(const hr_context *ctx, hr_place place) {
    hr_world *world = ctx->world;
    uint32_t index = world->state.first_free_slot;
    if (!index) index = add_slot(ctx, place.segment->type);
    hr_slot *slot = &world->slots.items[index];
    world->state.first_free_slot = slot->position;
    hr_handle handle = {index, hr_slot_generation(slot) + 1};
    *slot = (hr_slot){place.segment, handle.generation << HR_ROW_BITS | place.row,
                      place.segment->list->length - 1};
    return place.segment->handles[place.row] = handle;
}

static void take_init_message(hr_context *ctx, hr_context *spawned, hr_place place,
                              hr_message init) {
    const hr_type *type = place.segment->type;
    uint32_t id = init.schema->id;
    bool is_own_data = id == type->schema->id || (type->base && id == type->base->id);
    const hr_letter *letter = hr_letter_write(ctx, init, "its spawn");
    if (!is_own_data || place.segment->handlers[id]) {
        hr_deliver(spawned, place, letter);
        return;
    }
    hr_trace(ctx->world, letter, spawned->self, false);
    memcpy(hr_place_data(place), letter->data, init.schema->size);
}

static void initialise(hr_context *ctx, hr_place place, hr_message init) {
    hr_world *world = ctx->world;
    const hr_type *type = place.segment->type;
    if (++world->spawn_depth > HR_MAX_DEPTH)
        hr_fail(ctx,
                "cannot spawn %s: spawns are nested %d deep, the limit; does an `init` always "
                "spawn another?",
                type->schema->name, HR_MAX_DEPTH);
    memset(hr_place_data(place), 0, place.segment->row_size);
    hr_context spawned = hr_context_for(world, hr_place_handle(place));
    if (type->group_count) hr_node_of(world, place);
    if (type->common) hr_common_add(&spawned, spawned.self, type->common);
    if (init.schema) take_init_message(ctx, &spawned, place, init);

    spawned.sender = ctx->self;
    spawned.letter = NULL;
    if (type->init && hr_place_is_alive(place)) type->init(hr_place_data(place), &spawned);
    hr_settle(world, hr_place_node(place));
    world->spawn_depth--;
}

/// Whether copying the init message is all that there is to do.
HR_INLINE bool is_plain_copy(const hr_world *world, const hr_segment *segment, hr_message init) {
    const hr_type *type = segment->type;
    return init.schema && init.schema->id == type->schema->id && !init.schema->owns &&
           !type->init && !type->group_count && !type->common &&
           !segment->handlers[init.schema->id] && !world->options.trace;
}

HR_INLINE hr_handle spawn(hr_context *ctx, hr_list *list, const hr_type *type, hr_message init) {
    if (list->node->destroyed) return (hr_handle){0};
    if (list->node->depth >= HR_MAX_DEPTH)
        hr_fail(ctx,
                "cannot spawn %s: the tree is %d deep here, the limit; spawn siblings in place of "
                "children",
                type->schema->name, HR_MAX_DEPTH);
    hr_place place = hr_list_append(ctx, list, type);
    hr_handle handle = take_slot(ctx, place);
    if (is_plain_copy(ctx->world, place.segment, init))
        hr_copy_row(hr_place_data(place), init.data, init.schema->size);
    else
        initialise(ctx, place, init);
    return handle;
}

hr_handle hr_spawn_into(hr_context *ctx, hr_list *list, const hr_type *type, hr_message init) {
    return spawn(ctx, list, type, init);
}

hr_handle hr_spawn_type(hr_context *ctx, const char *group, const hr_type *type, hr_message init) {
    // Equal literals in one file usually share an address, which spares comparing their text.
    hr_node *node = hr_place_node(hr_own_place(ctx));
    for (uint32_t i = 0; node && i < node->list_count; i++) {
        if (node->lists[i].group->name == group) return spawn(ctx, &node->lists[i], type, init);
    }
    return hr_spawn_into(ctx, hr_list_named(ctx, group), type, init);
}

static void destroy_node(hr_world *world, hr_place place, hr_node *node);

HR_INLINE void destroy(hr_world *world, uint32_t index) {
    hr_slot *slot = &world->slots.items[index];
    hr_place place = hr_slot_place(slot);
    slot->stamp += HR_MAX_ROWS;
    place.segment->alive[place.row / 64] &= ~hr_row_bit(place.row);
    place.segment->list->living--;
    hr_list_note_change(world, place.segment->list);
    *hr_vector_add(&world->chores.dead_slots) = index;
    hr_node *node = hr_place_node(place);
    if (node) destroy_node(world, place, node);
    if (place.segment->type->leave) *hr_vector_add(&world->chores.leaving) = index;
}

static void destroy_node(hr_world *world, hr_place place, hr_node *node) {
    node->destroyed = true;
    place.segment->list->paused -= node->paused;
    hr_tags_forget(node);
    for (uint32_t i = 0; i < node->list_count; i++) {
        for (hr_walk walk = {.list = &node->lists[i]}; hr_walk_next(&walk);)
            destroy(world, hr_place_handle(walk.place).index);
    }
    *hr_vector_add(&world->chores.dead_nodes) = node;
}

void hr_destroy(hr_context *ctx, hr_handle object) {
    if (hr_living_slot(ctx->world, object)) destroy(ctx->world, object.index);
}

void hr_run_leave(hr_world *world, uint32_t slot) {
    hr_place place = hr_place_at(world, slot);
    hr_context ctx = hr_context_for(world, hr_place_handle(place));
    place.segment->type->leave(hr_place_data(place), &ctx);
    hr_settle_upward(world, place);
}

static void free_dead_slots(hr_world *world) {
    uint32_t first_free = world->state.first_free_slot;
    for (size_t i = world->chores.dead_slots.count; i-- > 0;) {
        uint32_t index = world->chores.dead_slots.items[i];
        hr_slot *slot = &world->slots.items[index];
        slot->segment = NULL;
        if (hr_slot_generation(slot) >= LAST_GENERATION) continue;
        slot->position = first_free;
        first_free = index;
    }
    world->state.first_free_slot = first_free;
    world->chores.dead_slots.count = 0;
}

void hr_tidy_up(hr_world *world) {
    hr_chores *chores = &world->chores;
    free_dead_slots(world);
    for (size_t i = 0; i < chores->changed_lists.count; i++) {
        hr_list *list = chores->changed_lists.items[i];
        if (!list->node->destroyed) hr_list_tidy(world, list);
    }
    for (size_t i = 0; i < chores->dead_nodes.count; i++)
        hr_node_release(world, chores->dead_nodes.items[i]);
    chores->changed_lists.count = chores->dead_nodes.count = 0;
    hr_tags_tidy(world);
}
