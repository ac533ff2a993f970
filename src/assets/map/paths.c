#include "assets/map/data.h"

#include <string.h>

/// Appends the parts of `more` to `path`, each with a slash after it.
static void append_parts(char *path, const char *more, size_t more_length) {
    size_t end = strlen(path);
    for (const char *stop = more + more_length; more < stop;) {
        size_t length = strcspn(more, "/\\"), last = end ? end - 1 : 0;
        while (last && path[last - 1] != '/') last--;
        bool can_climb = end > 1 && strncmp(path + last, "../", 3) != 0;
        if (length == 2 && strncmp(more, "..", 2) == 0 && can_climb) {
            end = last;
        } else if (length > 1 || (length && *more != '.')) {
            memcpy(path + end, more, length);
            end += length;
            path[end++] = '/';
        }
        path[end] = '\0';
        more += length + (more[length] != '\0');
    }
}

char *hr_path_beside(const char *from, const char *relative) {
    char *path = hr_alloc(strlen(from) + strlen(relative) + 3);
    if (*relative == '/' || *from == '/') *path = '/';
    const char *slash = strrchr(from, '/');
    if (slash && *relative != '/') append_parts(path, from, (size_t)(slash - from));
    append_parts(path, relative, strlen(relative));
    size_t length = strlen(path);
    if (length > 1) path[length - 1] = '\0';
    return path;
}
