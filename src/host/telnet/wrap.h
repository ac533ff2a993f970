#ifndef HERALD_HOST_TELNET_WRAP_H
#define HERALD_HOST_TELNET_WRAP_H

#include <stddef.h>

/// How many bytes of plain text go on a terminal's row of two or more columns. It breaks between
/// words, or in a longer word where it must.
size_t hr_row_length(const char *text, int columns);

#endif
