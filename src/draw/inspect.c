// Where things were drawn.
#include "draw/canvas_state.h"

#include <herald/inspect.h>

size_t hr_draws_count(const hr_context *ctx) {
    return hr_canvas_of(ctx)->quads.count;
}

static hr_matrix transform_of(const hr_canvas *canvas, const hr_quad *quad) {
    const hr_vec4 *parts = &canvas->vectors.items[quad->transform];
    return (hr_matrix){
        {parts[0].x, parts[0].y}, {parts[0].z, parts[0].w}, {parts[1].x, parts[1].y}};
}

hr_rect hr_draws_bounds(const hr_context *ctx, size_t first, size_t end) {
    const hr_canvas *canvas = hr_canvas_of(ctx);
    hr_rect all = {0};
    for (size_t i = first; i < end && i < canvas->quads.count; i++) {
        const hr_quad *quad = &canvas->quads.items[i];
        hr_matrix place = hr_matrix_multiply(transform_of(canvas, quad),
                                             (hr_matrix){quad->across, quad->down, quad->at});
        hr_rect box = hr_matrix_bounds(place, hr_rect(0, 0, 1, 1));
        all = i == first ? box : hr_rect_union(all, box);
    }
    return all;
}
