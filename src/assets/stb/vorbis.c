// Compiles stb_vorbis from the system's header.
#ifndef NDEBUG
#define NDEBUG // Its assertions fire on bad files, which it goes on to refuse.
#endif
#include "base/memory.h"

#include <limits.h>

// It has no setting for this, and does not check all that it gets. A bad file's size may be
// negative.
#define malloc(size) ((size_t)(size) > INT_MAX ? NULL : hr_realloc(NULL, size))
#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#include <stb_vorbis.h>
