// A tile layer, as one quad for each tile that can be seen.
#include "draw/map/picture.h"

hr_quad hr_brush_quad(const hr_layer_brush *brush, hr_region source, hr_map_frame frame,
                      hr_vec2 size) {
    return (hr_quad){.at = hr_add(frame.origin, brush->shift),
                     .color = brush->color,
                     .across = hr_scale(frame.across, size.x),
                     .down = hr_scale(frame.down, size.y),
                     .source = source,
                     .style = (uint8_t)brush->filter};
}

static hr_quad flipped_quad(const hr_layer_brush *brush, uint32_t content) {
    const hr_map *map = brush->layer->map;
    uint32_t place = content & ~HR_FLIP_FLAGS;
    hr_map_frame frame = hr_tile_place_in_cell(map, content);
    hr_quad quad = hr_brush_quad(brush, brush->picture->tiles[place].source, frame,
                                 hr_map_data_of(map)->tiles.items[place]->tile.size);
    quad.at = frame.origin;
    return quad;
}

/// Quads lie in the layer's own coordinates, where neighbours meet exactly.
static void draw_run(void *user, const hr_cell_run *run) {
    const hr_layer_brush *brush = user;
    const hr_map_grid *grid = &hr_map_data_of(brush->layer->map)->grid;
    hr_vec2 anchor = hr_map_grid_anchor(grid, run->first);
    hr_vec2 step = hr_add(hr_scale(grid->lattice.across, (float)run->step.x),
                          hr_scale(grid->lattice.down, (float)run->step.y));
    const hr_tile_picture *tiles = brush->picture->tiles;
    const hr_quad blank = {.color = brush->color, .style = (uint8_t)brush->filter};
    hr_quad *quads = hr_canvas_reserve(brush->ctx, (size_t)run->count), *quad = quads;
    for (int i = 0; i < run->count; i++, anchor = hr_add(anchor, step)) {
        uint32_t content = run->cells[(ptrdiff_t)i * run->stride];
        if (!content) continue;
        if (content & HR_FLIP_FLAGS) {
            *quad = flipped_quad(brush, content);
            quad->at = hr_add(quad->at, anchor);
        } else {
            const hr_tile_picture *tile = &tiles[content];
            *quad = blank;
            quad->at = hr_add(tile->corner, anchor);
            quad->across.x = tile->size.x;
            quad->down.y = tile->size.y;
            quad->source = tile->source;
        }
        quad++;
    }
    hr_canvas_commit(brush->ctx, (size_t)(quad - quads), HR_QUAD_IMAGE, brush->z);
}

void hr_draw_tile_layer(const hr_layer_brush *brush) {
    const hr_map_layer *layer = brush->layer;
    hr_vec2 offset = hr_add(layer->offset, brush->shift);
    bool is_moved = offset.x != 0 || offset.y != 0;
    if (is_moved) hr_push_transform(brush->ctx, .at = offset);
    hr_rect area = hr_visible_area(brush->ctx);
    if (!hr_draw_tile_grid(brush, area))
        hr_layer_walk(layer, area, layer->data->picture_reach, draw_run, (void *)brush);
    if (is_moved) hr_pop(brush->ctx);
}
