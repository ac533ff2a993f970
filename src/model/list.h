/// The storage of one group's members.
#ifndef HERALD_MODEL_LIST_H
#define HERALD_MODEL_LIST_H

#include "model/state.h"

/// The segment that takes the list's next object of that type, with room for it.
hr_segment *hr_list_make_room(const hr_context *ctx, hr_list *list, const hr_type *type);
/// Lets the list's new objects have events, and closes its holes if there are many.
void hr_list_tidy(hr_world *world, hr_list *list);
void hr_list_release(hr_heap *heap, hr_list *list);

/// Where an object's node and `z` are kept, made on first use.
hr_node **hr_node_cell(hr_heap *heap, hr_place place);
float *hr_z_cell(hr_heap *heap, hr_place place);

/// If `row` follows the last of `runs` in the same word, makes that run longer.
HR_INLINE bool hr_runs_extend(hr_run *runs, size_t count, const hr_segment *segment, uint32_t row) {
    if (row % 64 == 0 || count == 0 || runs[count - 1].segment != segment->index) return false;
    runs[count - 1].following++;
    return true;
}

HR_INLINE void hr_list_note_change(hr_world *world, hr_list *list) {
    if (list->changed) return;
    list->changed = true;
    *hr_vector_add(&world->chores.changed_lists) = list;
}

/// Takes the next row for an object of that type. The caller fills it in.
HR_INLINE hr_place hr_list_append(const hr_context *ctx, hr_list *list, const hr_type *type) {
    hr_pool *pool = list->pools;
    while (pool && pool->type != type) pool = pool->next;
    hr_segment *segment = pool && pool->open->count < pool->open->capacity
                              ? pool->open
                              : hr_list_make_room(ctx, list, type);
    uint32_t row = segment->count++;
    segment->alive[row / 64] |= hr_row_bit(row);
    if (!hr_runs_extend(list->runs.items, list->runs.count, segment, row))
        *hr_heap_vector_add(&ctx->world->heap, &list->runs) = (hr_run){segment->index, row, 0};
    list->length++;
    list->living++;
    hr_list_note_change(ctx->world, list);
    return (hr_place){segment, row};
}

#endif
