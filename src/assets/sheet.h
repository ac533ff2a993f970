/// Sprite sheets, from the JSON that Aseprite exports as a hash or as an array.
#ifndef HERALD_ASSETS_SHEET_H
#define HERALD_ASSETS_SHEET_H

#include "assets/assets.h"

#include <herald/sheet.h>

typedef struct hr_sheet_frame {
    /// What is stored in the image. It has no area if the frame is blank.
    hr_rect source;
    /// The size before trimming, and where the source's corner lies within that.
    hr_vec2 size, offset;
    float seconds;
} hr_sheet_frame;

typedef struct hr_sheet_tag {
    char *name;
    hr_frames frames;
} hr_sheet_tag;

typedef struct hr_sheet {
    hr_sheet_frame *frames;
    hr_sheet_tag *tags;
    int frame_count, tag_count;
    /// Aseprite numbers tags by the sprite's frames even if it exported only some of them, so then
    /// none can be trusted.
    bool lacks_tagged_frames;
    /// As the file has it; empty if it names none.
    char *image_path;
} hr_sheet;

extern const hr_asset_kind hr_sheet_kind;

/// The image of a sheet asset, checked to hold every frame. It is looked for only once.
hr_asset *hr_sheet_image(hr_assets *assets, hr_asset *asset, hr_error *error);

#endif
