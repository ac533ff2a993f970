#include "run/arrival.h"

#include "model/state.h"
#include "schema/parse.h"
#include "schema/value.h"

char *hr_arrival_text(const hr_context *ctx, hr_parcel message, size_t *size) {
    char *text;
    FILE *out = hr_memory_stream_open(&text, size);
    hr_value_print_exactly(&ctx->world->state.store, NULL,
                           (hr_message){HR_SCHEMA(hr_parcel), &message}, out);
    fclose(out);
    return text;
}

// Into a copy, so that an edit that fails half way changes nothing.
static bool read_edit(hr_world *world, const hr_parse_options *options, hr_handle object,
                      const json_t *json, hr_parcel *content, hr_error *error) {
    const hr_slot *slot = hr_living_slot(world, object);
    if (!slot) return hr_error_set(error, "the object to edit is gone");
    const hr_schema *schema = slot->segment->type->schema;
    content->ref = hr_store_add(options->store, schema, 1);
    void *copy = hr_store_get(options->store, content->ref)->items;
    memcpy(copy, hr_place_data(hr_slot_place(slot)), schema->size);
    return hr_value_parse(options, schema, json, copy, error);
}

/// The parcel lasts only until the next event, which even a snapshot may run.
static bool read_text(hr_world *world, const hr_arrival *arrival, hr_parcel *content,
                      hr_error *error) {
    if (arrival->kind != HR_ARRIVAL_MESSAGE && arrival->kind != HR_ARRIVAL_EDIT) return true;
    json_error_t problem;
    json_t *json = json_loadb(arrival->text, arrival->size, 0, &problem);
    if (!json) return hr_error_set(error, "%s", problem.text);
    const hr_parse_options options = {.store = &world->state.store, .keep_handles = true};
    bool ok = arrival->kind == HR_ARRIVAL_EDIT
                  ? read_edit(world, &options, arrival->to, json, content, error)
                  : hr_value_parse(&options, HR_SCHEMA(hr_parcel), json, content, error);
    json_decref(json);
    return ok;
}

bool hr_arrival_check(hr_world *world, const hr_arrival *arrival, hr_error *error) {
    return read_text(world, arrival, &(hr_parcel){0}, error);
}

static void overwrite(void *edited, hr_context *ctx) {
    const hr_message *data = edited;
    memcpy(hr_place_data(hr_own_place(ctx)), data->data, data->schema->size);
}

void hr_arrival_run(hr_world *world, const hr_arrival *arrival) {
    hr_parcel content = {0};
    hr_error error;
    if (!read_text(world, arrival, &content, &error)) return;
    hr_message message = hr_parcel_open(&(hr_context){.world = world}, content);
    switch (arrival->kind) {
    case HR_ARRIVAL_TICK: hr_world_tick(world); break;
    case HR_ARRIVAL_EVENT: hr_world_input(world, &arrival->event); break;
    case HR_ARRIVAL_MESSAGE: hr_world_send(world, arrival->to, message); break;
    case HR_ARRIVAL_EDIT: hr_world_call(world, arrival->to, overwrite, &message); break;
    default: break;
    }
}
