#include "assets/map/document.h"

#include <expat.h>
#include <herald/map_data.h>
#include <string.h>

typedef struct parser {
    XML_Parser expat;
    hr_document *document;
    hr_element *open;
    /// The open element's text so far.
    HR_VECTOR(char) text;
    int first_line;
    /// Inside a <tile> that has been added to the text, this is 1 or more.
    int skipped;
    bool too_deep;
} parser;

static int line_of(const parser *xml) {
    return xml->first_line - 1 + (int)XML_GetCurrentLineNumber(xml->expat);
}

static void append(parser *xml, const char *text, size_t length) {
    if (!length) return;
    if (!xml->text.count) xml->open->text_line = line_of(xml);
    hr_vector_reserve(&xml->text, xml->text.count + length);
    memcpy(xml->text.items + xml->text.count, text, length);
    xml->text.count += length;
}

static bool is_layer_tile(const parser *xml, const char *name) {
    return strcmp(name, "tile") == 0 &&
           (hr_element_is(xml->open, "data") || hr_element_is(xml->open, "chunk"));
}

static void append_tile(parser *xml, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) attributes += 2;
    const char *gid = *attributes ? attributes[1] : "0";
    append(xml, gid, strlen(gid));
    append(xml, ",", 1);
}

static void start_element(void *user, const char *name, const char **attributes) {
    parser *xml = user;
    if (xml->skipped || is_layer_tile(xml, name)) {
        if (!xml->skipped) append_tile(xml, attributes);
        xml->skipped++;
    } else {
        xml->open = hr_document_add(xml->document, xml->open, name, line_of(xml));
        xml->text.count = 0;
        for (; *attributes; attributes += 2)
            hr_document_set(xml->document, xml->open, attributes[0], attributes[1],
                            xml->open->line);
    }
    if (xml->open->depth + xml->skipped < HR_MAX_MAP_DEPTH) return;
    xml->too_deep = true;
    XML_StopParser(xml->expat, XML_FALSE);
}

static void end_element(void *user, HR_UNUSED const char *name) {
    parser *xml = user;
    if (xml->skipped) {
        xml->skipped--;
        return;
    }
    if (!xml->open->first)
        xml->open->text = hr_arena_copy(&xml->document->arena, xml->text.items, xml->text.count);
    xml->text.count = 0;
    xml->open = xml->open->parent;
}

static void take_text(void *user, const char *text, int length) {
    append(user, text, (size_t)length);
}

bool hr_document_parse_xml(hr_document *document, hr_bytes bytes, int line, hr_error *error) {
    const XML_Memory_Handling_Suite memory = {hr_alloc, hr_realloc, free};
    parser xml = {.expat = XML_ParserCreate_MM(NULL, &memory, NULL),
                  .document = document,
                  .first_line = line};
    XML_SetUserData(xml.expat, &xml);
    XML_SetElementHandler(xml.expat, start_element, end_element);
    XML_SetCharacterDataHandler(xml.expat, take_text);
    bool ok =
        XML_Parse(xml.expat, (const char *)bytes.data, (int)bytes.size, XML_TRUE) == XML_STATUS_OK;
    if (xml.too_deep)
        hr_document_refuse_depth(document, line_of(&xml), error);
    else if (!ok)
        hr_error_set(error, "%s:%d: the XML is damaged: %s", document->file->label, line_of(&xml),
                     XML_ErrorString(XML_GetErrorCode(xml.expat)));
    XML_ParserFree(xml.expat);
    free(xml.text.items);
    return ok;
}
