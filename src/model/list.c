#include "model/list.h"

enum { LARGEST_SEGMENT = 64 << 10, FEWEST_HOLES_TO_CLOSE = 16 };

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

static uint32_t copied_init(hr_world *world, const hr_type *type) {
    const hr_schema *schema = type->schema;
    if (type->base && type->base->size == schema->size) schema = type->base;
    bool has_more_to_do = type->init || type->group_count || type->common || schema->owns ||
                          schema->size > HR_MAX_MESSAGE_SIZE ||
                          hr_handlers_of(world, type)[schema->id].function || world->options.trace;
    return has_more_to_do ? 0 : schema->id;
}

static hr_pool *add_pool(const hr_context *ctx, hr_list *list, const hr_type *type) {
    check_base(ctx, list->group, type);
    hr_pool *pool = hr_heap_alloc(&ctx->world->heap, sizeof *pool);
    *pool =
        (hr_pool){.type = type, .next = list->pools, .copied_init = copied_init(ctx->world, type)};
    list->wants_ticks |= type->tick || type->distribute || type->gui || type->group_count;
    list->wants_input |= type->capture || type->input || type->gui || type->group_count;
    return list->pools = pool;
}

/// Small at first, since many parents have one child; then whole words, and at most a sixteenth
/// more.
static uint32_t next_capacity(const hr_pool *pool) {
    uint32_t rows = pool->capacity < 64 ? 3 * pool->capacity + !pool->capacity : 64;
    while (rows >= 64 && rows < HR_MAX_ROWS && rows * 32 <= pool->capacity) rows *= 2;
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
    hr_heap_vector_reserve(&ctx->world->heap, &list->runs, list->runs.count + 1);
    hr_pool *pool = hr_list_pool(list, type);
    if (!pool) {
        pool = add_pool(ctx, list, type);
        pool->first = pool->open = pool->unsettled = add_segment(ctx, list, pool);
    }
    if (pool->open->count < pool->open->capacity) return pool->open;
    if (!pool->open->next) pool->open->next = add_segment(ctx, list, pool);
    return pool->open = pool->open->next;
}

static void move_extras(hr_world *world, hr_place to, hr_place from) {
    hr_node *node = hr_place_node(from);
    float z = hr_place_z(from);
    if (node || to.segment->nodes) *hr_node_cell(&world->heap, to) = node;
    if (from.segment->z || to.segment->z) *hr_z_cell(&world->heap, to) = z;
}

/// Moves rows down to the end of what their pool has been refilled with, as many as fit in one run.
static void refill(hr_world *world, hr_list *list, hr_rows *rows) {
    hr_pool *pool = rows->segment->pool;
    if (pool->open->count == pool->open->capacity) pool->open = pool->open->next;
    hr_segment *to = pool->open;
    uint32_t first = to->count;
    uint32_t end = (first | 63) + 1 < to->capacity ? (first | 63) + 1 : to->capacity;

    // Held in locals, since each row's copy could otherwise change any of them.
    hr_slot *slots = world->slots.items;
    hr_rows rest = *rows;
    const hr_handle *from_handles = rest.segment->handles;
    const char *from_rows = rest.segment->rows;
    hr_handle *to_handles = to->handles;
    size_t size = to->row_size;
    char *to_row = to->rows + first * size;
    uint32_t position = list->length;
    bool has_extras = list->has_extras;
    uint32_t row = first;
    for (; rest.mask && row < end; row++, to_row += size) {
        hr_place from = hr_rows_take_first(&rest);
        hr_handle handle = to_handles[row] = from_handles[from.row];
        slots[handle.index] = (hr_slot){to, handle.generation << HR_ROW_BITS | row, position++};
        hr_copy_row(to_row, from_rows + from.row * size, size);
        if (has_extras) move_extras(world, (hr_place){to, row}, from);
    }
    *rows = rest;
    list->length = position;
    to->count = (uint16_t)row;
    if (!hr_row_runs_extend(world->spare_runs.items, world->spare_runs.count, to, first))
        *hr_vector_add(&world->spare_runs) = (hr_row_run){to->index, first, 0};
    world->spare_runs.items[world->spare_runs.count - 1].following += row - first - 1;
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
    world->spare_runs.count = list->length = list->first_run = list->first_position = 0;
    for (uint32_t run = 0; run < list->runs.count; run++) {
        for (hr_rows rows = hr_list_rows(list, run); rows.mask;) refill(world, list, &rows);
    }

    for (uint32_t i = 0; i < list->segments.count; i++) clear_tail(list->segments.items[i]);
    for (hr_pool *pool = list->pools; pool; pool = pool->next) pool->unsettled = pool->open;
    hr_heap_vector_reserve(&world->heap, &list->runs, world->spare_runs.count);
    list->runs.count = (uint32_t)world->spare_runs.count;
    if (list->runs.count)
        memcpy(list->runs.items, world->spare_runs.items, list->runs.count * sizeof(hr_row_run));
}

/// Compacting visits every object and segment, so it waits for enough holes to pay for that. A
/// small list waits longer, since its holes take little memory.
static bool is_worth_compacting(const hr_list *list) {
    uint32_t patience = list->living < HR_MAX_ROWS ? list->living : HR_MAX_ROWS;
    return list->length - list->living >
           list->living + patience + list->segments.count + FEWEST_HOLES_TO_CLOSE;
}

void hr_list_tidy(hr_world *world, hr_list *list) {
    list->changed = false;
    if (is_worth_compacting(list)) compact(world, list);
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
