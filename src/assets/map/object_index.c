// Finding objects by id, name and area, and the order in which they are drawn.
#include "assets/map/reader.h"

#include <herald/map.h>

static int compare_floats(float a, float b) {
    return (a > b) - (a < b);
}

/// Objects of one layer lie in the file's order, so every sort has one result.
static int compare_places(const hr_map_object *a, const hr_map_object *b) {
    return (a > b) - (a < b);
}

static int compare_across(const void *a, const void *b) {
    const hr_object_node *first = a, *second = b;
    int order = compare_floats(first->reach.x, second->reach.x);
    return order ? order : compare_places(first->object, second->object);
}

static int compare_down(const void *a, const void *b) {
    const hr_object_node *first = a, *second = b;
    int order = compare_floats(first->reach.y, second->reach.y);
    return order ? order : compare_places(first->object, second->object);
}

static void build_tree(hr_object_node *nodes, size_t count) {
    if (!count) return;
    hr_rect all = nodes[0].reach;
    for (size_t i = 1; i < count; i++) all = hr_rect_join(all, nodes[i].reach);
    qsort(nodes, count, sizeof *nodes, all.width > all.height ? compare_across : compare_down);
    size_t middle = count / 2;
    // A pixel to spare, since joining rectangles rounds.
    nodes[middle].subtree = hr_rect(all.x - 1, all.y - 1, all.width + 2, all.height + 2);
    build_tree(nodes, middle);
    build_tree(nodes + middle + 1, count - middle - 1);
}

static void search_tree(const hr_object_node *nodes, size_t count, hr_rect area,
                        void (*visit)(void *user, const hr_map_object *object), void *user) {
    size_t middle = count / 2;
    if (!count || !hr_rect_meets(nodes[middle].subtree, area)) return;
    search_tree(nodes, middle, area, visit, user);
    if (hr_rect_meets(nodes[middle].reach, area)) visit(user, nodes[middle].object);
    search_tree(nodes + middle + 1, count - middle - 1, area, visit, user);
}

void hr_map_visit_objects(const hr_map_layer *layer, hr_rect area,
                          void (*visit)(void *user, const hr_map_object *object), void *user) {
    search_tree(layer->data->nodes, (size_t)layer->object_count, area, visit, user);
}

static int compare_rows(const void *a, const void *b) {
    const hr_map_object *first = *(const hr_map_object *const *)a;
    const hr_map_object *second = *(const hr_map_object *const *)b;
    int order = compare_floats(first->written_at.y, second->written_at.y);
    return order ? order : compare_places(first, second);
}

void hr_index_objects(hr_map_reader *reader, const hr_map_layer *layer, hr_layer_data *data,
                      bool top_down) {
    hr_object_node *nodes = hr_arena_new(reader->arena, hr_object_node, layer->object_count);
    const hr_map_object **drawn =
        hr_arena_new(reader->arena, const hr_map_object *, layer->object_count);
    for (int i = 0; i < layer->object_count; i++) {
        const hr_map_object *object = &layer->objects[i];
        nodes[i].object = object;
        nodes[i].reach = object->tile ? hr_tile_reach(object->tile, object->frame) : object->bounds;
        *hr_vector_add(&reader->data->objects) = object;
        if (object->visible && !object->type && (object->tile || object->text))
            drawn[data->drawn_count++] = object;
    }
    build_tree(nodes, (size_t)layer->object_count);
    if (top_down) qsort(drawn, (size_t)data->drawn_count, sizeof(hr_map_object *), compare_rows);
    data->nodes = nodes;
    data->drawn = drawn;
}

static int compare_in_map(const hr_map_object *a, const hr_map_object *b) {
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    return compare_places(a, b);
}

static int compare_ids(const void *a, const void *b) {
    const hr_map_object *first = *(const hr_map_object *const *)a;
    const hr_map_object *second = *(const hr_map_object *const *)b;
    if (first->id != second->id) return first->id < second->id ? -1 : 1;
    return compare_in_map(first, second);
}

static int compare_names(const void *a, const void *b) {
    const hr_map_object *first = *(const hr_map_object *const *)a;
    const hr_map_object *second = *(const hr_map_object *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : compare_in_map(first, second);
}

void hr_sort_objects(hr_map_data *data) {
    size_t count = data->objects.count;
    if (!count) return;
    data->objects_by_name = hr_arena_new(&data->arena, const hr_map_object *, count);
    memcpy(data->objects_by_name, data->objects.items, count * sizeof(hr_map_object *));
    qsort(data->objects_by_name, count, sizeof(hr_map_object *), compare_names);
    qsort(data->objects.items, count, sizeof(hr_map_object *), compare_ids);
}

const hr_map_object *hr_map_object_named(const hr_context *ctx, const hr_map *map,
                                         const char *name) {
    const hr_map_object *const *sorted = hr_map_data_of(map)->objects_by_name;
    size_t count = hr_map_data_of(map)->objects.count, low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(sorted[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < count && strcmp(sorted[low]->name, name) == 0) return sorted[low];
    hr_suggestion near = {.wanted = name};
    for (size_t i = 0; i < count; i++) hr_suggestion_offer(&near, sorted[i]->name);
    hr_fail(ctx, "%s has no object \"%.100s\"%s", map->file, name, near.hint);
}

const hr_map_object *hr_map_object_with_id(const hr_map *map, int id) {
    const hr_map_data *data = hr_map_data_of(map);
    size_t low = 0;
    for (size_t high = data->objects.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (data->objects.items[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = id && low < data->objects.count && data->objects.items[low]->id == id;
    return found ? data->objects.items[low] : NULL;
}
