/// Small Tiled maps, written into the scratch folder of assets.
#ifndef HERALD_TESTS_MAPS_H
#define HERALD_TESTS_MAPS_H

#include "support/assets.h"

#define ORTHOGONAL "orientation='orthogonal'"

/// Where these write: "assets", as for `scratch_assets`, unless a test of the studio makes it ".".
extern const char *map_folder;

void write_asset(const char *path, const char *text);

/// A pixel of tiles.png, which holds four tiles of 16 in a row. Red gives the tile, and green and
/// blue which half of it the pixel is in, across and down.
uint32_t tile_pixel(int x, int y);

/// Writes tiles.png, and "level.tmx" with cells of 16, whose line 3 starts `body`. Of its tiles, 1
/// is plain, 2 is solid, 3 has a shape over its left half, and 4 shows 1 and then 2 for 100 ms
/// each.
void write_level(const char *attributes, int width, int height, const char *body);

/// A tile layer from rows parted by "/", where " " is no tile, "." is tile 1, "#" is 2 and "["
/// is 3. `inside` goes before its data.
const char *plan_layer(const char *rows, const char *inside);
/// A level of that layer, then `more`.
void write_plan(const char *attributes, const char *rows, const char *more);

/// `<properties>` around one property.
const char *property_xml(const char *name, const char *type, const char *value);

#define level_map(ctx) hr_map_get(ctx, "level")

#endif
