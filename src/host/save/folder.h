/// One game's save files, on disk or only in memory.
///
/// A file that cannot be loaded is never changed. The save goes on in the next of a few names,
/// `saved.json`, `saved.2.json` and so on, and the first of them that loads is the one that counts.
#ifndef HERALD_HOST_SAVE_FOLDER_H
#define HERALD_HOST_SAVE_FOLDER_H

#include "host/save/format.h"

#include <herald/game.h>
#include <herald/world.h>

/// How many files one save may have.
#define HR_MAX_SAVE_FILES 9

typedef struct hr_save_folder {
    /// It is made at the first write.
    char *path;
    /// If set, each file is a string in this object, under its path, and the disk is left alone.
    json_t *memory;
    /// The number of a file of the `.saved` struct that could not be read when the game was to get
    /// it, or 0. Even if it can be read later, it holds progress that the game does not have.
    int missed;
} hr_save_folder;

/// One save: a slot, or else the game's `.saved` struct, which is read as `schema`.
typedef struct hr_save_key {
    const char *slot;
    const hr_schema *schema;
} hr_save_key;

/// `problem` tells of the first file that could not be loaded, even if a later one was, and is
/// otherwise empty.
hr_save_status hr_save_folder_load(hr_save_folder *folder, hr_save_key key, hr_store *store,
                                   hr_parcel *data, hr_error *problem);
/// The text of the file that would load, to be freed, or null.
char *hr_save_folder_read(hr_save_folder *folder, hr_save_key key);
bool hr_save_folder_write(const hr_save_folder *folder, hr_save_key key, const char *text,
                          hr_error *error);
bool hr_save_folder_delete(const hr_save_folder *folder, hr_save_key key, hr_error *error);

/// A quick save has one file, which the next replaces or, if it would not load into `game` and a
/// world of those options, renames. Reading returns its text, to be freed, or null; `error` is left
/// alone if there is no such file.
char *hr_save_folder_read_state(const hr_save_folder *folder, const char *slot, size_t *size,
                                hr_error *error);
bool hr_save_folder_write_state(const hr_save_folder *folder, const char *slot, const char *text,
                                const hr_game *game, const hr_world_options *options,
                                hr_error *error);

/// Fills an empty array with the slots that have a file, in byte order.
bool hr_save_folder_list(const hr_save_folder *folder, hr_context *ctx, hr_slot_names *names,
                         hr_error *error);

#endif
