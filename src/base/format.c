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
