// Kerning from the GPOS table. stb reads it too, but misses the extension lookups and the value
// formats that most fonts of today use. Offsets are those of the OpenType specification.
#include "assets/font_file.h"

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9, X_ADVANCE = 4 };
// These bound the work that a damaged table can cause.
enum { HR_MAX_KERNING_LOOKUPS = 4096, HR_MAX_KERNING_TABLES = 512 };

static uint32_t word(hr_bytes bytes, size_t at) {
    return hr_big_endian(bytes, at, 2);
}

static hr_bytes follow(hr_bytes bytes, size_t offset_at) {
    return word(bytes, offset_at) ? hr_bytes_from(bytes, word(bytes, offset_at)) : (hr_bytes){0};
}

static void add_lookup(hr_pair_tables *tables, hr_bytes lookup, uint32_t index) {
    for (size_t i = 0; i < word(lookup, 4) && i < HR_MAX_KERNING_TABLES; i++) {
        hr_bytes table = follow(lookup, 6 + 2 * i);
        uint32_t type = word(lookup, 0);
        if (type == EXTENSION_LOOKUP) {
            type = word(table, 2);
            table = hr_bytes_from(table, hr_big_endian(table, 4, 4));
        }
        if (type == PAIR_LOOKUP && tables->count < HR_MAX_KERNING_TABLES)
            *hr_vector_add(tables) = (hr_pair_table){table, index};
    }
}

hr_pair_tables hr_pair_tables_find(hr_bytes gpos) {
    hr_bytes features = follow(gpos, 6), lookups = follow(gpos, 8);
    bool kerns[HR_MAX_KERNING_LOOKUPS] = {false};
    for (size_t i = 0; i < word(features, 0) && i < HR_MAX_KERNING_LOOKUPS; i++) {
        if (!hr_bytes_match(features, 2 + 6 * i, "kern")) continue;
        hr_bytes feature = follow(features, 6 + 6 * i);
        for (size_t j = 0; j < word(feature, 2) && j < HR_MAX_KERNING_LOOKUPS; j++)
            if (word(feature, 4 + 2 * j) < HR_MAX_KERNING_LOOKUPS)
                kerns[word(feature, 4 + 2 * j)] = true;
    }
    hr_pair_tables tables = {0};
    for (uint32_t i = 0; i < word(lookups, 0) && i < HR_MAX_KERNING_LOOKUPS; i++)
        if (kerns[i]) add_lookup(&tables, follow(lookups, 2 + 2 * i), i);
    return tables;
}

// `list` is a count, then records sorted by the glyph that each starts with. Gives the number of
// those that start with this glyph or an earlier one.
static size_t count_up_to(hr_bytes list, size_t record_size, uint32_t glyph) {
    size_t low = 0, high = word(list, 0);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (word(list, 2 + middle * record_size) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The record of a first glyph, a last glyph and a value that holds the glyph, or no bytes.
static hr_bytes range_of(hr_bytes table, uint32_t glyph) {
    size_t count = count_up_to(hr_bytes_from(table, 2), 6, glyph);
    hr_bytes range = count ? hr_bytes_from(table, 6 * count - 2) : (hr_bytes){0};
    return glyph <= word(range, 2) ? range : (hr_bytes){0};
}

// Negative if the glyph is not covered.
static long coverage_index(hr_bytes coverage, uint32_t glyph) {
    if (word(coverage, 0) == 1) {
        size_t count = count_up_to(hr_bytes_from(coverage, 2), 2, glyph);
        return count && word(coverage, 2 + 2 * count) == glyph ? (long)count - 1 : -1;
    }
    hr_bytes range = range_of(coverage, glyph);
    return range.size ? (long)(word(range, 4) + glyph - word(range, 0)) : -1;
}

static size_t class_of(hr_bytes classes, uint32_t glyph) {
    if (word(classes, 0) != 1) return word(range_of(classes, glyph), 4);
    size_t index = glyph - word(classes, 2);
    return index < word(classes, 4) ? word(classes, 6 + 2 * index) : 0;
}

static size_t value_size(uint32_t format) {
    return 2 * (size_t)__builtin_popcount(format);
}

// The pair's values, or no bytes if this table has no say on it.
static hr_bytes values_of_pair(hr_bytes table, uint32_t left, uint32_t right) {
    long covered = coverage_index(follow(table, 2), left);
    if (covered < 0) return (hr_bytes){0};
    size_t size = value_size(word(table, 4)) + value_size(word(table, 6));
    if (word(table, 0) == 1) {
        hr_bytes pairs = follow(table, 10 + 2 * (size_t)covered);
        size_t count = count_up_to(pairs, 2 + size, right), at = count * (2 + size) - size;
        return count && word(pairs, at) == right ? hr_bytes_from(pairs, at + 2) : (hr_bytes){0};
    }
    size_t row = class_of(follow(table, 8), left), column = class_of(follow(table, 10), right);
    return hr_bytes_from(table, 16 + (row * word(table, 14) + column) * size);
}

int hr_pair_tables_kerning(const hr_pair_tables *tables, uint32_t left, uint32_t right) {
    int total = 0;
    uint32_t applied = UINT32_MAX;
    for (size_t i = 0; i < tables->count; i++) {
        // Of each lookup, only the first table that knows the pair counts.
        hr_pair_table table = tables->items[i];
        if (table.lookup == applied) continue;
        hr_bytes values = values_of_pair(table.bytes, left, right);
        if (!values.size) continue;
        uint32_t format = word(table.bytes, 4);
        if (format & X_ADVANCE)
            total += (int16_t)word(values, value_size(format & (X_ADVANCE - 1)));
        applied = table.lookup;
    }
    return total;
}
