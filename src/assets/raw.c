// Files that the caller decodes.
#include "assets/catalogue.h"

#include <herald/assets.h>
#include <herald/bulk.h>
#include <stdio.h>

/// What labels and errors call every asset folder, wherever the game is installed.
#define FOLDER "assets"

typedef struct raw_file {
    hr_bytes bytes;
    void *cache;
    char label[];
} raw_file;

static void *keep(const hr_asset *asset, hr_bytes *bytes, HR_UNUSED hr_error *error) {
    size_t size = sizeof FOLDER "/" + strlen(asset->path);
    raw_file *file = hr_alloc(sizeof *file + size);
    file->bytes = *bytes;
    bytes->data = NULL;
    snprintf(file->label, size, FOLDER "/%s", asset->path);
    return file;
}

static void free_file(void *data) {
    raw_file *file = data;
    free(file->bytes.data);
    free(file->cache);
    free(file);
}

static const hr_asset_kind raw_kind = {
    .noun = "file", .limit = HR_MAX_RAW_ASSET_SIZE, .decode = keep, .free = free_file};

/// The length of the asset folder's path that the text starts with, or 0.
static size_t folder_length(const hr_assets *assets, const char *text) {
    for (size_t i = 0; assets && i < assets->mounts.count; i++) {
        const char *folder = assets->mounts.items[i]->source.folder;
        size_t length = strlen(folder);
        if (strncmp(text, folder, length) == 0 && text[length] == '/') return length;
    }
    return 0;
}

static const char *without_folders(const hr_context *ctx, const hr_error *error) {
    char *text = hr_scratch(ctx, NULL, (strlen(error->text) + 1) * strlen(FOLDER)), *out = text;
    for (const char *at = error->text; *at;) {
        size_t length = at == error->text || at[-1] == ' ' ? folder_length(ctx->assets, at) : 0;
        if (length)
            out += snprintf(out, sizeof FOLDER, FOLDER);
        else
            *out++ = *at;
        at += length ? length : 1;
    }
    *out = 0;
    return text;
}

static hr_asset *find(const hr_context *ctx, const char *name, const char *extension,
                      hr_error *error) {
    if (!ctx->assets) {
        hr_error_set(error, "no file \"%.200s\": this world has no assets", name);
        return NULL;
    }
    char noun[32];
    snprintf(noun, sizeof noun, ".%s file", extension);
    const hr_asset_kind wanted = {.noun = noun, .extensions = {extension}};
    hr_file *file =
        hr_catalogue_find(ctx->assets, hr_assets_game_of(ctx, ctx->self), &wanted, name, error);
    return file ? hr_catalogue_asset(ctx->assets, file, &raw_kind) : NULL;
}

hr_raw_asset hr_asset_read(const hr_context *ctx, const char *name, const char *extension) {
    hr_error error;
    hr_asset *asset = find(ctx, name, extension, &error);
    raw_file *file = asset ? (raw_file *)hr_asset_load(asset, &error) : NULL;
    if (!file) return (hr_raw_asset){.error = without_folders(ctx, &error)};
    return (hr_raw_asset){(const char *)file->bytes.data, file->bytes.size, file->label,
                          .cache = &file->cache};
}
