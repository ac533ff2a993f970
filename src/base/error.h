/// The result of work that can fail on a bad file or option.
#ifndef HERALD_BASE_ERROR_H
#define HERALD_BASE_ERROR_H

#include <herald/macros.h>
#include <stdbool.h>

/// Says where, what, and how to mend it.
typedef struct hr_error {
    char text[1024];
} hr_error;

/// Returns false, so that a function can end with `return hr_error_set(...)`.
HR_PRINTF(2) bool hr_error_set(hr_error *error, const char *format, ...);

#endif
