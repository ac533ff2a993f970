#include "base/utf8.h"
#include "schema/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void hr_text_print(const char *text, FILE *out) {
    putc('"', out);
    while (*text) {
        const char *start = text;
        uint32_t code = hr_utf8_next(&text);
        if (code == '"' || code == '\\') putc('\\', out);
        if (code < 0x20 || (code >= 0x7F && code < 0xA0) || code == HR_REPLACEMENT_CHARACTER)
            fprintf(out, "\\u%04" PRIx32, code);
        else
            fwrite(start, 1, (size_t)(text - start), out);
    }
    putc('"', out);
}

static int64_t read_signed(const void *value, uint32_t size) {
    switch (size) {
    case 1: return *(const int8_t *)value;
    case 2: return *(const int16_t *)value;
    case 4: return *(const int32_t *)value;
    default: return *(const int64_t *)value;
    }
}

/// With the fewest digits that read back as the same number.
static void print_float(const void *value, bool single, FILE *out) {
    double number = single ? *(const float *)value : *(const double *)value;
    if (!isfinite(number)) {
        hr_text_print(isnan(number) ? "nan" : number < 0 ? "-inf" : "inf", out);
        return;
    }
    char text[32];
    for (int digits = single ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        double read = strtod(text, NULL);
        if (single ? (float)read == number : read == number) break;
    }
    char *locale_point = strchr(text, ',');
    if (locale_point) *locale_point = '.';
    // A reader would take a bare -0 for the integer 0.
    fputs(strcmp(text, "-0") == 0 ? "-0.0" : text, out);
}

static void print_unsigned(const void *value, uint32_t size, FILE *out) {
    uint64_t number = (uint64_t)read_signed(value, size) & UINT64_MAX >> (64 - 8 * size);
    fprintf(out, number > INT64_MAX ? "\"%" PRIu64 "\"" : "%" PRIu64, number);
}

static void print_enum(const hr_schema *schema, int64_t number, FILE *out) {
    const hr_field *value = schema->fields;
    while (value->name && value - schema->fields != number) value++;
    if (value->name)
        hr_text_print(value->name, out);
    else
        fprintf(out, "%" PRId64, number);
}

static void print_list(const hr_store *store, const hr_schema *item, const char *items,
                       uint32_t count, FILE *out) {
    putc('[', out);
    for (uint32_t i = 0; i < count; i++) {
        if (i) fputs(", ", out);
        hr_value_print(store, item, items + (size_t)i * item->size, out);
    }
    putc(']', out);
}

static void print_struct(const hr_store *store, const hr_schema *schema, const char *value,
                         FILE *out) {
    putc('{', out);
    for (const hr_field *field = schema->fields; field->name; field++) {
        fprintf(out, "%s\"%s\": ", field == schema->fields ? "" : ", ", field->name);
        if (field->length)
            print_list(store, field->schema, value + field->offset, field->length, out);
        else
            hr_value_print(store, field->schema, value + field->offset, out);
    }
    putc('}', out);
}

static void print_owned(const hr_store *store, const hr_schema *schema, hr_ref ref, FILE *out) {
    const hr_blob *blob = hr_store_get(store, ref);
    if (schema->kind == HR_KIND_STRING) {
        hr_text_print(blob ? blob->items : "", out);
    } else if (!blob) {
        fputs(schema->kind == HR_KIND_ARRAY ? "[]" : "null", out);
    } else if (schema->kind == HR_KIND_ARRAY) {
        print_list(store, blob->item, blob->items, blob->count, out);
    } else {
        fprintf(out, "{\"type\": \"%s\", \"value\": ", blob->item->name);
        hr_value_print(store, blob->item, blob->items, out);
        putc('}', out);
    }
}

static void print_name(const hr_name *name, FILE *out) {
    hr_name ended = *name;
    ended.text[HR_MAX_NAME_LENGTH] = 0;
    hr_text_print(ended.text, out);
}

static void print_handle(hr_handle handle, FILE *out) {
    if (handle.index)
        fprintf(out, "\"%" PRIu32 ":%" PRIu32 "\"", handle.index, handle.generation);
    else
        fputs("null", out);
}

void hr_value_print(const hr_store *store, const hr_schema *schema, const void *value, FILE *out) {
    uint32_t size = schema->size;
    switch (schema->kind) {
    case HR_KIND_BOOL: fputs(*(const bool *)value ? "true" : "false", out); break;
    case HR_KIND_SIGNED: fprintf(out, "%" PRId64, read_signed(value, size)); break;
    case HR_KIND_UNSIGNED: print_unsigned(value, size, out); break;
    case HR_KIND_FLOAT: print_float(value, size == sizeof(float), out); break;
    case HR_KIND_ENUM: print_enum(schema, read_signed(value, size), out); break;
    case HR_KIND_NAME: print_name(value, out); break;
    case HR_KIND_HANDLE: print_handle(*(const hr_handle *)value, out); break;
    case HR_KIND_STRUCT: print_struct(store, schema, value, out); break;
    case HR_KIND_STRING:
    case HR_KIND_ARRAY:
    case HR_KIND_PARCEL: print_owned(store, schema, *(const hr_ref *)value, out); break;
    }
}
