/// The renames that a program declares, by which an old file's names lead to today's.
#ifndef HERALD_SCHEMA_MIGRATE_H
#define HERALD_SCHEMA_MIGRATE_H

#include <herald/save.h>

/// The next rename within `owner` after `previous`, or the first if that is null.
const hr_rename *hr_rename_next(const char *owner, const hr_rename *previous);

/// What `name` is called today within `owner`: itself, if it was not renamed.
const char *hr_rename_apply(const char *owner, const char *name);

#endif
