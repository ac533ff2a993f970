#define _XOPEN_SOURCE 700

#include "host/files.h"

#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool failed(hr_error *error, const char *action, const char *path) {
    return hr_error_set(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

hr_path_kind hr_path_examine(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return errno == ENOENT ? HR_PATH_MISSING : HR_PATH_FILE;
    return S_ISDIR(status.st_mode) ? HR_PATH_FOLDER : HR_PATH_FILE;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool hr_path_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && is_same_file(&first, &second);
}

char *hr_path_join(const char *folder, const char *name) {
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = hr_alloc(size);
    snprintf(path, size, "%s%s%s", folder, !length || folder[length - 1] == '/' ? "" : "/", name);
    return path;
}

char *hr_path_resolve(const char *path, hr_error *error) {
    char *whole = realpath(path, NULL);
    if (!whole) failed(error, "find", path);
    return whole;
}

char *hr_file_read(const char *path, size_t limit, size_t *size, hr_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        failed(error, "read", path);
        return NULL;
    }
    // A pipe has no size, so the size only spares growing the buffer.
    struct stat status;
    uintmax_t expected = fstat(fileno(file), &status) == 0 ? (uintmax_t)status.st_size : 0;
    HR_VECTOR(char) bytes = {0};
    bool fits = expected <= limit;
    while (fits) {
        hr_vector_reserve(&bytes, (bytes.count > expected ? bytes.count : expected) + BUFSIZ);
        bytes.count += fread(bytes.items + bytes.count, 1, bytes.capacity - bytes.count - 1, file);
        bytes.items[bytes.count] = '\0';
        fits = bytes.count <= limit;
        if (feof(file) || ferror(file)) break;
    }
    bool ok = !fits ? hr_error_set(error, "%s: larger than the limit of %zu bytes", path, limit)
                    : !ferror(file) || failed(error, "read", path);
    fclose(file);
    *size = bytes.count;
    if (ok) return bytes.items;
    free(bytes.items);
    return NULL;
}

// Beside the target, since a rename cannot cross file systems; hidden, so that listings skip one
// that a crash left behind.
static FILE *open_temporary(hr_writer *writer) {
    const char *slash = strrchr(writer->path, '/');
    int folder_length = slash ? (int)(slash + 1 - writer->path) : 0;
    size_t size = (size_t)folder_length + 64;
    writer->temporary = hr_alloc(size);
    FILE *stream;
    unsigned attempt = 0;
    do {
        snprintf(writer->temporary, size, "%.*s.herald-%ld-%u.tmp", folder_length, writer->path,
                 (long)getpid(), attempt++);
        stream = fopen(writer->temporary, "wbx");
    } while (!stream && errno == EEXIST);
    return stream;
}

static bool is_standard_output(const char *path) {
    struct stat file, out;
    return stat(path, &file) == 0 && fstat(STDOUT_FILENO, &out) == 0 && is_same_file(&file, &out);
}

// Opening /dev/stdout afresh, when that leads to a file, would lose all else that is printed.
static FILE *open_in_place(hr_writer *writer) {
    return is_standard_output(writer->path) ? fdopen(dup(STDOUT_FILENO), "wb")
                                            : fopen(writer->path, "wb");
}

static FILE *open_replacement(hr_writer *writer) {
    struct stat old;
    if (stat(writer->path, &old) != 0)
        return errno == ENOENT && *writer->path ? open_temporary(writer) : NULL;
    if (!S_ISREG(old.st_mode) || is_standard_output(writer->path)) return open_in_place(writer);
    // Replace the file that a link leads to, not the link, and only if it could be written.
    char *target = access(writer->path, W_OK) == 0 ? realpath(writer->path, NULL) : NULL;
    if (!target) return NULL;
    free(writer->path);
    writer->path = target;
    FILE *stream = open_temporary(writer);
    if (stream) fchmod(fileno(stream), old.st_mode & 0777);
    return stream;
}

static void forget_writer(hr_writer *writer) {
    free(writer->path);
    free(writer->temporary);
    *writer = (hr_writer){0};
}

static bool open_writer(hr_writer *writer, const char *path, FILE *(*open_stream)(hr_writer *),
                        hr_error *error) {
    *writer = (hr_writer){.path = hr_copy_text(path)};
    writer->stream = open_stream(writer);
    if (writer->stream) return true;
    failed(error, "write", path);
    forget_writer(writer);
    return false;
}

bool hr_writer_open(hr_writer *writer, const char *path, hr_error *error) {
    return open_writer(writer, path, open_replacement, error);
}

bool hr_writer_open_in_place(hr_writer *writer, const char *path, hr_error *error) {
    return open_writer(writer, path, open_in_place, error);
}

// Makes a rename last. Not every file system can, and the file is whole either way.
static void sync_folder_of(const char *path) {
    char *copy = hr_copy_text(path);
    int folder = open(dirname(copy), O_RDONLY);
    free(copy);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

bool hr_writer_commit(hr_writer *writer, hr_error *error) {
    bool written = fflush(writer->stream) == 0 && !ferror(writer->stream) &&
                   (!writer->temporary || fsync(fileno(writer->stream)) == 0);
    bool ok = written || failed(error, "write", writer->path);
    if (fclose(writer->stream) != 0 && ok) ok = failed(error, "write", writer->path);
    if (writer->temporary) {
        if (ok && rename(writer->temporary, writer->path) != 0)
            ok = failed(error, "write", writer->path);
        if (ok)
            sync_folder_of(writer->path);
        else
            unlink(writer->temporary);
    }
    forget_writer(writer);
    return ok;
}

void hr_writer_discard(hr_writer *writer) {
    if (writer->stream) fclose(writer->stream);
    if (writer->temporary) unlink(writer->temporary);
    forget_writer(writer);
}

bool hr_file_write(const char *path, const void *bytes, size_t size, hr_error *error) {
    hr_writer writer;
    if (!hr_writer_open(&writer, path, error)) return false;
    if (size) fwrite(bytes, 1, size, writer.stream);
    return hr_writer_commit(&writer, error);
}

bool hr_file_check_writable(const char *path, hr_error *error) {
    // Opening and closing a pipe would tell its reader that there is no more.
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) return true;
    hr_writer writer;
    bool ok = hr_writer_open(&writer, path, error);
    hr_writer_discard(&writer);
    return ok;
}

bool hr_file_move(const char *from, const char *to, hr_error *error) {
    if (hr_path_examine(to) != HR_PATH_MISSING)
        return hr_error_set(error, "%s: cannot move: %s is in the way", from, to);
    if (rename(from, to) != 0) return failed(error, "move", from);
    sync_folder_of(to);
    return true;
}

bool hr_file_remove(const char *path, hr_error *error) {
    return unlink(path) == 0 || errno == ENOENT || failed(error, "delete", path);
}

bool hr_folder_make(const char *path, hr_error *error) {
    if (hr_path_examine(path) == HR_PATH_FOLDER) return true;
    char *copy = hr_copy_text(path);
    bool ok = hr_folder_make(dirname(copy), error);
    free(copy);
    if (!ok || mkdir(path, 0777) == 0) return ok;
    failed(error, "make the folder", path);
    return hr_path_examine(path) == HR_PATH_FOLDER;
}

bool hr_folder_remove_if_empty(const char *path) {
    return rmdir(path) == 0;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int in_byte_order(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool hr_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user,
                    hr_error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_visible, in_byte_order);
    if (count < 0) return failed(error, "list", path);
    for (int i = 0; i < count; i++) {
        visit(user, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}
