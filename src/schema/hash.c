#include "schema/value.h"

#include <math.h>
#include <string.h>

static void hash_each(const hr_store *store, const hr_schema *schema, const char *values,
                      uint32_t count, hr_hasher *hasher) {
    for (uint32_t i = 0; i < count; i++)
        hr_value_hash(store, schema, values + (size_t)i * schema->size, hasher);
}

static bool is_nan(const hr_schema *schema, const void *value) {
    return schema->size == sizeof(float) ? isnan(*(const float *)value)
                                         : isnan(*(const double *)value);
}

static void hash_owned(const hr_store *store, const hr_schema *schema, hr_ref ref,
                       hr_hasher *hasher) {
    const hr_blob *blob = hr_store_get(store, ref);
    if (schema->kind == HR_KIND_STRING) {
        hr_hasher_add_text(hasher, blob ? blob->items : "");
        return;
    }
    hr_hasher_add_number(hasher, blob ? blob->count : 0);
    if (!blob) return;
    if (schema->kind == HR_KIND_PARCEL) hr_hasher_add_text(hasher, blob->item->name);
    hash_each(store, blob->item, blob->items, blob->count, hasher);
}

void hr_value_hash(const hr_store *store, const hr_schema *schema, const void *value,
                   hr_hasher *hasher) {
    if (schema->kind == HR_KIND_STRUCT) {
        for (const hr_field *field = schema->fields; field->name; field++)
            hash_each(store, field->schema, (const char *)value + field->offset,
                      hr_field_count(field), hasher);
    } else if (schema->owns) {
        hash_owned(store, schema, *(const hr_ref *)value, hasher);
    } else if (schema->kind == HR_KIND_NAME) {
        hr_name name = {{0}};
        memcpy(name.text, value, HR_MAX_NAME_LENGTH);
        hr_hasher_add_text(hasher, name.text);
    } else if (schema->kind == HR_KIND_FLOAT && is_nan(schema, value)) {
        const uint64_t one_nan = UINT64_MAX;
        hr_hasher_add(hasher, &one_nan, schema->size);
    } else {
        hr_hasher_add(hasher, value, schema->size);
    }
}
