/// The parts of a font file that stb_truetype does not check, or does not read.
#ifndef HERALD_ASSETS_FONT_FILE_H
#define HERALD_ASSETS_FONT_FILE_H

#include "assets/format.h"
#include "base/memory.h"

/// stb follows 16-bit offsets and counts unchecked. This many zeros after the file are more than
/// they can reach.
#define HR_FONT_PADDING (1 << 20)

/// Where the file's first font starts.
size_t hr_font_start(hr_bytes file);
/// No bytes if there is no such table.
hr_bytes hr_font_table(hr_bytes file, const char *tag);

/// Checks what the padding cannot make safe: tables, 32-bit offsets, and glyphs made of glyphs.
bool hr_font_check(const char *label, hr_bytes file, hr_error *error);

/// The pair adjustments of the `kern` feature, in the order in which they apply.
typedef struct hr_pair_table {
    hr_bytes bytes;
    uint32_t lookup;
} hr_pair_table;
typedef HR_VECTOR(hr_pair_table) hr_pair_tables;

hr_pair_tables hr_pair_tables_find(hr_bytes gpos);
/// In the font's own units.
int hr_pair_tables_kerning(const hr_pair_tables *tables, uint32_t left, uint32_t right);

/// Made by the build, from the font of a system package.
extern const unsigned char hr_default_font_bytes[];
extern const size_t hr_default_font_size;

#endif
