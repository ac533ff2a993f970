/// Reading and writing UTF-8, and keeping it harmless.
#ifndef HERALD_UTF8_H
#define HERALD_UTF8_H

#include <herald/name.h>
#include <stdint.h>

HR_BEGIN_C

#define HR_REPLACEMENT_CHARACTER 0xFFFDu

/// Reads one code point from text that ends with a zero byte, and moves `*text` past it. A byte
/// that starts no valid sequence gives HR_REPLACEMENT_CHARACTER.
uint32_t hr_utf8_next(const char **text);

/// A code point, such as the `character` of an event, as UTF-8: `hr_utf8_encode(c).text`. One
/// that is not a character gives U+FFFD.
hr_name hr_utf8_encode(uint32_t character);

/// Whether a code point could act on a terminal in place of showing: the C0 and C1 controls, the
/// line and paragraph separators, and the bidirectional marks, overrides and isolates.
bool hr_utf8_is_control(uint32_t code);

/// Plain text is UTF-8 with no control. This makes a player's text so, in place: tabs and line
/// feeds become spaces, other controls go, and each byte that is not UTF-8 becomes "?".
void hr_utf8_make_plain(char *text);

/// The length of the byte order mark that some editors put before a text: 3, or 0 if it has none.
size_t hr_utf8_mark_length(const char *text);

HR_END_C

#endif
