// From laid-out characters to quads, by way of each glyph's field in the atlas.
#include "base/memory.h"
#include "draw/canvas.h"
#include "draw/field.h"
#include "draw/layout.h"

#include <string.h>

// In texels. The rest of the spread keeps the outline's own edge smooth.
#define WIDEST_OUTLINE (0.7f * HR_FIELD_SPREAD)

typedef struct glyph_image {
    /// In ems, from the glyph's origin.
    hr_rect box;
    hr_region region;
    bool is_made, has_ink;
} glyph_image;

/// For each font, by its `index`, an image for each glyph.
typedef HR_VECTOR(glyph_image *) glyph_cache;

static void release_cache(void *memory) {
    glyph_cache *cache = memory;
    for (size_t i = 0; i < cache->count; i++) free(cache->items[i]);
    free(cache->items);
}

static const hr_cache_type cache_type = {sizeof(glyph_cache), release_cache};

static glyph_image *images_of(hr_canvas *canvas, const hr_font *font) {
    glyph_cache *cache = hr_canvas_cache(canvas, &cache_type);
    while (cache->count <= font->index) *hr_vector_add(cache) = NULL;
    glyph_image **images = &cache->items[font->index];
    if (!*images) *images = hr_alloc(font->glyph_count * sizeof **images);
    return *images;
}

static glyph_image make_image(hr_canvas *canvas, const hr_font *font, uint32_t glyph) {
    hr_distance_field field = hr_glyph_field(font, glyph);
    if (!field.texels) return (glyph_image){.is_made = true};
    const float texel = 1.0f / HR_FIELD_EM;
    hr_region region = hr_canvas_add_field(canvas, field.texels, field.width, field.height);
    free(field.texels);
    hr_rect box =
        hr_rect(field.left * texel, field.top * texel, field.width * texel, field.height * texel);
    return (glyph_image){box, region, .is_made = true, .has_ink = true};
}

// `origin` is the start of the baseline. A blank glyph's quad is written too, and then written
// over.
static hr_quad *set_line(const hr_text_style *style, const char *text, const char *end,
                         hr_vec2 origin, hr_color color, hr_quad *quads) {
    hr_canvas *canvas = style->ctx->canvas;
    const hr_font *font = style->font;
    glyph_image *images = images_of(canvas, font);
    float size = style->size;
    hr_quad *quad = quads;
    hr_text_pen pen = {0};
    while (text < end) {
        text = hr_text_pen_step(&pen, style, text);
        if (pen.font != font) {
            if (!pen.font) continue;
            font = pen.font;
            images = images_of(canvas, font);
        }
        glyph_image *image = &images[pen.glyph];
        if (!image->is_made) *image = make_image(canvas, font, pen.glyph);
        *quad = (hr_quad){
            .at = {origin.x + (pen.origin + image->box.x) * size, origin.y + image->box.y * size},
            .color = color,
            .across = {image->box.width * size, 0},
            .down = {0, image->box.height * size},
            .source = image->region,
            .field = {.spread = HR_FIELD_SPREAD * 256}};
        quad += image->has_ink;
    }
    float offset = hr_line_offset(style, hr_text_pen_width(&pen, style)) * size;
    if (offset != 0)
        for (hr_quad *moved = quads; moved < quad; moved++) moved->at.x -= offset;
    return quad;
}

static hr_color color_or(hr_color color, uint32_t default_rgb) {
    return color.r | color.g | color.b | color.a ? color : hr_rgb(default_rgb);
}

static size_t set_text(const hr_text_style *style, const char *text, hr_quad *quads) {
    const hr_text_options *options = style->options;
    hr_color color = color_or(options->color, 0xffffff);
    float line_step = style->font->line_height + style->line_spacing;
    hr_quad *end = quads;
    size_t lines = 0;
    for (; text; lines++) {
        hr_line line = hr_line_at(style, text);
        float baseline = (style->font->ascent + (float)lines * line_step) * style->size;
        end =
            set_line(style, text, line.end, hr_add(options->at, hr_vec2(0, baseline)), color, end);
        text = line.next;
    }
    float offset = hr_lines_offset(style, lines) * style->size;
    if (offset != 0)
        for (hr_quad *moved = quads; moved < end; moved++) moved->at.y -= offset;
    return (size_t)(end - quads);
}

// All the outlines go under all the glyphs, so that none cuts into a neighbour.
static void add_outlines(const hr_text_style *style, hr_quad *quads, size_t count) {
    const hr_text_options *options = style->options;
    float texels = hr_clamp(options->outline / style->size * HR_FIELD_EM, 0, WIDEST_OUTLINE);
    hr_color color = color_or(options->outline_color, 0x000000);
    memcpy(quads + count, quads, count * sizeof *quads);
    for (size_t i = 0; i < count; i++) {
        quads[i].color = color;
        quads[i].field.grow = (int16_t)(texels * 256);
    }
}

void hr_draw_text_with(const hr_context *ctx, const char *text, const hr_text_options *options) {
    hr_canvas_of(ctx);
    hr_text_style style = hr_text_style_of(ctx, options);
    if (!text || !*text) return;
    size_t layers = options->outline > 0 ? 2 : 1;
    hr_quad *quads = hr_canvas_reserve(ctx, layers * strlen(text));
    size_t count = set_text(&style, text, quads);
    if (layers == 2) add_outlines(&style, quads, count);
    hr_canvas_commit(ctx, layers * count, HR_QUAD_FIELD, options->z);
}
