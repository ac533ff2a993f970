/// Asset folders that lie in memory, and a canvas to draw them on.
#ifndef HERALD_TESTS_FUZZ_FILES_H
#define HERALD_TESTS_FUZZ_FILES_H

#include "fuzz/fuzz.h"

#include <herald/world.h>

typedef struct memory_file {
    char path[48];
    hr_bytes bytes;
} memory_file;

/// A copy may be added to, and leaves the original as it was.
typedef struct memory_folder {
    memory_file files[24];
    size_t count;
} memory_folder;

/// Borrows the bytes. Does nothing if the folder is full.
void add_file(memory_folder *folder, const char *path, hr_bytes bytes);
/// Reads `path` from a folder of the project, for as long as the program runs.
void add_project_file(memory_folder *folder, const char *from, const char *path);
/// The folder must outlive the result.
hr_assets *mount_folder(const memory_folder *folder, const char *game);

/// Runs the world's views, and makes their batches. False if the world has failed.
bool draw_world(hr_world *world);
/// Frees assets that `draw_world` may have used.
void free_drawn_assets(hr_assets *assets);

#endif
