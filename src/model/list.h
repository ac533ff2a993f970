/// The storage of one group's members.
#ifndef HERALD_MODEL_LIST_H
#define HERALD_MODEL_LIST_H

#include "model/state.h"

/// The segment that takes the list's next object of that type, with room for it and its run.
hr_segment *hr_list_make_room(const hr_context *ctx, hr_list *list, const hr_type *type);
/// Lets the list's new objects have events, and closes its holes if there are many.
void hr_list_tidy(hr_world *world, hr_list *list);
void hr_list_release(hr_heap *heap, hr_list *list);

/// Where an object's node and `z` are kept, made on first use.
hr_node **hr_node_cell(hr_heap *heap, hr_place place);
float *hr_z_cell(hr_heap *heap, hr_place place);

/// If `row` follows the last of `runs` in the same word, makes that run longer.
HR_INLINE bool hr_row_runs_extend(hr_row_run *runs, size_t count, const hr_segment *segment,
                                  uint32_t row) {
    if (row % 64 == 0 || count == 0 || runs[count - 1].segment != segment->index) return false;
    runs[count - 1].following++;
    return true;
}

HR_INLINE void hr_list_note_change(hr_world *world, hr_list *list) {
    if (list->changed) return;
    list->changed = true;
    *hr_vector_add(&world->chores.changed_lists) = list;
}

/// Null if no object of that type has been in the list.
HR_INLINE hr_pool *hr_list_pool(const hr_list *list, const hr_type *type) {
    hr_pool *pool = list->pools;
    while (pool && pool->type != type) pool = pool->next;
    return pool;
}

/// A shortcut for `hr_list_named`, since equal literals usually share an address. It may miss.
HR_INLINE hr_list *hr_list_named_by_address(hr_place caller, const char *name) {
    if (!name) return caller.segment->list;
    hr_node *node = hr_place_node(caller);
    if (!node || !node->list_count) node = caller.segment->list->node;
    for (hr_list *list = node->lists; list < node->lists + node->list_count; list++) {
        if (list->group->name == name) return list;
    }
    return NULL;
}

#endif
