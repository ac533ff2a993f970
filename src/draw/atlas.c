#include "draw/atlas.h"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_rect_pack.h>
#pragma GCC diagnostic pop

typedef struct hr_page {
    stbrp_context packer;
    stbrp_node nodes[HR_PAGE_SIDE];
    uint16_t texture;
} hr_page;

void hr_atlas_release(hr_atlas *atlas) {
    for (size_t i = 0; i < atlas->uploads.count; i++) free(atlas->uploads.items[i].pixels);
    for (size_t i = 0; i < atlas->pages.count; i++) free(atlas->pages.items[i]);
    free(atlas->textures.items);
    free(atlas->uploads.items);
    free(atlas->pages.items);
}

uint16_t hr_atlas_add_texture(hr_atlas *atlas, hr_texture texture) {
    *hr_vector_add(&atlas->textures) = texture;
    return (uint16_t)(atlas->textures.count - 1);
}

static void add_page(hr_atlas *atlas) {
    hr_page *page = hr_alloc(sizeof *page);
    stbrp_init_target(&page->packer, HR_PAGE_SIDE, HR_PAGE_SIDE, page->nodes, HR_PAGE_SIDE);
    page->texture =
        hr_atlas_add_texture(atlas, (hr_texture){HR_PAGE_SIDE, HR_PAGE_SIDE, "the atlas"});
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    *hr_vector_add(&atlas->pages) = page;
}

static bool pack(hr_page *page, hr_region *region) {
    stbrp_rect rect = {.w = region->width, .h = region->height};
    if (!stbrp_pack_rects(&page->packer, &rect, 1)) return false;
    region->x = (uint16_t)rect.x;
    region->y = (uint16_t)rect.y;
    region->texture = page->texture;
    return true;
}

static hr_region place_in_page(hr_atlas *atlas, hr_region region) {
    for (size_t i = 0;; i++) {
        if (i == atlas->pages.count) add_page(atlas);
        if (pack(atlas->pages.items[i], &region)) return region;
    }
}

static void premultiply(uint8_t *to, const uint8_t *from, int channels) {
    int alpha = from[channels - 1];
    for (int i = 0; i < 3; i++)
        to[i] = (uint8_t)(channels == 1 ? alpha : (from[i] * alpha + 127) / 255);
    to[3] = (uint8_t)alpha;
}

static size_t nearest_inside(int position, int length) {
    return (size_t)(position < 0 ? 0 : position < length ? position : length - 1);
}

hr_region hr_atlas_add(hr_atlas *atlas, const uint8_t *pixels, int width, int height, int channels,
                       const char *label) {
    // One that takes over a quarter of a page would waste much of the rest.
    bool shares = width + 2 <= HR_PAGE_SIDE && height + 2 <= HR_PAGE_SIDE &&
                  width * height <= HR_PAGE_SIDE * HR_PAGE_SIDE / 4;
    // In a page, a border repeats the outer pixels, so that smoothing never reaches a neighbour.
    int border = shares ? 1 : 0;
    hr_region room = {.width = (uint16_t)(width + 2 * border),
                      .height = (uint16_t)(height + 2 * border)};
    if (shares)
        room = place_in_page(atlas, room);
    else
        room.texture = hr_atlas_add_texture(atlas, (hr_texture){width, height, label});

    uint8_t *next = hr_alloc((size_t)room.width * room.height * 4);
    *hr_vector_add(&atlas->uploads) = (hr_upload){room, next};
    for (int y = -border; y < height + border; y++) {
        const uint8_t *row = pixels + nearest_inside(y, height) * (size_t)(width * channels);
        for (int x = -border; x < width + border; x++, next += 4)
            premultiply(next, row + nearest_inside(x, width) * (size_t)channels, channels);
    }
    return (hr_region){(uint16_t)(room.x + border), (uint16_t)(room.y + border), (uint16_t)width,
                       (uint16_t)height, room.texture};
}
