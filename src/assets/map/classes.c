// The classes of a Tiled project. A map holds only the members that differ from their defaults.
#include "assets/catalogue.h"
#include "assets/map/reader.h"

#define PROJECT_EXTENSION ".tiled-project"

struct hr_map_class {
    const char *name;
    const hr_element *element;
    /// Null until they are first wanted.
    hr_properties *defaults;
    bool is_being_read;
};

/// The length of the file's folder with its slash, if it is a project at or above the map; or -1.
static long reach_of(const hr_file *file, const hr_file *map) {
    const char *dot = strrchr(file->path, '.'), *slash = strrchr(file->path, '/');
    size_t length = slash ? (size_t)(slash + 1 - file->path) : 0;
    bool holds_map = file->mount == map->mount && strncmp(file->path, map->path, length) == 0;
    return holds_map && dot && strcmp(dot, PROJECT_EXTENSION) == 0 ? (long)length : -1;
}

static hr_file *find_project(hr_map_reader *reader, const hr_element *root) {
    const hr_file *map = ((const hr_entry *)root->file)->file;
    hr_file *nearest = NULL, *rival = NULL;
    long furthest = 0;
    for (size_t i = 0; i < reader->assets->files.count; i++) {
        hr_file *file = reader->assets->files.items[i];
        long reach = reach_of(file, map);
        if (reach < furthest) continue;
        rival = reach == furthest ? nearest : NULL;
        nearest = file;
        furthest = reach;
    }
    if (rival)
        hr_read_fail(reader, root, "both %s and %s could be its project; keep one", rival->label,
                     nearest->label);
    return rival ? NULL : nearest;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const hr_map_class *)a)->name, ((const hr_map_class *)b)->name);
}

void hr_read_classes(hr_map_reader *reader, const hr_element *root) {
    hr_file *file = find_project(reader, root);
    if (!file) return;
    hr_error error;
    const hr_document *project =
        hr_asset_load(hr_catalogue_asset(reader->assets, file, &hr_project_kind), &error);
    if (!project) {
        hr_read_fail(reader, root, "its project cannot be read: %s", error.text);
        return;
    }
    int count = hr_element_count(project->root, "propertytype");
    if (!count) return;
    hr_map_class *next = reader->classes = hr_arena_new(reader->arena, hr_map_class, count);
    HR_EACH_ELEMENT(element, project->root, "propertytype") {
        *next++ = (hr_map_class){.name = hr_read_text(element, "name", ""), .element = element};
    }
    reader->class_count = (size_t)count;
    qsort(reader->classes, reader->class_count, sizeof *next, by_name);
}

const hr_properties *hr_class_defaults(hr_map_reader *reader, const char *name) {
    if (!reader->class_count || !*name || reader->failed) return NULL;
    hr_map_class *found = bsearch(&(hr_map_class){.name = name}, reader->classes,
                                  reader->class_count, sizeof *found, by_name);
    if (!found || found->defaults) return found ? found->defaults : NULL;
    if (found->is_being_read || reader->depth >= HR_MAX_MAP_DEPTH) {
        hr_read_fail(reader, found->element,
                     "the class \"%.100s\" holds itself, or lies deeper than the limit of %d", name,
                     HR_MAX_MAP_DEPTH);
        return NULL;
    }
    found->is_being_read = true;
    reader->depth++;
    hr_properties members = hr_read_properties(reader, found->element);
    reader->depth--;
    found->defaults = hr_arena_new(reader->arena, hr_properties, 1);
    *found->defaults = members;
    return found->defaults;
}

hr_properties hr_class_value(hr_map_reader *reader, hr_properties given,
                             const hr_properties *defaults) {
    if (!defaults || !defaults->count) return given;
    if (!given.count) return *defaults;
    hr_property *items = hr_arena_new(reader->arena, hr_property, given.count + defaults->count);
    memcpy(items, given.items, (size_t)given.count * sizeof *items);
    int count = given.count;
    for (int i = 0; i < defaults->count; i++) {
        const hr_property *usual = &defaults->items[i],
                          *own = hr_property_find(&given, usual->name);
        if (!own) items[count++] = *usual;
        // JSON does not say of what class a member is.
        else if (own->kind == HR_PROPERTY_CLASS)
            items[own - given.items].members =
                hr_class_value(reader, own->members, &usual->members);
    }
    return (hr_properties){items, count, NULL};
}
