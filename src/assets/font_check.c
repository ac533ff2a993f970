// Offsets here are those of the OpenType specification.
#include "assets/font_file.h"

// How many glyphs one glyph may be made of, at all depths together.
#define HR_MAX_GLYPH_PARTS 256

size_t hr_font_start(hr_bytes file) {
    return hr_bytes_match(file, 0, "ttcf") ? hr_big_endian(file, 12, 4) : 0;
}

static size_t table_count(hr_bytes file) {
    return hr_big_endian(hr_bytes_from(file, hr_font_start(file)), 4, 2);
}

// A record is a tag, a checksum, an offset and a length.
static hr_bytes table_record(hr_bytes file, size_t index) {
    return hr_bytes_from(hr_bytes_from(file, hr_font_start(file)), 12 + 16 * index);
}

static hr_bytes record_tagged(hr_bytes file, const char *tag) {
    for (size_t i = 0; i < table_count(file); i++)
        if (hr_bytes_match(table_record(file, i), 0, tag)) return table_record(file, i);
    return (hr_bytes){0};
}

static bool record_fits(hr_bytes file, hr_bytes record) {
    return record.size >= 16 &&
           hr_bytes_hold(file, hr_big_endian(record, 8, 4), hr_big_endian(record, 12, 4));
}

hr_bytes hr_font_table(hr_bytes file, const char *tag) {
    hr_bytes record = record_tagged(file, tag);
    if (!record_fits(file, record)) return (hr_bytes){0};
    return (hr_bytes){file.data + hr_big_endian(record, 8, 4), hr_big_endian(record, 12, 4)};
}

static bool directory_fits(hr_bytes file) {
    for (size_t i = 0; i < table_count(file); i++)
        if (!record_fits(file, table_record(file, i))) return false;
    return table_count(file) > 0;
}

static bool checksum_agrees(hr_bytes file, const char *tag) {
    hr_bytes table = hr_font_table(file, tag);
    uint32_t sum = 0;
    for (size_t i = 0; i < table.size; i++) sum += (uint32_t)table.data[i] << (24 - i % 4 * 8);
    return sum == hr_big_endian(record_tagged(file, tag), 4, 4);
}

static bool character_maps_fit(hr_bytes cmap) {
    size_t count = hr_big_endian(cmap, 2, 2);
    if (!hr_bytes_hold(cmap, 4, 8 * count)) return false;
    for (size_t i = 0; i < count; i++) {
        hr_bytes map = hr_bytes_from(cmap, hr_big_endian(cmap, 8 + 8 * i, 4));
        uint32_t format = hr_big_endian(map, 0, 2);
        if (map.size < 6) return false;
        if ((format == 12 || format == 13) &&
            (map.size < 16 || hr_big_endian(map, 12, 4) > (map.size - 16) / 12))
            return false;
    }
    return true;
}

typedef struct outlines {
    hr_bytes loca, glyf;
    size_t count, offset_size;
} outlines;

static size_t glyph_offset(const outlines *font, size_t glyph) {
    size_t offset = hr_big_endian(font->loca, glyph * font->offset_size, font->offset_size);
    return font->offset_size == 2 ? 2 * offset : offset;
}

enum { WORD_ARGUMENTS = 1, ONE_SCALE = 8, MORE_PARTS = 32, TWO_SCALES = 64, FULL_MATRIX = 128 };

static size_t part_size(uint32_t flags) {
    size_t matrix = flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & FULL_MATRIX ? 8 : 0;
    // stb skips the arguments only when they are offsets, which the second bit says.
    return 4 + (!(flags & 2) ? 0 : flags & WORD_ARGUMENTS ? 4 : 2) + matrix;
}

// `budget` ends a glyph that is made of itself.
static bool glyph_fits(const outlines *font, size_t glyph, int *budget) {
    if (glyph >= font->count) return true;
    size_t start = glyph_offset(font, glyph);
    if (start == glyph_offset(font, glyph + 1)) return true;
    if (!hr_bytes_hold(font->glyf, start, 10)) return false;
    hr_bytes data = hr_bytes_from(font->glyf, start);
    uint32_t flags = (int16_t)hr_big_endian(data, 0, 2) < 0 ? MORE_PARTS : 0;
    for (size_t at = 10; flags & MORE_PARTS; at += part_size(flags)) {
        flags = hr_big_endian(data, at, 2);
        if (!hr_bytes_hold(data, at, 4) || --*budget < 0 ||
            !glyph_fits(font, hr_big_endian(data, at + 2, 2), budget))
            return false;
    }
    return true;
}

static bool outlines_fit(hr_bytes file) {
    uint32_t offset_format = hr_big_endian(hr_font_table(file, "head"), 50, 2);
    outlines font = {.loca = hr_font_table(file, "loca"),
                     .glyf = hr_font_table(file, "glyf"),
                     .count = hr_big_endian(hr_font_table(file, "maxp"), 4, 2),
                     .offset_size = offset_format ? 4 : 2};
    if (offset_format > 1 || font.loca.size / font.offset_size <= font.count) return false;
    for (size_t glyph = 0; glyph < font.count; glyph++)
        if (!glyph_fits(&font, glyph, &(int){HR_MAX_GLYPH_PARTS})) return false;
    return true;
}

// The tag of a table that is missing or damaged, or null.
static const char *bad_table(hr_bytes file) {
    if (hr_font_table(file, "head").size < 54) return "head";
    if (hr_big_endian(hr_font_table(file, "head"), 18, 2) < 16) return "head";
    if (!hr_big_endian(hr_font_table(file, "maxp"), 4, 2)) return "maxp";
    size_t widths = hr_big_endian(hr_font_table(file, "hhea"), 34, 2);
    if (!widths) return "hhea";
    if (hr_font_table(file, "hmtx").size < 4 * widths) return "hmtx";
    if (!character_maps_fit(hr_font_table(file, "cmap"))) return "cmap";
    if (record_tagged(file, "glyf").size) return outlines_fit(file) ? NULL : "glyf";
    // PostScript outlines are programs, which cannot be checked short of running them.
    return checksum_agrees(file, "CFF ") ? NULL : "CFF";
}

bool hr_font_check(const char *label, hr_bytes file, hr_error *error) {
    if (hr_file_format_of(file) != HR_FORMAT_FONT)
        return hr_refuse_format(label, file, "a TrueType or OpenType font", error);
    if (!directory_fits(file)) return hr_refuse_truncated(label, file, error);
    if (!hr_font_table(file, "glyf").size && !hr_font_table(file, "CFF ").size)
        return hr_error_set(error, "%s: the font has no TrueType or CFF outlines", label);
    const char *tag = bad_table(file);
    return !tag || hr_error_set(error, "%s: the font is damaged: bad table \"%s\"", label, tag);
}
