// Each frame lays out and submits one block of text that has changed. One block is the peer's best
// case, since it makes a draw call for each text.
#include "screen.h"
#include "text_inputs.h"

#include <herald/herald.h>
#include <math.h>

typedef struct state {
    char *texts[TEXT_VARIANTS];
    size_t glyphs, frames;
    float line_height;
    bench_screen *screen;
    const hr_frame *frame;
} state;

// Game state cannot hold a pointer, and only one side runs at a time.
static state current;

HR_STRUCT(Page);

static void page_init(HR_UNUSED Page *self, hr_context *ctx) {
    current.line_height = hr_text_measure(ctx, "", .size = TEXT_SIZE).height;
}

static void page_view(HR_UNUSED const Page *self, const hr_context *ctx) {
    hr_draw_text(ctx, current.texts[current.frames % TEXT_VARIANTS], .size = TEXT_SIZE);
}

HR_OBJECT(Page, .init = page_init, .view = page_view);

static void *start(const bench_job *job) {
    // For both sides, since the peer inherits it. Mesa's null driver otherwise hands each frame to
    // a thread, and waking that takes longer than all the work of a small frame, by a varying
    // amount.
    setenv("GALLIUM_THREAD", "0", 1);
    current = (state){.glyphs = job->size};
    current.screen = bench_screen_open((hr_world_options){.root = HR_TYPE(Page)}, false);
    if (!current.screen) return NULL;
    uint64_t seed = job->seed;
    for (size_t i = 0; i < TEXT_VARIANTS; i++) {
        current.texts[i] = hr_alloc(text_bytes(job->size));
        draw_words(&seed, job->size, current.texts[i]);
    }
    return &current;
}

static size_t run(void *data) {
    state *self = data;
    self->frames++;
    self->frame = bench_screen_draw(self->screen);
    return self->glyphs;
}

static uint64_t checksum(void *data) {
    const state *self = data;
    const hr_quad *last = &self->frame->quads[self->frame->quad_count - 1];
    float lines = ceilf((last->at.y + last->down.y / 2) / self->line_height);
    return hash_layout(self->frame->quad_count, (size_t)lines);
}

static void stop(void *data) {
    state *self = data;
    bench_screen_close(self->screen);
    for (size_t i = 0; i < TEXT_VARIANTS; i++) free(self->texts[i]);
}

BENCH_WORKLOAD(text, .name = "text", .sizes = {100, 20000}, .peers = {"SFML"}, .rounds = 200);
BENCH_SIDE(text, .workload = "text", .name = BENCH_HERALD, .start = start, .run = run,
           .checksum = checksum, .stop = stop);

#ifdef SFML_TEXT_PROGRAM
BENCH_SIDE(text_sfml, .workload = "text", .name = "SFML",
           .command = {"xvfb-run", "-a", SFML_TEXT_PROGRAM});
#endif
