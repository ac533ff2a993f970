#include "host/save/folder.h"

#include "host/files.h"
#include "run/whole_state.h"

#include <errno.h>
#include <herald/controls.h>
#include <string.h>

#define SLOT_PREFIX "slot-"
// No capitals, since some file systems ignore case.
#define PLAIN "abcdefghijklmnopqrstuvwxyz0123456789_-"

typedef struct file_name {
    char text[3 * HR_MAX_NAME_LENGTH + 32];
} file_name;

// Any other byte of a slot's name is written as in a URL, so the name cannot leave the folder.
static file_name name_file(const char *slot, int number) {
    file_name name;
    char *end = name.text + sprintf(name.text, "%s", slot ? SLOT_PREFIX : "saved");
    for (size_t i = 0; slot && i < HR_MAX_NAME_LENGTH && slot[i]; i++)
        end += sprintf(end, strchr(PLAIN, slot[i]) ? "%c" : "%%%02X", (unsigned char)slot[i]);
    if (number > 1) end += sprintf(end, ".%d", number);
    sprintf(end, ".json");
    return name;
}

// False for a file that `name_file` could not have named.
static bool slot_of_file(const char *file, hr_name *slot) {
    if (strncmp(file, SLOT_PREFIX, strlen(SLOT_PREFIX)) != 0) return false;
    *slot = (hr_name){{0}};
    const char *next = file + strlen(SLOT_PREFIX);
    for (size_t i = 0; i < HR_MAX_NAME_LENGTH && *next && *next != '.'; i++) {
        bool is_escaped = next[0] == '%' && next[1] && next[2];
        slot->text[i] = is_escaped ? (char)strtol((char[]){next[1], next[2], 0}, NULL, 16) : *next;
        next += is_escaped ? 3 : 1;
    }
    for (int number = 1; number <= HR_MAX_SAVE_FILES; number++)
        if (strcmp(name_file(slot->text, number).text, file) == 0) return true;
    return false;
}

static char *path_of(const hr_save_folder *folder, hr_save_key key, int number) {
    return hr_path_join(folder->path, name_file(key.slot, number).text);
}

static bool file_exists(const hr_save_folder *folder, const char *path) {
    return folder->memory ? json_object_get(folder->memory, path) != NULL
                          : hr_path_examine(path) != HR_PATH_MISSING;
}

static char *read_file(const hr_save_folder *folder, const char *path, size_t limit, size_t *size,
                       hr_error *error) {
    if (!folder->memory) return hr_file_read(path, limit, size, error);
    const json_t *text = json_object_get(folder->memory, path);
    *size = json_string_length(text);
    return hr_copy_text(json_string_value(text));
}

typedef struct search {
    hr_save_status status;
    hr_parcel data;
    /// Of the file that loaded, to be freed.
    char *text;
    /// The file that loaded, or else the first that is missing; 0 if every one is bad.
    int number;
    /// The first file that could not be read, and so may be good; or 0.
    int unread;
    hr_error problem;
} search;

static void try_file(search *found, const hr_save_folder *folder, const char *path, int number,
                     hr_save_key key, hr_store *store) {
    hr_error error;
    size_t size;
    bool is_missed = !key.slot && number == folder->missed;
    if (is_missed) hr_error_set(&error, "%s could not be read when the game began", path);
    char *text = is_missed ? NULL : read_file(folder, path, HR_MAX_SAVE_SIZE, &size, &error);
    if (!text && !found->unread && (is_missed || errno != EFBIG)) found->unread = number;
    hr_save_status status =
        text ? hr_save_decode(text, size, key.schema, store, &found->data, &error)
             : HR_SAVE_DAMAGED;
    if (status == HR_SAVE_LOADED) {
        found->status = status;
        found->text = text;
        return;
    }
    if (found->status == HR_SAVE_EMPTY) {
        found->status = status;
        hr_error_set(&found->problem, "%s%s%s", text ? path : "", text ? ": " : "", error.text);
    }
    free(text);
}

static search find_save(const hr_save_folder *folder, hr_save_key key, hr_store *store) {
    search found = {.status = HR_SAVE_EMPTY};
    for (int number = 1; number <= HR_MAX_SAVE_FILES && !found.text; number++) {
        char *path = path_of(folder, key, number);
        bool exists = file_exists(folder, path);
        if (exists) try_file(&found, folder, path, number, key, store);
        if (exists ? found.text != NULL : !found.number) found.number = number;
        free(path);
    }
    return found;
}

hr_save_status hr_save_folder_load(hr_save_folder *folder, hr_save_key key, hr_store *store,
                                   hr_parcel *data, hr_error *problem) {
    search found = find_save(folder, key, store);
    if (!key.slot) folder->missed = found.unread;
    free(found.text);
    *data = found.data;
    *problem = found.problem;
    return found.status;
}

// Its `data` has gone.
static search look_for_save(const hr_save_folder *folder, hr_save_key key) {
    hr_heap scratch = {0};
    search found = find_save(folder, key, &(hr_store){.heap = &scratch});
    hr_heap_free(&scratch);
    return found;
}

char *hr_save_folder_read(hr_save_folder *folder, hr_save_key key) {
    search found = look_for_save(folder, key);
    if (!key.slot) folder->missed = found.unread;
    return found.text;
}

static bool write_file(const hr_save_folder *folder, const char *path, const char *text,
                       hr_error *error) {
    if (folder->memory)
        return json_object_set_new(folder->memory, path, json_string(text)) == 0 ||
               hr_error_set(error, "%s: cannot write: it is not UTF-8", path);
    return hr_folder_make(folder->path, error) && hr_file_write(path, text, strlen(text), error);
}

bool hr_save_folder_write(const hr_save_folder *folder, hr_save_key key, const char *text,
                          hr_error *error) {
    search old = look_for_save(folder, key);
    bool is_unchanged = old.text && strcmp(old.text, text) == 0;
    free(old.text);
    if (is_unchanged && !old.unread) return true;
    if (!old.number)
        return hr_error_set(error, "%s; the other %d names for it are taken by bad files too",
                            old.problem.text, HR_MAX_SAVE_FILES - 1);
    char *path = path_of(folder, key, old.number);
    bool ok = write_file(folder, path, text, error);
    if (ok && old.unread && old.unread < old.number)
        ok = hr_error_set(error, "%s; the save went to %s, which loads only if that file does not",
                          old.problem.text, path);
    free(path);
    return ok;
}

// The last first, so that an interruption cannot bring an older file back to life.
bool hr_save_folder_delete(const hr_save_folder *folder, hr_save_key key, hr_error *error) {
    bool ok = true;
    for (int number = HR_MAX_SAVE_FILES; ok && number >= 1; number--) {
        char *path = path_of(folder, key, number);
        if (folder->memory)
            json_object_del(folder->memory, path);
        else
            ok = hr_file_remove(path, error);
        free(path);
    }
    return ok;
}

static char *path_of_state(const hr_save_folder *folder, const char *slot, int number) {
    char name[sizeof(file_name) + 8];
    snprintf(name, sizeof name, "state-%s", name_file(slot, number).text + strlen(SLOT_PREFIX));
    return hr_path_join(folder->path, name);
}

char *hr_save_folder_read_state(const hr_save_folder *folder, const char *slot, size_t *size,
                                hr_error *error) {
    char *path = path_of_state(folder, slot, 1);
    char *text =
        file_exists(folder, path) ? read_file(folder, path, HR_MAX_STATE_SIZE, size, error) : NULL;
    free(path);
    return text;
}

/// A file that would not load moves to the first free name of the slot.
static bool set_bad_state_aside(const hr_save_folder *folder, const char *slot, const char *path,
                                const hr_game *game, const hr_world_options *options,
                                hr_error *error) {
    if (folder->memory || !file_exists(folder, path)) return true;
    size_t size;
    char *old = hr_file_read(path, HR_MAX_STATE_SIZE, &size, &(hr_error){""});
    bool is_clear = old && hr_whole_state_check(game, options, old, size, &(hr_error){""});
    free(old);
    hr_error problem = {""};
    for (int number = 2; !is_clear && number <= HR_MAX_SAVE_FILES; number++) {
        char *aside = path_of_state(folder, slot, number);
        is_clear = hr_file_move(path, aside, &problem);
        free(aside);
    }
    return is_clear || hr_error_set(error, "cannot set a bad quick save aside: %s", problem.text);
}

bool hr_save_folder_write_state(const hr_save_folder *folder, const char *slot, const char *text,
                                const hr_game *game, const hr_world_options *options,
                                hr_error *error) {
    char *path = path_of_state(folder, slot, 1);
    bool ok = set_bad_state_aside(folder, slot, path, game, options, error) &&
              write_file(folder, path, text, error);
    free(path);
    return ok;
}

typedef HR_VECTOR(hr_name) name_list;

static void note_file(void *list, const char *file) {
    hr_name slot;
    if (slot_of_file(file, &slot) && !hr_name_is(&slot, HR_CONTROLS_SLOT))
        *hr_vector_add((name_list *)list) = slot;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(((const hr_name *)a)->text, ((const hr_name *)b)->text);
}

bool hr_save_folder_list(const hr_save_folder *folder, hr_context *ctx, hr_slot_names *names,
                         hr_error *error) {
    name_list found = {0};
    json_t *memory = folder->memory;
    for (void *it = json_object_iter(memory); it; it = json_object_iter_next(memory, it))
        note_file(&found, strrchr(json_object_iter_key(it), '/') + 1);
    bool ok = memory || hr_path_examine(folder->path) == HR_PATH_MISSING ||
              hr_folder_list(folder->path, note_file, &found, error);
    if (found.count) qsort(found.items, found.count, sizeof *found.items, by_bytes);
    for (size_t i = 0; i < found.count; i++)
        if (!i || by_bytes(&found.items[i - 1], &found.items[i]) != 0)
            hr_slot_names_push(ctx, names, found.items[i]);
    free(found.items);
    return ok;
}
