#ifndef HERALD_BASE_NUMBER_H
#define HERALD_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/// Reads all of `text` as decimal digits, with no sign. False if it is anything else, or too large.
bool hr_parse_count(const char *text, uint64_t *value);

#endif
