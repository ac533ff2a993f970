#include <herald/bulk.h>
#include <herald/text.h>
#include <stdarg.h>
#include <stdio.h>

const char *hr_format(const hr_context *ctx, const char *format, ...) {
    // Most text fits the first try.
    for (size_t room = 64;;) {
        char *text = hr_scratch(ctx, NULL, room);
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(text, room, format, arguments);
        va_end(arguments);
        if (length < 0) hr_fail(ctx, "cannot format \"%s\": it is not valid", format);
        if ((size_t)length < room) return text;
        hr_scratch_release(ctx, text);
        room = (size_t)length + 1;
    }
}
