#include "schema/value.h"
#include <herald/utf8.h>

#include <herald/reflect.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

void hr_text_print(const char *text, FILE *out) {
    putc('"', out);
    while (*text) {
        const char *start = text;
        uint32_t code = hr_utf8_next(&text);
        if (code == '"' || code == '\\') putc('\\', out);
        if (hr_is_control(code) || code == HR_REPLACEMENT_CHARACTER)
            fprintf(out, "\\u%04" PRIx32, code);
        else
            fwrite(start, 1, (size_t)(text - start), out);
    }
    putc('"', out);
}

/// JSON has no form for what is not finite, and many readers refuse a number past INT64_MAX.
static void print_number(const hr_schema *schema, const void *value, FILE *out) {
    hr_number number = hr_number_get(schema, value);
    hr_name text = hr_number_text(schema, value);
    bool is_too_large = !number.is_negative && number.magnitude > INT64_MAX;
    bool is_named = schema->kind == HR_KIND_ENUM && hr_enum_name(schema, value);
    if (is_named)
        hr_text_print(hr_enum_name(schema, value), out);
    else if (schema->kind == HR_KIND_FLOAT ? !isfinite(number.real) : is_too_large)
        hr_text_print(text.text, out);
    else
        fputs(text.text, out);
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
    switch (schema->kind) {
    case HR_KIND_BOOL: fputs(*(const bool *)value ? "true" : "false", out); break;
    case HR_KIND_SIGNED:
    case HR_KIND_UNSIGNED:
    case HR_KIND_FLOAT:
    case HR_KIND_ENUM: print_number(schema, value, out); break;
    case HR_KIND_NAME: print_name(value, out); break;
    case HR_KIND_HANDLE: print_handle(*(const hr_handle *)value, out); break;
    case HR_KIND_STRUCT: print_struct(store, schema, value, out); break;
    case HR_KIND_STRING:
    case HR_KIND_ARRAY:
    case HR_KIND_PARCEL: print_owned(store, schema, *(const hr_ref *)value, out); break;
    }
}
