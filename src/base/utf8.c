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

bool hr_utf8_is_control(uint32_t code) {
    static const struct {
        uint32_t first, last;
    } controls[] = {{0, 0x1F},        {0x7F, 0x9F},     {0x61C, 0x61C},
                    {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}};
    for (size_t i = 0; i < HR_COUNT(controls) && code >= controls[i].first; i++)
        if (code <= controls[i].last) return true;
    return false;
}

void hr_utf8_make_plain(char *text) {
    char *out = text;
    for (const char *next = text; *next;) {
        const char *start = next;
        uint32_t code = hr_utf8_next(&next);
        if (code == HR_REPLACEMENT_CHARACTER)
            *out++ = '?';
        else if (code == '\t' || code == '\n')
            *out++ = ' ';
        else if (!hr_utf8_is_control(code))
            while (start < next) *out++ = *start++;
    }
    *out = 0;
}

size_t hr_utf8_mark_length(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

hr_name hr_utf8_encode(uint32_t character) {
    if (character > 0x10ffff || (character >= 0xd800 && character < 0xe000)) character = 0xfffd;
    static const uint8_t first_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    hr_name encoded = {{0}};
    for (int i = following; i > 0; i--, character >>= 6)
        encoded.text[i] = (char)(0x80 | (character & 0x3f));
    encoded.text[0] = (char)(first_bits[following] | character);
    return encoded;
}
