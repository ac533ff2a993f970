/// Where a map's images lie in one canvas's atlas, and what its animated tiles show now.
#ifndef HERALD_DRAW_MAP_PICTURE_H
#define HERALD_DRAW_MAP_PICTURE_H

#include "assets/map/data.h"
#include "draw/canvas.h"

/// A tile with no flips, from the anchor of its cell.
typedef struct hr_tile_picture {
    hr_vec2 corner, size;
    hr_region source;
} hr_tile_picture;

/// The codes of a layer's cells around where it was last seen, in rows.
typedef struct hr_tile_window {
    /// Whole blocks.
    hr_cell_range range;
    HR_VECTOR(uint32_t) codes;
    /// The picture's, when it was filled.
    uint64_t version;
} hr_tile_window;

typedef struct hr_map_picture {
    /// By their places in the map.
    hr_region *images;
    hr_tile_picture *tiles;
    uint32_t *codes;
    /// One for each layer.
    hr_tile_window *windows;
    int layer_count;
    /// Goes up when a code changes.
    uint64_t version;
    /// All its tiles lie in one texture.
    bool shares_texture;
    HR_VECTOR(const hr_tile_data *) animated;
    /// In milliseconds.
    uint64_t time;
} hr_map_picture;

/// Puts the map's images in the atlas on first use.
const hr_map_picture *hr_map_picture_of(const hr_context *ctx, const hr_map *map);

/// How one layer is drawn.
typedef struct hr_layer_brush {
    const hr_context *ctx;
    const hr_map_layer *layer;
    const hr_map_picture *picture;
    /// What parallax adds to the layer's offset, and what can be seen before that is added.
    hr_vec2 shift;
    hr_rect visible;
    hr_color color;
    hr_filter filter;
    float z;
} hr_layer_brush;

/// A quad that shows `source` as an image of that size, placed by `frame`.
hr_quad hr_brush_quad(const hr_layer_brush *brush, hr_region source, hr_map_frame frame,
                      hr_vec2 size);
void hr_draw_tile_layer(const hr_layer_brush *brush);
/// Draws the tiles in `area` as one quad. False, with nothing drawn, if the layer does not suit.
bool hr_draw_tile_grid(const hr_layer_brush *brush, hr_rect area);

#endif
