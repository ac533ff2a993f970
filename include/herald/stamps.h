/// Drawing thousands of copies of one image or plain shape in one call, as particles.h does.
#ifndef HERALD_STAMPS_H
#define HERALD_STAMPS_H

#include <herald/draw.h>
#include <herald/schema.h>

HR_BEGIN_C

/// A glow is a disc that fades from its centre to its edge.
HR_EXTERN_ENUM(hr_stamp_shape, HR_STAMP_DISC, HR_STAMP_SQUARE, HR_STAMP_GLOW);

typedef struct hr_stamp {
    /// Its centre.
    hr_vec2 at;
    /// From its left edge to its right: `hr_vec2(width, 0)`, or `hr_polar(rotation, width)`. Its
    /// height keeps the image's proportions.
    hr_vec2 across;
    /// Multiplies the image's colour and alpha. Zero is invisible here, not the default.
    hr_color tint;
} hr_stamp;

typedef struct hr_stamp_options {
    /// As a sprite's name. If it is null or empty, `shape` is drawn.
    const char *image;
    hr_stamp_shape shape;
    /// As for a sprite.
    hr_rect source;
    hr_filter filter;
    float z;
} hr_stamp_options;

/// Takes one or more fields of `hr_stamp_options`. Later stamps lie on top.
#define hr_draw_stamps(ctx, stamps, count, ...) \
    hr_draw_stamps_with(ctx, stamps, count, &(const hr_stamp_options){__VA_ARGS__})
void hr_draw_stamps_with(const hr_context *ctx, const hr_stamp *stamps, int count,
                         const hr_stamp_options *look);

HR_END_C

#endif
