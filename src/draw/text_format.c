#include <herald/text.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *hr_format_into(char buffer[HR_MAX_FORMAT_LENGTH + 1], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, HR_MAX_FORMAT_LENGTH + 1, format, arguments);
    va_end(arguments);
    if (length < 0) buffer[0] = '\0';
    if (length <= HR_MAX_FORMAT_LENGTH) return buffer;

    size_t end = HR_MAX_FORMAT_LENGTH - strlen("...");
    while (end && (buffer[end] & 0xc0) == 0x80) end--;
    memcpy(buffer + end, "...", sizeof "...");
    return buffer;
}

hr_name hr_character_text(uint32_t character) {
    if (character > 0x10ffff || (character >= 0xd800 && character < 0xe000)) character = 0xfffd;
    static const uint8_t first_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    hr_name encoded = {{0}};
    for (int i = following; i > 0; i--, character >>= 6)
        encoded.text[i] = (char)(0x80 | (character & 0x3f));
    encoded.text[0] = (char)(first_bits[following] | character);
    return encoded;
}
