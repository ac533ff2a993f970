#include "base/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool hr_parse_count(const char *text, uint64_t *value) {
    if (!*text || text[strspn(text, "0123456789")]) return false;
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return errno == 0;
}
