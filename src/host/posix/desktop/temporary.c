#define _XOPEN_SOURCE 700

#include "host/temporary.h"

#include "host/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *hr_temporary_folder_make(hr_error *error) {
    const char *place = getenv("TMPDIR");
    if (!place || !*place) place = "/tmp";
    char *path = hr_path_join(place, "herald-XXXXXX");
    if (mkdtemp(path)) return path;
    hr_error_set(error, "cannot make a folder in %s: %s; set TMPDIR", place, strerror(errno));
    free(path);
    return NULL;
}

static void remove_file(void *folder, const char *name) {
    char *path = hr_path_join(folder, name);
    unlink(path);
    free(path);
}

void hr_temporary_folder_remove(const char *path) {
    hr_folder_list(path, remove_file, (void *)path, &(hr_error){""});
    rmdir(path);
}
