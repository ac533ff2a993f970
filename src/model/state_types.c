// Which types a world's state is made of.
#include "model/state.h"
#include "model/state_file.h"
#include "schema/registry.h"

#include <herald/inspect.h>

typedef struct census {
    hr_context ctx;
    /// By id.
    bool *is_held;
} census;

static void note_type(census *count, const hr_schema *schema) {
    if (!schema || count->is_held[schema->id]) return;
    count->is_held[schema->id] = true;
    note_type(count, schema->element);
    for (const hr_field *field = schema->fields; field && field->name; field++)
        note_type(count, field->schema);
}

static bool note_object(void *user, hr_handle object) {
    census *count = user;
    hr_message part = hr_data_of(&count->ctx, object);
    for (int i = 0; part.schema; part = hr_common_at(&count->ctx, object, i++))
        note_type(count, part.schema);
    return true;
}

bool *hr_world_held_types(hr_world *world) {
    hr_state *state = &world->state;
    census count = {hr_world_reader(world, state->root), hr_alloc(hr_schema_count() + 1)};
    hr_object_visit(&count.ctx, state->root, note_object, &count);
    for (uint32_t i = 1; i < state->timers.records.count; i++)
        note_type(&count, state->timers.records.items[i].schema);
    hr_mark_owned(world);
    hr_store_sweep(&state->store);
    for (uint32_t i = 0; i < state->store.blobs.count; i++)
        note_type(&count, state->store.blobs.items[i].item);
    return count.is_held;
}
