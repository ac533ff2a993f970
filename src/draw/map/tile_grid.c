// A tile layer as a single quad, whose shader looks each cell up. It sends 4 bytes a cell in place
// of 48 a tile.
#include "draw/canvas_state.h"
#include "draw/map/picture.h"

/// Empty cells cost as much to shade as full ones, so a layer needs a tile in one of this many.
enum { SPARSEST = 8 };

static bool suits_grid(const hr_layer_brush *brush) {
    const hr_layer_data *data = brush->layer->data;
    hr_cell_range range = data->range;
    int64_t cells = (int64_t)(range.right - range.left) * (range.bottom - range.top);
    return brush->layer->map->orientation == HR_MAP_ORTHOGONAL && data->tile_count &&
           !data->is_ragged && (brush->picture->shares_texture || !data->has_several_images) &&
           (int64_t)data->tile_count * SPARSEST >= cells;
}

HR_INLINE void write_row(char *to, const uint32_t *cells, int count, const uint32_t *codes,
                         bool has_flips) {
    _Pragma("GCC unroll 16") for (int i = 0; i < count; i++) {
        uint32_t cell = cells[i];
        uint32_t code =
            has_flips ? codes[cell & ~HR_FLIP_FLAGS] | cell >> 29 << HR_TILE_FLIP_BIT : codes[cell];
        memcpy(to + (size_t)i * sizeof code, &code, sizeof code);
    }
}

static int block_end(int coordinate, int limit) {
    int end = hr_block_start(coordinate) + HR_BLOCK_SIDE;
    return end < limit ? end : limit;
}

/// Inlined twice, so that a layer with no flips pays nothing for them.
__attribute__((always_inline)) static inline void
write_codes(const hr_layer_brush *brush, hr_cell_range range, char *to, bool has_flips) {
    static const uint32_t empty[HR_BLOCK_SIDE * HR_BLOCK_SIDE];
    const uint32_t *codes = brush->picture->codes;
    size_t pitch = (size_t)(range.right - range.left) * sizeof *codes;
    for (int top = range.top; top < range.bottom; top = block_end(top, range.bottom)) {
        for (int left = range.left; left < range.right; left = block_end(left, range.right)) {
            hr_map_cell corner = {left, top};
            const uint32_t *cells = hr_layer_block(brush->layer->data, corner);
            cells = (cells ? cells : empty) + hr_block_place(corner);
            char *start = to + (size_t)(top - range.top) * pitch +
                          (size_t)(left - range.left) * sizeof *codes;
            int width = block_end(left, range.right) - left;
            size_t height = (size_t)(block_end(top, range.bottom) - top);
            for (size_t y = 0; y < height; y++)
                write_row(start + y * pitch, cells + y * HR_BLOCK_SIDE, width, codes, has_flips);
        }
    }
}

bool hr_draw_tile_grid(const hr_layer_brush *brush, hr_rect area) {
    if (!suits_grid(brush)) return false;
    const hr_map_layer *layer = brush->layer;
    hr_cell_range range = hr_layer_range(layer, area, layer->data->picture_reach);
    int columns = range.right - range.left, rows = range.bottom - range.top;
    if (columns <= 0 || rows <= 0) return true;
    hr_vec2 cell = layer->map->cell_size, size = {(float)columns * cell.x, (float)rows * cell.y};
    if (size.x > UINT16_MAX || size.y > UINT16_MAX) return false;

    size_t count = ((size_t)columns * (size_t)rows + 3) / 4;
    hr_vec4 *vectors = hr_canvas_add_vectors(brush->ctx, count);
    vectors[count - 1] = (hr_vec4){0};
    if (layer->data->has_flips)
        write_codes(brush, range, (char *)vectors, true);
    else
        write_codes(brush, range, (char *)vectors, false);
    *hr_canvas_reserve(brush->ctx, 1) =
        (hr_quad){.at = {(float)range.left * cell.x, (float)range.top * cell.y},
                  .color = brush->color,
                  .across = {size.x, 0},
                  .down = {0, size.y},
                  .source = {(uint16_t)cell.x, (uint16_t)cell.y, (uint16_t)size.x, (uint16_t)size.y,
                             brush->picture->images[layer->data->image->index].texture},
                  .style = (uint8_t)brush->filter,
                  .codes = (uint32_t)(vectors - brush->ctx->canvas->vectors.items)};
    hr_canvas_commit(brush->ctx, 1, HR_QUAD_TILES, brush->z);
    return true;
}
