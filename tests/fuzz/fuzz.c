#include "fuzz/fuzz.h"

#include <stdarg.h>

hr_bytes copy_bytes(const void *bytes, size_t size) {
    return (hr_bytes){memcpy(hr_alloc(size + 1), bytes, size), size};
}

void report_finding(const char *rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "broken rule: %s: ", rule);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    putc('\n', stderr);
    abort();
}
