#ifndef HERALD_BASE_UTF8_H
#define HERALD_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define HR_REPLACEMENT_CHARACTER 0xFFFDu

/// Reads one code point from text that ends with a zero byte, and moves `*text` past it. A byte
/// that starts no valid sequence gives HR_REPLACEMENT_CHARACTER.
uint32_t hr_utf8_next(const char **text);

/// The length of the byte order mark that some editors put before a text: 3, or 0 if it has none.
size_t hr_utf8_mark_length(const char *text);

#endif
