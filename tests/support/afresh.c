#include "support/afresh.h"

#include "draw/canvas_state.h"
#include "support/test.h"

#include <herald/cached.h>

typedef struct drawn {
    hr_quad quad;
    hr_pen pen;
} drawn;

static drawn *collect(hr_world *world, hr_canvas *canvas, size_t *count) {
    if (!hr_world_view(world, hr_canvas_painter(canvas), 0)) fail_msg("%s", hr_world_error(world));
    const hr_frame *frame = hr_canvas_finish(canvas);
    *count = frame->quad_count;
    drawn *all = hr_alloc((*count + 1) * sizeof *all);
    for (size_t i = 0; i < frame->command_count; i++) {
        const hr_command *batch = &frame->commands[i];
        for (size_t j = 0; batch->step == HR_STEP_DRAW && j < batch->count; j++)
            all[batch->first + j] = (drawn){frame->quads[batch->first + j], batch->pen};
    }
    return all;
}

void assert_drawn_as_afresh(hr_world *world, hr_canvas *canvas, const hr_canvas_setup *setup) {
    uint64_t hash = hr_world_hash(world);
    size_t count, fresh_count;
    hr_canvas_begin(canvas, setup);
    drawn *cached = collect(world, canvas, &count);
    hr_canvas_begin(canvas, setup);
    canvas->memos_used = HR_MAX_CACHED_DRAWINGS;
    drawn *fresh = collect(world, canvas, &fresh_count);
    assert_int_equal(count, fresh_count);
    assert_memory_equal(cached, fresh, count * sizeof *fresh);
    assert_int_equal(hr_world_hash(world), hash);
    free(cached);
    free(fresh);
}
