#include "draw/atlas.h"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_rect_pack.h>
#pragma GCC diagnostic pop

// Regions need no padding, because the shader never samples outside a quad's source.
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

static hr_region place(hr_atlas *atlas, int width, int height, const char *label) {
    hr_region region = {.width = (uint16_t)width, .height = (uint16_t)height};
    // One that takes over a quarter of a page would waste much of the rest.
    if (width > HR_PAGE_SIDE || height > HR_PAGE_SIDE ||
        width * height > HR_PAGE_SIDE * HR_PAGE_SIDE / 4) {
        region.texture = hr_atlas_add_texture(atlas, (hr_texture){width, height, label});
        return region;
    }
    for (size_t i = 0;; i++) {
        if (i == atlas->pages.count) add_page(atlas);
        if (pack(atlas->pages.items[i], &region)) return region;
    }
}

hr_upload hr_atlas_add(hr_atlas *atlas, int width, int height, const char *label) {
    hr_upload upload = {place(atlas, width, height, label),
                        hr_alloc((size_t)width * (size_t)height * 4)};
    *hr_vector_add(&atlas->uploads) = upload;
    return upload;
}
