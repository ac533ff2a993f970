#include "kit/action/source.h"

#include <herald/assets.h>
#include <herald/utf8.h>

static bool check_encoding(hr_outline *outline, const char *text, size_t size) {
    outline->place.line = 1;
    for (const char *end = text + size; text < end;) {
        const char *start = text;
        outline->place.line += hr_ends_line(text);
        uint32_t code = hr_utf8_next(&text);
        if (!code || (code == HR_REPLACEMENT_CHARACTER && text == start + 1))
            return hr_outline_refuse(outline, "this is not UTF-8 text; save the file as UTF-8");
    }
    outline->place.line = 0;
    return true;
}

hr_raw_asset hr_outline_source(hr_outline *outline, const char *name, const char *extension,
                               const char *text) {
    hr_raw_asset file = {text, text ? strlen(text) : 0, .label = name};
    if (!text) file = hr_asset_read(outline->ctx, name, extension);
    if (file.error) {
        hr_outline_refuse(outline, "%s", file.error);
        return (hr_raw_asset){0};
    }
    outline->place =
        (hr_outline_place){hr_outline_keep(outline, file.label, strlen(file.label)), 0};
    if (file.size > HR_MAX_RAW_ASSET_SIZE)
        hr_outline_refuse(outline, "the text passes the limit of %d bytes", HR_MAX_RAW_ASSET_SIZE);
    if (outline->error[0] || !check_encoding(outline, file.bytes, file.size))
        return (hr_raw_asset){0};
    size_t mark = hr_utf8_mark_length(file.bytes);
    file.bytes += mark;
    file.size -= mark;
    return file;
}
