/// Where images lie in textures. Small ones share pages; a large one has a texture to itself.
#ifndef HERALD_DRAW_ATLAS_H
#define HERALD_DRAW_ATLAS_H

#include "base/memory.h"
#include "draw/canvas.h"

/// The largest texture that every GL ES 3 device allows.
#define HR_PAGE_SIDE 2048

typedef struct hr_texture {
    int width, height;
    /// What it holds, for errors.
    const char *label;
} hr_texture;

typedef struct hr_upload {
    hr_region region;
    /// RGBA, with premultiplied alpha.
    uint8_t *pixels;
} hr_upload;

/// Zero is an empty atlas.
typedef struct hr_atlas {
    HR_VECTOR(hr_texture) textures;
    /// All that was ever added, in order, so a renderer need only remember how far it has got.
    HR_VECTOR(hr_upload) uploads;
    HR_VECTOR(struct hr_page *) pages;
} hr_atlas;

void hr_atlas_release(hr_atlas *atlas);

/// Finds room, and leaves it to the caller to fill the pixels. `label` must outlive the atlas.
hr_upload hr_atlas_add(hr_atlas *atlas, int width, int height, const char *label);

/// A texture that nothing else is packed into.
uint16_t hr_atlas_add_texture(hr_atlas *atlas, hr_texture texture);

#endif
