// Compiles stb_truetype from the system's header.
#include <stdlib.h>

// With room to spare: for a contour of one control point, it reads one vertex past its array.
#define STBTT_malloc(size, user) ((void)(user), calloc(1, (size) + 64))
#define STBTT_free(memory, user) ((void)(user), free(memory))
#define STBTT_assert(condition) ((void)0)
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
