/// Fonts: TrueType and OpenType, and the first font of a collection. Lengths are in ems, with y
/// pointing down from the baseline.
#ifndef HERALD_ASSETS_FONT_H
#define HERALD_ASSETS_FONT_H

#include "assets/assets.h"

/// Characters below this one are looked up, and kerned, by tables.
#define HR_FONT_TABLE_SIZE 128

typedef struct hr_font {
    /// From the top of a line to its baseline, and from one baseline to the next.
    float ascent, line_height;
    /// Glyph 0 is the mark for a missing character.
    uint32_t glyph_count;
    const float *advances;
    /// 0 for the built-in font, and otherwise its asset's `index` plus one.
    uint32_t index;
    uint16_t glyphs[HR_FONT_TABLE_SIZE];
    /// What to add between two characters: `kerning[left][right]`.
    float kerning[HR_FONT_TABLE_SIZE][HR_FONT_TABLE_SIZE];
} hr_font;

extern const hr_asset_kind hr_font_kind;
/// For `hr_assets_built_in`.
extern const hr_asset_kind hr_default_font_kind;

/// `label` names the file in errors. The font keeps a copy of the bytes.
hr_font *hr_font_decode(const char *label, hr_bytes bytes, hr_error *error);
void hr_font_free(hr_font *font);

/// 0 if the font lacks the character.
uint32_t hr_font_glyph(const hr_font *font, uint32_t character);
/// What to add between two glyphs.
float hr_font_kerning(const hr_font *font, uint32_t left, uint32_t right);

typedef struct hr_edge {
    hr_vec2 from, to;
} hr_edge;

/// A glyph's closed contours as straight edges, to be freed. Null if it is blank.
hr_edge *hr_font_outline(const hr_font *font, uint32_t glyph, size_t *count);

#endif
