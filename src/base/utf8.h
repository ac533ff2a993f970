#ifndef HERALD_BASE_UTF8_H
#define HERALD_BASE_UTF8_H

#include <stdint.h>

#define HR_REPLACEMENT_CHARACTER 0xFFFDu

/// Reads one code point from text that ends with a zero byte, and moves `*text` past it. A byte
/// that starts no valid sequence gives HR_REPLACEMENT_CHARACTER.
uint32_t hr_utf8_next(const char **text);

#endif
