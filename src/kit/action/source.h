/// The text of an action file or a script, from an asset or from the caller.
#ifndef HERALD_KIT_ACTION_SOURCE_H
#define HERALD_KIT_ACTION_SOURCE_H

#include "kit/action/outline.h"

#include <herald/assets.h>

/// Returns `text` or, if that is null, the asset `name`, less any byte order mark, and makes it the
/// outline's current file. Empty, with an error in the outline, if it is missing or is not UTF-8.
hr_raw_asset hr_outline_source(hr_outline *outline, const char *name, const char *extension,
                               const char *text);

/// Whether this byte is the last of a line end: LF, CRLF or CR.
HR_INLINE bool hr_ends_line(const char *text) {
    return *text == '\n' || (*text == '\r' && text[1] != '\n');
}

#endif
