#include "host/save/format.h"

#include "model/state.h"
#include "run/envelope.h"
#include "schema/value.h"

static const hr_file_format format = {"herald-save", "save", HR_SAVE_VERSION, HR_MAX_SAVE_SIZE};

char *hr_save_encode(const hr_context *ctx, hr_parcel data, hr_error *error) {
    hr_envelope envelope;
    hr_value_print_exactly(&ctx->world->state.store, NULL, hr_message_of(hr_parcel, &data),
                           hr_envelope_start(&envelope, &format));
    return hr_envelope_seal(&envelope, error);
}

static bool parse_data(const json_t *json, const hr_schema *schema, hr_store *store,
                       hr_parcel *data, hr_error *error) {
    const hr_parse_options options = {.store = store};
    bool ok = schema
                  ? hr_parcel_parse(&options, schema, json_object_get(json, "value"), data, error)
                  : hr_value_parse(&options, HR_SCHEMA(hr_parcel), json, data, error);
    if (ok) return true;
    *data = (hr_parcel){0};
    return hr_error_set(error, "saved by another version of the game: %s", error->text);
}

hr_save_status hr_save_decode(const char *text, size_t size, const hr_schema *schema,
                              hr_store *store, hr_parcel *data, hr_error *error) {
    json_t *json = NULL;
    hr_save_status status = hr_envelope_open(&format, text, size, &json, error);
    if (status == HR_SAVE_LOADED && !parse_data(json, schema, store, data, error))
        status = HR_SAVE_INCOMPATIBLE;
    json_decref(json);
    return status;
}
