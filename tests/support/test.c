#include "support/test.h"

#include <string.h>

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    fail_msg("%s:%d: expected \"%s\" in \"%s\"", file, line, part, text ? text : "(null)");
}
