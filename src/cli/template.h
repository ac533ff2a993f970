/// The templates that are installed with the command, and the names that may be put into them.
#ifndef HERALD_CLI_TEMPLATE_H
#define HERALD_CLI_TEMPLATE_H

#include "cli/project.h"

/// What stands for @Name@, @Owner@, @Group@ and @Extra@. @name@ is `name` in snake case.
typedef struct hr_blanks {
    const char *name, *owner, *group, *extra;
} hr_blanks;

const char *hr_template_path(hr_project *project, const char *name);
/// Empty, with a refusal, if it cannot be read.
const char *hr_template_fill(hr_project *project, const char *name, const hr_blanks *blanks);

/// "BigShip" gives "big_ship".
const char *hr_snake_case(hr_project *project, const char *name);

/// Each refuses a name, and returns false. The first asks only for an identifier of C.
bool hr_name_check(hr_project *project, const char *name);
/// Whether the project's sources leave it free.
bool hr_name_check_unused(hr_project *project, const char *name);
/// Both, and whether a type or a game can have it, beside Herald's headers and the C library's.
bool hr_name_check_type(hr_project *project, const char *name);
bool hr_name_check_game(hr_project *project, const char *name);

#endif
