#include "run/envelope.h"

#include "base/hash.h"
#include "base/memory.h"
#include "run/memory_stream.h"

#include <herald/utf8.h>
#include <inttypes.h>
#include <string.h>

// An object's members are summed, so their order does not count. The seeds tell the kinds apart.
static uint64_t hash_json(json_t *json) {
    uint64_t bits = 0;
    if (json_is_string(json)) return hr_hash_text(json_string_value(json), 's');
    if (json_is_integer(json)) return hr_hash_number((uint64_t)json_integer_value(json), 'i');
    if (json_is_real(json)) {
        memcpy(&bits, &(double){json_real_value(json)}, sizeof bits);
        return hr_hash_number(bits, 'r');
    }
    if (json_is_array(json)) {
        for (size_t i = 0; i < json_array_size(json); i++)
            bits = hr_hash_number(hash_json(json_array_get(json, i)), bits);
        return hr_hash_number(bits, 'a');
    }
    if (json_is_object(json)) {
        for (void *it = json_object_iter(json); it; it = json_object_iter_next(json, it))
            bits += hr_hash_text(json_object_iter_key(it), hash_json(json_object_iter_value(it)));
        return hr_hash_number(bits, 'o');
    }
    return hr_hash_number(json_is_true(json), json_is_null(json) ? 'n' : 'b');
}

typedef struct checksum {
    char text[17];
} checksum;

static checksum checksum_of(json_t *data) {
    checksum sum;
    snprintf(sum.text, sizeof sum.text, "%016" PRIx64, hash_json(data));
    return sum;
}

FILE *hr_envelope_start(hr_envelope *envelope, const hr_file_format *format) {
    envelope->format = format;
    FILE *out = envelope->out =
        hr_memory_stream_open_within(&envelope->text, &envelope->size, format->limit);
    fprintf(out, "{\n  \"format\": \"%s\",\n  \"version\": %d,\n  \"checksum\": \"", format->name,
            format->version);
    fflush(out);
    envelope->checksum_at = envelope->size;
    fprintf(out, "%016d\",\n  \"data\": ", 0);
    return out;
}

// The file is read back before it is given its checksum, so one that would not load is refused.
char *hr_envelope_seal(hr_envelope *envelope, hr_error *error) {
    fputs("\n}\n", envelope->out);
    fclose(envelope->out);
    size_t size = envelope->size, limit = envelope->format->limit;
    json_error_t problem;
    json_t *json = size <= limit ? json_loadb(envelope->text, size, 0, &problem) : NULL;
    if (json) {
        checksum sum = checksum_of(json_object_get(json, "data"));
        memcpy(envelope->text + envelope->checksum_at, sum.text, sizeof sum.text - 1);
        json_decref(json);
        return envelope->text;
    }
    if (size > limit)
        hr_error_set(error, "it would be too large: the limit is %zu bytes", limit);
    else
        hr_error_set(error, "it could not be read back: %s", problem.text);
    free(envelope->text);
    return NULL;
}

static hr_save_status check(const hr_file_format *format, json_t *json, hr_error *error) {
    const char *name = json_string_value(json_object_get(json, "format"));
    const char *sum = json_string_value(json_object_get(json, "checksum"));
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    json_t *data = json_object_get(json, "data");
    if (!name || strcmp(name, format->name) != 0 || version < 1) {
        hr_error_set(error, "damaged, or not a %s: it does not give its format and version",
                     format->noun);
        return HR_SAVE_DAMAGED;
    }
    if (version > format->version) {
        hr_error_set(error, "saved in a newer format, %lld; this build reads up to %d",
                     (long long)version, format->version);
        return HR_SAVE_INCOMPATIBLE;
    }
    if (sum && data && strcmp(sum, checksum_of(data).text) == 0) return HR_SAVE_LOADED;
    hr_error_set(error, "damaged: its checksum does not match its data");
    return HR_SAVE_DAMAGED;
}

hr_save_status hr_envelope_open(const hr_file_format *format, const char *text, size_t size,
                                json_t **data, hr_error *error) {
    size_t mark = hr_utf8_mark_length(text);
    json_error_t problem;
    json_t *json = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &problem);
    if (!json) {
        hr_error_set(error, "damaged at line %d: %s", problem.line, problem.text);
        return HR_SAVE_DAMAGED;
    }
    hr_save_status status = check(format, json, error);
    if (status == HR_SAVE_LOADED) *data = json_incref(json_object_get(json, "data"));
    json_decref(json);
    return status;
}
