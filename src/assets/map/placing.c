// Frames, and where a tile's image lies.
#include "assets/map/data.h"

static hr_vec2 direction_in(hr_map_frame frame, hr_vec2 direction) {
    frame.origin = hr_vec2(0, 0);
    return hr_map_frame_point(frame, direction);
}

hr_map_frame hr_map_frame_within(hr_map_frame outer, hr_map_frame inner) {
    return (hr_map_frame){hr_map_frame_point(outer, inner.origin),
                          direction_in(outer, inner.across), direction_in(outer, inner.down)};
}

hr_rect hr_map_frame_bounds(hr_map_frame frame, hr_rect rect) {
    hr_vec2 corner = hr_map_frame_point(frame, hr_vec2(rect.x, rect.y));
    hr_vec2 a = hr_scale(frame.across, rect.width), b = hr_scale(frame.down, rect.height);
    hr_vec2 low = {hr_min(a.x, 0) + hr_min(b.x, 0), hr_min(a.y, 0) + hr_min(b.y, 0)};
    hr_vec2 high = {hr_max(a.x, 0) + hr_max(b.x, 0), hr_max(a.y, 0) + hr_max(b.y, 0)};
    return hr_rect(corner.x + low.x, corner.y + low.y, high.x - low.x, high.y - low.y);
}

hr_rect hr_rect_join(hr_rect a, hr_rect b) {
    float x = hr_min(a.x, b.x), y = hr_min(a.y, b.y);
    return hr_rect(x, y, hr_max(a.x + a.width, b.x + b.width) - x,
                   hr_max(a.y + a.height, b.y + b.height) - y);
}

bool hr_rect_meets(hr_rect a, hr_rect b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

/// Where the x axis points once a hexagonal tile is turned.
static hr_vec2 hexagonal_turn(uint32_t flags) {
    static const hr_vec2 turns[] = {{1, 0}, {0.5f, 0.8660254f}, {-0.5f, 0.8660254f}, {-1, 0}};
    return turns[(flags & HR_FLIP_DIAGONAL ? 1 : 0) + (flags & HR_TURN_120 ? 2 : 0)];
}

hr_map_frame hr_tile_place(const hr_map *map, const hr_tile_data *tile, uint32_t flags,
                           hr_vec2 size) {
    hr_vec2 image = tile->tile.size, offset = tile->tileset->offset;
    hr_vec2 scale = {size.x / image.x, size.y / image.y};
    if (tile->tileset->keeps_aspect) scale.x = scale.y = hr_min(scale.x, scale.y);
    hr_vec2 center = {size.x / 2 + offset.x * scale.x, size.y / 2 + offset.y * scale.y};
    hr_vec2 mirror = {flags & HR_FLIP_X ? -1 : 1, flags & HR_FLIP_Y ? -1 : 1};

    hr_map_frame frame;
    if (map->orientation != HR_MAP_HEXAGONAL && flags & HR_FLIP_DIAGONAL) {
        // Its sides swap, and its bottom left corner stays.
        float shift = (size.y - size.x) / 2;
        frame = (hr_map_frame){hr_add(center, hr_vec2(shift, shift)),
                               {0, scale.x * mirror.y},
                               {scale.y * mirror.x, 0}};
    } else {
        hr_vec2 turn = hexagonal_turn(map->orientation == HR_MAP_HEXAGONAL ? flags : 0);
        frame = (hr_map_frame){center, hr_scale(turn, scale.x * mirror.x),
                               hr_scale(hr_vec2(-turn.y, turn.x), scale.y * mirror.y)};
    }
    frame.origin = hr_map_frame_point(frame, hr_scale(image, -0.5f));
    return frame;
}

hr_map_frame hr_tile_place_in_cell(const hr_map *map, uint32_t cell) {
    const hr_tile_data *tile = hr_map_data_of(map)->tiles.items[cell & ~HR_FLIP_FLAGS];
    hr_vec2 size = tile->tileset->fits_cell ? map->cell_size : tile->tile.size;
    hr_map_frame frame = hr_tile_place(map, tile, cell, size);
    frame.origin.y -= size.y;
    return frame;
}

hr_rect hr_tile_reach(const hr_map_tile *tile, hr_map_frame frame) {
    hr_rect reach = {0, 0, tile->size.x, tile->size.y};
    for (int i = 0; i < tile->shape_count; i++) reach = hr_rect_join(reach, tile->shapes[i].bounds);
    return hr_map_frame_bounds(frame, reach);
}

static uint8_t multiply_channel(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

hr_color hr_tint_multiply(hr_color a, hr_color b) {
    return (hr_color){multiply_channel(a.r, b.r), multiply_channel(a.g, b.g),
                      multiply_channel(a.b, b.b), multiply_channel(a.a, b.a)};
}
