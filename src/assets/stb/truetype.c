// Compiles stb_truetype from the system's header.
#include "base/memory.h"

// Without this, stb_truetype has a packer of its own whose struct differs. A library that calls its
// functions, as Dear ImGui does, would get these ones and crash.
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

// With room to spare: for a contour of one control point, it reads one vertex past its array.
#define STBTT_malloc(size, user) ((void)(user), hr_alloc((size) + 64))
#define STBTT_free(memory, user) ((void)(user), free(memory))
#define STBTT_assert(condition) ((void)0)
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
