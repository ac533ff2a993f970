#include "host/save_format.h"

#include "base/hash.h"
#include "host/files.h"
#include <herald/utf8.h>

#include <herald/world.h>
#include <inttypes.h>
#include <string.h>

#define FORMAT "herald-save"

static uint64_t hash_text(const char *text, uint64_t seed) {
    return hr_hash_bytes(text, strlen(text), seed);
}

static uint64_t hash_number(uint64_t number, uint64_t seed) {
    unsigned char bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned char)(number >> 8 * i);
    return hr_hash_bytes(bytes, sizeof bytes, seed);
}

// An object's members are summed, so their order does not count. The seeds tell the kinds apart.
static uint64_t hash_json(json_t *json) {
    uint64_t bits = 0;
    if (json_is_string(json)) return hash_text(json_string_value(json), 's');
    if (json_is_integer(json)) return hash_number((uint64_t)json_integer_value(json), 'i');
    if (json_is_real(json)) {
        memcpy(&bits, &(double){json_real_value(json)}, sizeof bits);
        return hash_number(bits, 'r');
    }
    if (json_is_array(json)) {
        for (size_t i = 0; i < json_array_size(json); i++)
            bits = hash_number(hash_json(json_array_get(json, i)), bits);
        return hash_number(bits, 'a');
    }
    if (json_is_object(json)) {
        for (void *it = json_object_iter(json); it; it = json_object_iter_next(json, it))
            bits += hash_text(json_object_iter_key(it), hash_json(json_object_iter_value(it)));
        return hash_number(bits, 'o');
    }
    return hash_number(json_is_true(json), json_is_null(json) ? 'n' : 'b');
}

typedef struct checksum {
    char text[17];
} checksum;

static checksum checksum_of(json_t *data) {
    checksum sum;
    snprintf(sum.text, sizeof sum.text, "%016" PRIx64, hash_json(data));
    return sum;
}

// The file is read back before it is given its checksum, so one that would not load is refused.
char *hr_save_encode(const hr_context *ctx, hr_parcel data, hr_error *error) {
    char *text;
    size_t size;
    FILE *out = hr_memory_stream_open(&text, &size);
    fprintf(out, "{\n  \"format\": \"" FORMAT "\",\n  \"version\": %d,\n  \"checksum\": \"",
            HR_SAVE_VERSION);
    long checksum_at = ftell(out);
    fprintf(out, "%016d\",\n  \"data\": ", 0);
    hr_print(ctx, (hr_message){HR_SCHEMA(hr_parcel), &data}, out);
    fputs("\n}\n", out);
    fclose(out);

    json_error_t problem;
    json_t *json = size <= HR_MAX_SAVE_SIZE ? json_loadb(text, size, 0, &problem) : NULL;
    if (json) {
        checksum sum = checksum_of(json_object_get(json, "data"));
        memcpy(text + checksum_at, sum.text, sizeof sum.text - 1);
        json_decref(json);
        return text;
    }
    if (size > HR_MAX_SAVE_SIZE)
        hr_error_set(error, "it would take %zu bytes, and the limit is %d", size, HR_MAX_SAVE_SIZE);
    else
        hr_error_set(error, "it could not be read back: %s", problem.text);
    free(text);
    return NULL;
}

static hr_save_status check_envelope(json_t *json, hr_error *error) {
    const char *format = json_string_value(json_object_get(json, "format"));
    const char *sum = json_string_value(json_object_get(json, "checksum"));
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    json_t *data = json_object_get(json, "data");
    if (!format || strcmp(format, FORMAT) != 0 || version < 1) {
        hr_error_set(error, "damaged, or not a save: it does not give its format and version");
        return HR_SAVE_DAMAGED;
    }
    if (version > HR_SAVE_VERSION) {
        hr_error_set(error, "saved in a newer format, %lld; this build reads up to %d",
                     (long long)version, HR_SAVE_VERSION);
        return HR_SAVE_INCOMPATIBLE;
    }
    if (sum && data && strcmp(sum, checksum_of(data).text) == 0) return HR_SAVE_LOADED;
    hr_error_set(error, "damaged: its checksum does not match its data");
    return HR_SAVE_DAMAGED;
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
    size_t mark = hr_utf8_mark_length(text);
    json_error_t problem;
    json_t *json = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &problem);
    if (!json) {
        hr_error_set(error, "damaged at line %d: %s", problem.line, problem.text);
        return HR_SAVE_DAMAGED;
    }
    hr_save_status status = check_envelope(json, error);
    if (status == HR_SAVE_LOADED &&
        !parse_data(json_object_get(json, "data"), schema, store, data, error))
        status = HR_SAVE_INCOMPATIBLE;
    json_decref(json);
    return status;
}
