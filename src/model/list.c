#include "model/list.h"

enum { LARGEST_SEGMENT = 128 << 10, FEWEST_HOLES_TO_CLOSE = 16 };

static const hr_translator *translator_for(const hr_group *group, const hr_type *type) {
    for (const hr_translator *const *each = group->translators; each && *each; each++) {
        if ((*each)->type == type) return *each;
    }
    return NULL;
}

static void check_base(const hr_context *ctx, const hr_group *group, const hr_type *type) {
    if (!group->base || (type->base && type->base->id == group->base->id) ||
        translator_for(group, type))
        return;
    hr_fail(ctx,
            "cannot spawn %s in \"%s\", whose members have the base data %s; make its first field "
            "(%s, base)",
            type->schema->name, group->name, group->base->name, group->base->name);
}

static hr_pool *pool_for(const hr_context *ctx, hr_list *list, const hr_type *type) {
    hr_pool **link = &list->pools;
    while (*link && (*link)->type != type) link = &(*link)->next;
    if (*link) return *link;
    check_base(ctx, list->group, type);
    *link = hr_heap_alloc(&ctx->world->heap, sizeof **link);
    (*link)->type = type;
    list->wants_ticks |= type->tick || type->distribute || type->group_count;
    list->wants_input |= type->capture || type->input || type->group_count;
    return *link;
}

/// Small at first, since many parents have one child; then whole words, and at most a quarter more.
static uint32_t next_capacity(const hr_pool *pool) {
    uint32_t rows = pool->capacity < 64 ? 3 * pool->capacity + !pool->capacity : 64;
    while (rows >= 64 && rows < HR_MAX_ROWS && rows * 8 <= pool->capacity) rows *= 2;
    while (rows > 1 && (size_t)rows * pool->type->schema->size > LARGEST_SEGMENT) rows /= 2;
    return rows;
}

static size_t word_count(uint32_t rows) {
    return (rows + 63) / 64;
}

static size_t header_size(uint32_t rows) {
    return sizeof(hr_segment) + word_count(rows) * sizeof(uint64_t) + rows * sizeof(hr_handle);
}

static hr_segment *add_segment(const hr_context *ctx, hr_list *list, hr_pool *pool) {
    if (list->segments.count > UINT16_MAX)
        hr_fail(ctx, "the group \"%s\" is full; spread its objects over several",
                list->group->name);
    hr_heap *heap = &ctx->world->heap;
    uint32_t rows = next_capacity(pool);
    hr_segment *segment = hr_heap_alloc(heap, header_size(rows));
    segment->list = list;
    segment->row_size = pool->type->schema->size;
    segment->rows = hr_heap_alloc(heap, (size_t)rows * segment->row_size);
    segment->handles = (hr_handle *)(segment->alive + word_count(rows));
    segment->handlers = hr_handlers_of(ctx->world, pool->type);
    segment->type = pool->type;
    segment->translator = translator_for(list->group, pool->type);
    segment->pool = pool;
    segment->capacity = (uint16_t)rows;
    segment->index = (uint16_t)list->segments.count;
    *hr_heap_vector_add(heap, &list->segments) = segment;
    pool->capacity += rows;
    return segment;
}

hr_segment *hr_list_make_room(const hr_context *ctx, hr_list *list, const hr_type *type) {
    hr_pool *pool = pool_for(ctx, list, type);
    if (!pool->first)
        return pool->first = pool->open = pool->unsettled = add_segment(ctx, list, pool);
    if (!pool->open->next) pool->open->next = add_segment(ctx, list, pool);
    return pool->open = pool->open->next;
}

static void move_extras(hr_world *world, hr_place to, hr_place from) {
    hr_node *node = hr_place_node(from);
    float z = hr_place_z(from);
    if (node || to.segment->nodes) *hr_node_cell(&world->heap, to) = node;
    if (from.segment->z || to.segment->z) *hr_z_cell(&world->heap, to) = z;
}

/// Moves rows down to the end of what their pool has been refilled with.
static void refill(hr_world *world, hr_list *list, hr_rows rows) {
    hr_pool *pool = rows.segment->pool;
    size_t size = rows.segment->row_size;
    while (rows.mask) {
        if (pool->open->count == pool->open->capacity) pool->open = pool->open->next;
        hr_place from = hr_rows_take_first(&rows);
        hr_place to = {pool->open, pool->open->count++};
        if (!hr_runs_extend(world->spare_runs.items, world->spare_runs.count, to.segment, to.row))
            *hr_vector_add(&world->spare_runs) = (hr_run){to.segment->index, to.row, 0};

        hr_handle handle = to.segment->handles[to.row] = hr_place_handle(from);
        world->slots.items[handle.index] =
            (hr_slot){to.segment, handle.generation << HR_ROW_BITS | to.row, list->length++};
        hr_copy_row(hr_place_data(to), hr_place_data(from), size);
        if (list->has_extras) move_extras(world, to, from);
    }
}

/// Makes the bits, nodes and `z` of a segment agree with its new count.
static void clear_tail(hr_segment *segment) {
    for (uint32_t base = 0; base < segment->capacity; base += 64)
        segment->alive[base / 64] = hr_rows_below(base, segment->count);
    size_t spare = segment->capacity - segment->count;
    if (segment->nodes) memset(segment->nodes + segment->count, 0, spare * sizeof(hr_node *));
    if (segment->z) memset(segment->z + segment->count, 0, spare * sizeof(float));
    segment->settled = segment->count;
}

static void compact(hr_world *world, hr_list *list) {
    for (uint32_t i = 0; i < list->segments.count; i++) list->segments.items[i]->count = 0;
    for (hr_pool *pool = list->pools; pool; pool = pool->next) pool->open = pool->first;
    world->spare_runs.count = list->length = 0;
    for (uint32_t run = 0; run < list->runs.count; run++)
        refill(world, list, hr_list_rows(list, run));

    for (uint32_t i = 0; i < list->segments.count; i++) clear_tail(list->segments.items[i]);
    for (hr_pool *pool = list->pools; pool; pool = pool->next) pool->unsettled = pool->open;
    hr_heap_vector_reserve(&world->heap, &list->runs, world->spare_runs.count);
    list->runs.count = (uint32_t)world->spare_runs.count;
    if (list->runs.count)
        memcpy(list->runs.items, world->spare_runs.items, list->runs.count * sizeof(hr_run));
}

void hr_list_tidy(hr_world *world, hr_list *list) {
    list->changed = false;
    uint32_t holes = list->length - list->living;
    // Compacting visits every segment, so it waits for enough holes to pay for that too.
    if (holes > list->living && holes >= FEWEST_HOLES_TO_CLOSE + list->segments.count)
        compact(world, list);
    for (hr_pool *pool = list->pools; pool; pool = pool->next) {
        for (; pool->unsettled != pool->open; pool->unsettled = pool->unsettled->next)
            pool->unsettled->settled = pool->unsettled->count;
        pool->open->settled = pool->open->count;
    }
}

hr_node **hr_node_cell(hr_heap *heap, hr_place place) {
    hr_segment *segment = place.segment;
    if (!segment->nodes)
        segment->nodes = hr_heap_alloc(heap, segment->capacity * sizeof(hr_node *));
    segment->list->has_extras = true;
    return &segment->nodes[place.row];
}

float *hr_z_cell(hr_heap *heap, hr_place place) {
    hr_segment *segment = place.segment;
    if (!segment->z) segment->z = hr_heap_alloc(heap, segment->capacity * sizeof(float));
    segment->list->has_extras = true;
    return &segment->z[place.row];
}

void hr_list_release(hr_heap *heap, hr_list *list) {
    for (uint32_t i = 0; i < list->segments.count; i++) {
        hr_segment *segment = list->segments.items[i];
        size_t rows = segment->capacity;
        hr_heap_release(heap, segment->rows, rows * segment->row_size);
        hr_heap_release(heap, segment->nodes, rows * sizeof(hr_node *));
        hr_heap_release(heap, segment->z, rows * sizeof(float));
        hr_heap_release(heap, segment, header_size(segment->capacity));
    }
    while (list->pools) {
        hr_pool *pool = list->pools;
        list->pools = pool->next;
        hr_heap_release(heap, pool, sizeof *pool);
    }
    hr_heap_vector_release(heap, &list->segments);
    hr_heap_vector_release(heap, &list->runs);
}
