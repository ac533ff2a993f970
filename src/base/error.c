#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool hr_error_set(hr_error *error, const char *format, ...) {
    // Formatted aside, since an argument may be the error's own text.
    hr_error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    *error = formatted;
    return false;
}
