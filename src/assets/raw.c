// Files that the caller decodes.
#include "assets/catalogue.h"

#include <herald/assets.h>
#include <herald/bulk.h>
#include <stdio.h>

static const hr_asset_kind raw_kind = {.noun = "file", .limit = HR_MAX_RAW_ASSET_SIZE};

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
    const hr_bytes *bytes = asset ? hr_asset_load(asset, &error) : NULL;
    if (bytes) return (hr_raw_asset){(const char *)bytes->data, bytes->size, asset->label, NULL};
    return (hr_raw_asset){.error =
                              memcpy(hr_scratch(ctx, NULL, sizeof error), &error, sizeof error)};
}
