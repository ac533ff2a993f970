// A map as a source of bodies. Bodies are upright, so a slanted shape is cut into rows.
#include <herald/map.h>
#include <math.h>

typedef struct offering {
    hr_search *search;
    hr_rect area;
    const hr_map_layer *layer;
    int count;
} offering;

typedef struct outline {
    hr_map_frame frame;
    const hr_vec2 *points;
    int count;
} outline;

static const hr_map_frame IDENTITY = {{0, 0}, {1, 0}, {0, 1}};

static void offer_body(offering *offer, hr_body body) {
    hr_search_offer(offer->search, &(hr_collider){.body = body, .index = offer->count++});
}

static void offer_row(offering *offer, float x, float other_x, float top, float bottom) {
    offer_body(offer,
               hr_body_of_rect(hr_rect(hr_min(x, other_x), top, fabsf(other_x - x), bottom - top)));
}

static hr_vec2 corner_of(const outline *shape, int index) {
    return hr_map_frame_point(shape->frame, shape->points[index % shape->count]);
}

static float x_at(hr_vec2 from, hr_vec2 to, float y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
}

/// The whole rows, from `first` up to `end`, that the search needs of those from `top` to `bottom`.
typedef struct rows {
    int first, end;
} rows;

static rows rows_between(const offering *offer, float top, float bottom) {
    return (rows){hr_to_int(floorf(hr_max(top, offer->area.y - 1))),
                  hr_to_int(ceilf(hr_min(bottom, offer->area.y + offer->area.height + 1)))};
}

static void offer_line(offering *offer, hr_vec2 from, hr_vec2 to) {
    float top = hr_min(from.y, to.y), bottom = hr_max(from.y, to.y);
    if (from.x == to.x || from.y == to.y) {
        offer_row(offer, from.x, to.x, top, bottom);
        return;
    }
    if (!hr_search_reaches(offer->search,
                           hr_rect(hr_min(from.x, to.x), top, fabsf(to.x - from.x), bottom - top)))
        return;
    rows span = rows_between(offer, top, bottom);
    for (int row = span.first; row < span.end; row++) {
        float start = hr_max((float)row, top), end = hr_min((float)row + 1, bottom);
        offer_row(offer, x_at(from, to, start), x_at(from, to, end), start, end);
    }
}

typedef struct crossing {
    float x;
    int edge;
} crossing;

static bool is_before(crossing a, crossing b) {
    return a.x < b.x || (a.x == b.x && a.edge < b.edge);
}

/// The next place where the outline crosses the line at `y`. Its edge is -1 if there is none.
static crossing next_crossing(const outline *shape, float y, crossing last) {
    crossing next = {INFINITY, -1};
    hr_vec2 from = corner_of(shape, 0);
    for (int i = 0; i < shape->count; i++) {
        hr_vec2 to = corner_of(shape, i + 1);
        if ((from.y > y) != (to.y > y)) {
            crossing found = {x_at(from, to, y), i};
            if (is_before(last, found) && is_before(found, next)) next = found;
        }
        from = to;
    }
    return next;
}

static void offer_polygon(offering *offer, const outline *shape) {
    hr_vec2 low = corner_of(shape, 0), high = low;
    bool is_box = shape->count == 4;
    for (int i = 0; i < shape->count; i++) {
        hr_vec2 corner = corner_of(shape, i), next = corner_of(shape, i + 1);
        low = hr_vec2(hr_min(low.x, corner.x), hr_min(low.y, corner.y));
        high = hr_vec2(hr_max(high.x, corner.x), hr_max(high.y, corner.y));
        is_box &= corner.x == next.x || corner.y == next.y;
    }
    if (is_box) offer_row(offer, low.x, high.x, low.y, high.y);
    if (is_box ||
        !hr_search_reaches(offer->search, hr_rect(low.x, low.y, high.x - low.x, high.y - low.y)))
        return;
    rows span = rows_between(offer, low.y, high.y);
    for (int row = span.first; row < span.end; row++) {
        float top = hr_max((float)row, low.y), bottom = hr_min((float)row + 1, high.y);
        for (crossing leaving = {-INFINITY, 0};;) {
            crossing entering = next_crossing(shape, (top + bottom) / 2, leaving);
            leaving = next_crossing(shape, (top + bottom) / 2, entering);
            if (entering.edge < 0 || leaving.edge < 0) break;
            offer_row(offer, entering.x, leaving.x, top, bottom);
        }
    }
}

static void offer_box(offering *offer, hr_map_frame frame, hr_vec2 size) {
    hr_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    offer_polygon(offer, &(outline){frame, corners, 4});
}

/// Whether the frame only moves, mirrors, turns by right angles and scales evenly.
static bool keeps_bodies(hr_map_frame frame) {
    return frame.across.x * frame.across.y == 0 && hr_dot(frame.across, frame.down) == 0 &&
           hr_length(frame.across) == hr_length(frame.down);
}

static hr_body round_body(hr_rect bounds) {
    float diameter = hr_min(bounds.width, bounds.height);
    return (hr_body){
        hr_rect_center(bounds), {bounds.width - diameter, bounds.height - diameter}, diameter / 2};
}

static bool is_round_body(const hr_map_object *shape, hr_map_frame frame) {
    bool is_circle = shape->shape == HR_MAP_ELLIPSE && shape->size.x == shape->size.y;
    return (is_circle || shape->shape == HR_MAP_CAPSULE) && keeps_bodies(frame);
}

hr_body hr_map_object_body(const hr_map_object *object) {
    return (is_round_body(object, object->frame) ? round_body : hr_body_of_rect)(object->bounds);
}

static void offer_round(offering *offer, const hr_map_object *shape, hr_map_frame frame) {
    hr_vec2 size = shape->size, half = hr_scale(size, 0.5f), radii = half;
    if (is_round_body(shape, frame)) {
        offer_body(offer, round_body(hr_map_frame_bounds(frame, hr_rect(0, 0, size.x, size.y))));
        return;
    }
    if (shape->shape == HR_MAP_CAPSULE) radii.x = radii.y = hr_min(half.x, half.y);
    enum { CORNERS = 32 };
    hr_vec2 corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        hr_vec2 way = hr_polar(((float)i + 0.5f) * HR_TAU / CORNERS, 1);
        corners[i] = hr_vec2(half.x + copysignf(half.x - radii.x, way.x) + way.x * radii.x,
                             half.y + copysignf(half.y - radii.y, way.y) + way.y * radii.y);
    }
    offer_polygon(offer, &(outline){frame, corners, CORNERS});
}

static void offer_shape(offering *offer, const hr_map_object *shape, hr_map_frame frame) {
    outline points = {frame, shape->points, shape->point_count};
    switch (shape->shape) {
    case HR_MAP_POINT: break;
    case HR_MAP_ELLIPSE:
    case HR_MAP_CAPSULE: offer_round(offer, shape, frame); break;
    case HR_MAP_POLYGON:
        if (points.count > 2) offer_polygon(offer, &points);
        break;
    case HR_MAP_POLYLINE:
        for (int i = 1; i < points.count; i++)
            offer_line(offer, corner_of(&points, i - 1), corner_of(&points, i));
        break;
    default: offer_box(offer, frame, shape->tile ? shape->tile->size : shape->size);
    }
}

static void offer_tile_shapes(offering *offer, const hr_map_tile *tile, hr_map_frame frame) {
    for (int i = 0; i < tile->shape_count; i++)
        offer_shape(offer, &tile->shapes[i], hr_map_frame_within(frame, tile->shapes[i].frame));
}

static void offer_tile(void *user, const hr_placed_tile *placed) {
    offering *offer = user;
    if (!offer->layer->solid && !placed->tile->solid) {
        offer_tile_shapes(offer, placed->tile, placed->frame);
        return;
    }
    hr_vec2 corners[6];
    outline cell = {IDENTITY, corners,
                    hr_map_cell_outline(offer->layer->map, placed->cell, corners)};
    cell.frame.origin = offer->layer->offset;
    offer_polygon(offer, &cell);
}

static void offer_object(void *user, const hr_map_object *object) {
    if (object->solid)
        offer_shape(user, object, object->frame);
    else if (object->tile && !object->type)
        offer_tile_shapes(user, object->tile, object->frame);
}

static void offer_edge(offering *offer, const hr_map *map) {
    hr_rect box = map->bounds;
    hr_vec2 corners[] = {{box.x, box.y},
                         {box.x + box.width, box.y},
                         {box.x + box.width, box.y + box.height},
                         {box.x, box.y + box.height}};
    if (map->orientation == HR_MAP_ISOMETRIC || map->orientation == HR_MAP_OBLIQUE) {
        int right = map->width - 1, bottom = map->height - 1;
        hr_map_cell cells[] = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}};
        for (int i = 0; i < 4; i++) {
            hr_vec2 cell[6];
            hr_map_cell_outline(map, cells[i], cell);
            corners[i] = cell[i];
        }
    }
    for (int i = 0; i < 4; i++) offer_line(offer, corners[i], corners[(i + 1) % 4]);
}

static void offer_solids(const void *data, HR_UNUSED const hr_context *ctx, hr_search *search) {
    const hr_map_level *level = data;
    const hr_map *map = level->map;
    offering offer = {.search = search, .area = hr_search_area(search)};
    for (int i = 0; i < map->layer_count; i++) {
        offer.layer = &map->layers[i];
        if (!offer.layer->has_solids || offer.layer->level != level->level) continue;
        hr_map_visit_tiles(offer.layer, offer.area, offer_tile, &offer);
        hr_map_visit_objects(offer.layer, offer.area, offer_object, &offer);
    }
    if (!map->infinite && hr_property_number(&map->properties, "open", 0) == 0)
        offer_edge(&offer, map);
}

hr_bodies hr_map_solids_of(const hr_map_level *level) {
    return (hr_bodies){.offer = offer_solids, .data = level};
}
