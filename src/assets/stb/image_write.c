// Compiles stb_image_write from the system's header. It deflates with zlib, which is faster than
// its own code and packs better. The web has no zlib.
#ifndef __EMSCRIPTEN__
#include <stdlib.h>
#include <zlib.h>

static unsigned char *deflate_rows(unsigned char *rows, int size, int *packed_size, int quality) {
    uLongf room = compressBound((uLong)size);
    unsigned char *packed = malloc(room);
    if (!packed || compress2(packed, &room, rows, (uLong)size, quality) != Z_OK) {
        free(packed);
        return NULL;
    }
    *packed_size = (int)room;
    return packed;
}

#define STBIW_ZLIB_COMPRESS deflate_rows
#endif

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <herald/macros.h>

// By default stb tries all five filters on every row, which takes longer than all the rest.
HR_AT_LOAD(choose_png_settings) {
    enum { FILTER_UP = 2 };
    stbi_write_force_png_filter = FILTER_UP;
    stbi_write_png_compression_level = 3;
}
