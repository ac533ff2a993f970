#include "assets/font.h"

#include "assets/font_file.h"

#include <math.h>
#include <stb_truetype.h>

#define HR_MAX_FONT_FILE_SIZE ((size_t)64 << 20)
// How far, in ems, the edges that stand for a curve may stray from it.
#define FLATNESS 0.0003f
// A glyph with more is damaged, and is left blank.
#define HR_MAX_GLYPH_EDGES 16384

// Recent answers, since a search of the file's tables takes far longer than drawing a glyph. Keys
// are stored plus one, so that zero is an empty slot.
enum { MEMO_BITS = 12 };
typedef struct memo {
    uint32_t key;
    int32_t value;
} memo;

typedef struct stored_font {
    hr_font font;
    stbtt_fontinfo info;
    hr_pair_tables pairs;
    /// Ems in one of the font's own units.
    float unit;
    uint8_t *copy;
    float *advances;
    memo *known_glyphs, *known_pairs;
} stored_font;

static memo *slot_for(memo *memos, uint32_t key) {
    return &memos[key * 2654435761u >> (32 - MEMO_BITS)];
}

uint32_t hr_font_glyph(const hr_font *font, uint32_t character) {
    const stored_font *stored = (const stored_font *)font;
    memo *known = slot_for(stored->known_glyphs, character);
    if (known->key != character + 1)
        *known = (memo){character + 1, stbtt_FindGlyphIndex(&stored->info, (int)character)};
    return (uint32_t)known->value < font->glyph_count ? (uint32_t)known->value : 0;
}

static int find_kerning(const stored_font *stored, uint32_t left, uint32_t right) {
    return stored->pairs.count ? hr_pair_tables_kerning(&stored->pairs, left, right)
                               : stbtt_GetGlyphKernAdvance(&stored->info, (int)left, (int)right);
}

float hr_font_kerning(const hr_font *font, uint32_t left, uint32_t right) {
    const stored_font *stored = (const stored_font *)font;
    uint32_t pair = left << 16 | right;
    memo *known = slot_for(stored->known_pairs, pair);
    if (known->key != pair + 1) *known = (memo){pair + 1, find_kerning(stored, left, right)};
    return (float)known->value * stored->unit;
}

static void read_metrics(stored_font *stored) {
    hr_font *font = &stored->font;
    int ascent, descent, gap;
    stbtt_GetFontVMetrics(&stored->info, &ascent, &descent, &gap);
    stored->unit = stbtt_ScaleForMappingEmToPixels(&stored->info, 1);
    font->ascent = ((float)ascent + (float)gap / 2) * stored->unit;
    font->line_height = (float)(ascent - descent + gap) * stored->unit;
    font->glyph_count = (uint32_t)stored->info.numGlyphs;
    font->advances = stored->advances = hr_alloc(font->glyph_count * sizeof(float));
    for (uint32_t glyph = 0; glyph < font->glyph_count; glyph++) {
        int advance;
        stbtt_GetGlyphHMetrics(&stored->info, (int)glyph, &advance, NULL);
        stored->advances[glyph] = (float)advance * stored->unit;
    }
}

static void fill_tables(hr_font *font) {
    for (uint32_t c = ' '; c <= '~'; c++) font->glyphs[c] = (uint16_t)hr_font_glyph(font, c);
    for (int left = ' '; left <= '~'; left++)
        for (int right = ' '; right <= '~'; right++)
            if (font->glyphs[left])
                font->kerning[left][right] =
                    hr_font_kerning(font, font->glyphs[left], font->glyphs[right]);
}

// Takes `copy`, which is null or holds the file.
static hr_font *open_font(const char *label, hr_bytes file, uint8_t *copy, hr_error *error) {
    stored_font *stored = hr_alloc(sizeof *stored);
    stored->copy = copy;
    if (!stbtt_InitFont(&stored->info, file.data, (int)hr_font_start(file))) {
        hr_error_set(error, "%s: the font is damaged, or has no map from Unicode", label);
        hr_font_free(&stored->font);
        return NULL;
    }
    // Left alone, stb takes the CFF table to be 512 MB long, and prefers GPOS to the `kern` table.
    stored->info.cff.size = (int)hr_font_table(file, "CFF ").size;
    stored->info.gpos = 0;
    stored->pairs = hr_pair_tables_find(hr_font_table(file, "GPOS"));
    stored->known_glyphs = hr_alloc(sizeof(memo) << MEMO_BITS);
    stored->known_pairs = hr_alloc(sizeof(memo) << MEMO_BITS);
    read_metrics(stored);
    fill_tables(&stored->font);
    return &stored->font;
}

hr_font *hr_font_decode(const char *label, hr_bytes bytes, hr_error *error) {
    if (!hr_font_check(label, bytes, error)) return NULL;
    uint8_t *copy = memcpy(hr_alloc(bytes.size + HR_FONT_PADDING), bytes.data, bytes.size);
    return open_font(label, (hr_bytes){copy, bytes.size}, copy, error);
}

void hr_font_free(hr_font *font) {
    stored_font *stored = (stored_font *)font;
    if (!stored) return;
    free(stored->pairs.items);
    free(stored->known_glyphs);
    free(stored->known_pairs);
    free(stored->advances);
    free(stored->copy);
    free(stored);
}

typedef struct pen {
    hr_vec2 at;
    HR_VECTOR(hr_edge) edges;
} pen;

static void line_to(pen *path, hr_vec2 to) {
    *hr_vector_add(&path->edges) = (hr_edge){path->at, to};
    path->at = to;
}

static float bend(hr_vec2 a, hr_vec2 b, hr_vec2 c) {
    return hr_distance(hr_add(a, c), hr_scale(b, 2));
}

static void cubic_to(pen *path, hr_vec2 b, hr_vec2 c, hr_vec2 d) {
    hr_vec2 a = path->at;
    // Wang's formula for the number of pieces.
    float needed = sqrtf(0.75f * hr_max(bend(a, b, c), bend(b, c, d)) / FLATNESS);
    int pieces = 1 + hr_to_int(hr_min(needed, 64));
    for (int i = 1; i < pieces; i++) {
        float t = (float)i / (float)pieces;
        hr_vec2 middle = hr_vec2_lerp(b, c, t);
        line_to(path, hr_vec2_lerp(hr_vec2_lerp(hr_vec2_lerp(a, b, t), middle, t),
                                   hr_vec2_lerp(middle, hr_vec2_lerp(c, d, t), t), t));
    }
    line_to(path, d);
}

static void follow_vertex(pen *path, const stbtt_vertex *vertex, float unit) {
    hr_vec2 to = hr_scale(hr_vec2(vertex->x, -vertex->y), unit);
    hr_vec2 control = hr_scale(hr_vec2(vertex->cx, -vertex->cy), unit);
    switch (vertex->type) {
    case STBTT_vmove: path->at = to; break;
    case STBTT_vcurve:
        cubic_to(path, hr_vec2_lerp(path->at, control, 2.0f / 3),
                 hr_vec2_lerp(to, control, 2.0f / 3), to);
        break;
    case STBTT_vcubic:
        cubic_to(path, control, hr_scale(hr_vec2(vertex->cx1, -vertex->cy1), unit), to);
        break;
    default: line_to(path, to);
    }
}

hr_edge *hr_font_outline(const hr_font *font, uint32_t glyph, size_t *count) {
    const stored_font *stored = (const stored_font *)font;
    stbtt_vertex *vertices = NULL;
    int vertex_count = stbtt_GetGlyphShape(&stored->info, (int)glyph, &vertices);
    pen path = {0};
    for (int i = 0; i < vertex_count && path.edges.count <= HR_MAX_GLYPH_EDGES; i++)
        follow_vertex(&path, &vertices[i], stored->unit);
    stbtt_FreeShape(&stored->info, vertices);
    *count = path.edges.count <= HR_MAX_GLYPH_EDGES ? path.edges.count : 0;
    if (*count) return path.edges.items;
    free(path.edges.items);
    return NULL;
}

static void *decode_asset(const hr_asset *asset, hr_bytes *bytes, hr_error *error) {
    hr_font *font = hr_font_decode(asset->label, *bytes, error);
    if (font) font->index = asset->index + 1;
    return font;
}

static void *decode_default(const hr_asset *asset, HR_UNUSED hr_bytes *none, hr_error *error) {
    hr_bytes file = {(uint8_t *)hr_default_font_bytes, hr_default_font_size};
    return hr_font_check(asset->label, file, error) ? open_font(asset->label, file, NULL, error)
                                                    : NULL;
}

static void free_asset(void *font) {
    hr_font_free(font);
}

const hr_asset_kind hr_font_kind = {.noun = "font",
                                    .extensions = {"ttf", "otf", "ttc"},
                                    .limit = HR_MAX_FONT_FILE_SIZE,
                                    .decode = decode_asset,
                                    .free = free_asset};

const hr_asset_kind hr_default_font_kind = {
    .noun = "the built-in font", .decode = decode_default, .free = free_asset};
