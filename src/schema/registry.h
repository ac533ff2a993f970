#ifndef HERALD_SCHEMA_REGISTRY_H
#define HERALD_SCHEMA_REGISTRY_H

#include "base/error.h"

#include <herald/schema.h>

/// Ids run from 1 to this.
uint32_t hr_schema_count(void);

/// False if one name was declared with two different schemas.
bool hr_schemas_agree(hr_error *error);

#endif
