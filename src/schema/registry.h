#ifndef HERALD_SCHEMA_REGISTRY_H
#define HERALD_SCHEMA_REGISTRY_H

#include "base/error.h"

#include <herald/schema.h>

typedef struct hr_schema_registry {
    hr_schema *buckets[256];
    uint32_t count;
    const hr_schema *conflict[2];
} hr_schema_registry;

/// For a reload, which starts the lists again.
hr_schema_registry *hr_registered_schemas(void);

/// Ids run from 1 to this.
uint32_t hr_schema_count(void);

/// False if one name was declared with two different schemas.
bool hr_schemas_agree(hr_error *error);

#endif
