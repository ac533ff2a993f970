#include "kit/action/outline.h"

#include <herald/bulk.h>
#include <herald/utf8.h>
#include <stdarg.h>
#include <stdio.h>

void hr_make_printable(char *text) {
    for (const char *next = text; *next;) {
        char *start = text + (next - text);
        uint32_t code = hr_utf8_next(&next);
        if (hr_utf8_is_control(code) || code == HR_REPLACEMENT_CHARACTER)
            memset(start, code == '\t' || code == '\n' ? ' ' : '?', (size_t)(next - start));
    }
}

bool hr_outline_refuse(hr_outline *outline, const char *format, ...) {
    if (outline->error[0]) return false;
    const char *file = hr_outline_text(outline, outline->place.file);
    size_t size = sizeof outline->error;
    int used = 0;
    if (outline->place.line > 0)
        used = snprintf(outline->error, size, "%.200s:%d: ", file, outline->place.line);
    else if (*file)
        used = snprintf(outline->error, size, "%.200s: ", file);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outline->error + used, size - (size_t)used, format, arguments);
    va_end(arguments);
    hr_make_printable(outline->error);
    return false;
}

hr_outline_string hr_outline_keep(hr_outline *outline, const char *text, size_t length) {
    size_t start = outline->text_size ? outline->text_size : 1;
    if (length >= HR_MAX_ACTION_SIZE - start) {
        hr_outline_refuse(outline, "the action's text passes the limit of %d bytes",
                          HR_MAX_ACTION_SIZE);
        return 0;
    }
    outline->text_size = start + length + 1;
    outline->text = hr_scratch(outline->ctx, outline->text, outline->text_size);
    memcpy(outline->text + start, text, length);
    outline->text[start + length] = 0;
    return (hr_outline_string)start;
}

const char *hr_outline_text(const hr_outline *outline, hr_outline_string string) {
    return string ? outline->text + string : "";
}

bool hr_outline_add(hr_outline *outline, hr_item item) {
    if (outline->error[0]) return false;
    // The block that holds the whole action counts toward neither limit.
    if (outline->count > HR_MAX_ACTION_VALUES)
        return hr_outline_refuse(outline, "the action passes the limit of %d messages and values",
                                 HR_MAX_ACTION_VALUES);
    item.span = 1;
    item.count = 0;
    item.place = outline->place;
    outline->items = hr_scratch(outline->ctx, outline->items, (outline->count + 1) * sizeof item);
    outline->items[outline->count++] = item;
    if (outline->depth) outline->items[outline->open[outline->depth - 1]].count++;
    return true;
}

bool hr_outline_open(hr_outline *outline, hr_item item) {
    if (outline->depth > HR_MAX_ACTION_DEPTH)
        return hr_outline_refuse(outline, "values are nested more than %d deep",
                                 HR_MAX_ACTION_DEPTH);
    if (!hr_outline_add(outline, item)) return false;
    outline->open[outline->depth++] = outline->count - 1;
    return true;
}

bool hr_outline_close(hr_outline *outline) {
    if (outline->error[0]) return false;
    uint32_t first = outline->open[--outline->depth];
    outline->items[first].span = outline->count - first;
    return true;
}

const char *hr_outline_finish(hr_outline *outline) {
    hr_scratch_release(outline->ctx, outline->items);
    hr_scratch_release(outline->ctx, outline->text);
    if (!outline->error[0]) return NULL;
    size_t size = strlen(outline->error) + 1;
    return memcpy(hr_scratch(outline->ctx, NULL, size), outline->error, size);
}
