/// Notices when files change. It compares what the system says of each path, so it does not matter
/// how an editor saves, or on what kind of disk.
#ifndef HERALD_HOST_RELOAD_WATCH_H
#define HERALD_HOST_RELOAD_WATCH_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

typedef struct hr_watched_file {
    char *path;
    /// Differs after each save. Zero for a file that is missing.
    uint64_t stamp;
} hr_watched_file;

/// Zero watches nothing.
typedef struct hr_watch {
    /// Optional. It is asked of each folder directly inside a watched one, and of each file, by
    /// their paths from there.
    bool (*wants)(const char *path, bool is_folder);
    /// As of the last scan, in the order of their paths.
    HR_VECTOR(hr_watched_file) files;
    /// Why the last scan could not list a folder, or empty.
    hr_error problem;

    HR_VECTOR(char *) folders;
    uint64_t next_scan;
    /// Those added one by one, which stay listed while they are missing.
    HR_VECTOR(char *) named;
} hr_watch;

void hr_watch_release(hr_watch *watch);

/// With all that is inside it, less the names that start with a dot. It need not exist yet.
void hr_watch_add_folder(hr_watch *watch, const char *path);
/// The file's stamp at the last scan. One that was not watched is from now on.
uint64_t hr_watch_stamp(hr_watch *watch, const char *path);

/// Whether it is time for a scan. The more files there are, the longer it waits.
bool hr_watch_is_due(const hr_watch *watch);
/// Whether a file has changed, come or gone since the last scan.
bool hr_watch_scan(hr_watch *watch);

#endif
