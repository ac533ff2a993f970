#include <herald/utf8.h>

#include <string.h>

uint32_t hr_utf8_next(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return HR_REPLACEMENT_CHARACTER;

    int following = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x3Fu >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return HR_REPLACEMENT_CHARACTER;
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    if (code < smallest[following] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return HR_REPLACEMENT_CHARACTER;
    *text += following;
    return code;
}

size_t hr_utf8_mark_length(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
