// Compiles stb_vorbis from the system's header.
#ifndef NDEBUG
#define NDEBUG // Its assertions fire on bad files, which it goes on to refuse.
#endif
#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#include <stb_vorbis.h>
