/// Printing and hashing any described value. Both go by field, never by padding or capacity.
#ifndef HERALD_SCHEMA_VALUE_H
#define HERALD_SCHEMA_VALUE_H

#include "base/hash.h"
#include "schema/store.h"

#include <stdio.h>

/// As JSON on one line. An enum is its value's name, a handle "index:generation" or null, a parcel
/// `{"type": name, "value": ...}` or null, and a float that is not finite "nan", "inf" or "-inf".
/// A number past INT64_MAX, which many readers refuse, is a string of its digits.
void hr_value_print(const hr_store *store, const hr_schema *schema, const void *value, FILE *out);

/// As a JSON string that is also safe on a terminal: control characters are escaped, and bytes that
/// are not UTF-8 are replaced.
void hr_text_print(const char *text, FILE *out);

void hr_value_hash(const hr_store *store, const hr_schema *schema, const void *value,
                   hr_hasher *hasher);

#endif
