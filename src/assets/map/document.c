#include "assets/map/document.h"

#include "assets/format.h"

#include <herald/map_data.h>

static bool parse(hr_document *document, hr_bytes bytes, hr_error *error) {
    // XML may be UTF-16, and JSON may not.
    if (hr_is_utf16(bytes) && !hr_bytes_match(bytes, 2, "{") && !hr_bytes_match(bytes, 3, "{"))
        return hr_document_parse_xml(document, bytes, 1, error);
    size_t start = hr_bytes_match(bytes, 0, "\xef\xbb\xbf") ? 3 : 0;
    int line = 1;
    for (; start < bytes.size && bytes.data[start] && strchr(" \t\r\n", bytes.data[start]); start++)
        line += bytes.data[start] == '\n';
    hr_bytes rest = hr_bytes_from(bytes, start);
    if (hr_bytes_match(rest, 0, "<")) return hr_document_parse_xml(document, rest, line, error);
    if (hr_bytes_match(rest, 0, "{")) return hr_document_parse_json(document, rest, line, error);
    return hr_refuse_format(document->file->label, rest, "a Tiled file in XML or JSON", error);
}

hr_document *hr_document_parse(const hr_asset *file, hr_bytes bytes, hr_error *error) {
    hr_document *document = hr_alloc(sizeof *document);
    document->file = file;
    if (parse(document, bytes, error)) return document;
    hr_document_free(document);
    return NULL;
}

void hr_document_free(hr_document *document) {
    if (document) hr_arena_release(&document->arena);
    free(document);
}

hr_element *hr_document_add(hr_document *document, hr_element *parent, const char *name, int line) {
    hr_element *element = hr_arena_new(&document->arena, hr_element, 1);
    *element = (hr_element){.name = hr_arena_text(&document->arena, name),
                            .text = "",
                            .file = document->file,
                            .line = line,
                            .text_line = line,
                            .parent = parent};
    if (!parent) return document->root = element;
    element->depth = parent->depth + 1;
    *(parent->last ? &parent->last->next : &parent->first) = element;
    return parent->last = element;
}

void hr_document_set(hr_document *document, hr_element *element, const char *name, const char *text,
                     int line) {
    hr_arena *arena = &document->arena;
    hr_attribute *attribute = hr_arena_new(arena, hr_attribute, 1);
    *attribute = (hr_attribute){hr_arena_text(arena, name), hr_arena_text(arena, text), line,
                                element->attributes};
    element->attributes = attribute;
}

bool hr_document_refuse_depth(const hr_document *document, int line, hr_error *error) {
    return hr_error_set(error, "%s:%d: elements nest deeper than the limit of %d",
                        document->file->label, line, HR_MAX_MAP_DEPTH);
}

bool hr_element_is(const hr_element *element, const char *name) {
    return element && strcmp(element->name, name) == 0;
}

static const hr_element *skip_to(const hr_element *element, const char *name) {
    while (element && !hr_element_is(element, name)) element = element->next;
    return element;
}

const hr_element *hr_element_child(const hr_element *parent, const char *name) {
    return parent ? skip_to(parent->first, name) : NULL;
}

const hr_element *hr_element_twin(const hr_element *element) {
    return skip_to(element->next, element->name);
}

int hr_element_count(const hr_element *parent, const char *name) {
    int count = 0;
    HR_EACH_ELEMENT(child, parent, name) count++;
    return count;
}

const hr_attribute *hr_element_attribute(const hr_element *element, const char *name) {
    const hr_attribute *attribute = element ? element->attributes : NULL;
    while (attribute && strcmp(attribute->name, name) != 0) attribute = attribute->next;
    return attribute;
}
