// Only the cells on the screen are visited. RenderGeometry draws all four layers in one call.
#include "renderer.h"
#include "tilemap_inputs.h"

enum {
    DRAWN_SIDE = TILE_SIDE * TILE_ZOOM,
    MOST_TILES = (BENCH_WIDTH / DRAWN_SIDE + 2) * (BENCH_HEIGHT / DRAWN_SIDE + 2) * TILE_LAYERS,
};

typedef struct state {
    uint8_t *cells;
    size_t side, count;
    int frames;
    uint64_t sum;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    /// A tile's size in texture coordinates.
    SDL_FPoint step;
    SDL_FPoint positions[4 * MOST_TILES], coordinates[4 * MOST_TILES];
    int *indices;
} state;

static void *start(const bench_job *job) {
    SDL_Renderer *renderer = peer_renderer_open(false);
    if (!renderer) return NULL;
    state *self = hr_alloc(sizeof *self);
    self->cells = tilemap_cells(job);
    self->side = job->size;
    self->renderer = renderer;
    self->texture = peer_texture(renderer, "tiles");
    self->indices = peer_quad_indices(MOST_TILES);
    int width, height;
    SDL_QueryTexture(self->texture, NULL, NULL, &width, &height);
    self->step = (SDL_FPoint){TILE_SIDE / (float)width, TILE_SIDE / (float)height};
    return self;
}

__attribute__((always_inline)) static inline void
visit_screen(state *self, void (*visit)(state *self, float x, float y, int kind)) {
    hr_vec2 scroll = tilemap_scroll(self->side, self->frames);
    int left = (int)scroll.x / DRAWN_SIDE, right = ((int)scroll.x + BENCH_WIDTH - 1) / DRAWN_SIDE;
    int top = (int)scroll.y / DRAWN_SIDE, bottom = ((int)scroll.y + BENCH_HEIGHT - 1) / DRAWN_SIDE;
    for (size_t layer = 0; layer < TILE_LAYERS; layer++) {
        for (int y = top; y <= bottom; y++) {
            const uint8_t *row = self->cells + (layer * self->side + (size_t)y) * self->side;
            for (int x = left; x <= right; x++)
                if (row[x])
                    visit(self, (float)(x * DRAWN_SIDE) - scroll.x,
                          (float)(y * DRAWN_SIDE) - scroll.y, row[x] - 1);
        }
    }
}

HR_INLINE void set_corners(SDL_FPoint *corners, float x, float y, SDL_FPoint size) {
    corners[0] = (SDL_FPoint){x, y};
    corners[1] = (SDL_FPoint){x + size.x, y};
    corners[2] = (SDL_FPoint){x, y + size.y};
    corners[3] = (SDL_FPoint){x + size.x, y + size.y};
}

HR_INLINE void add_quad(state *self, float x, float y, int kind) {
    set_corners(&self->positions[4 * self->count], x, y, (SDL_FPoint){DRAWN_SIDE, DRAWN_SIDE});
    set_corners(&self->coordinates[4 * self->count++], (float)kind * self->step.x, 0, self->step);
}

static void draw_geometry(state *self) {
    self->count = 0;
    visit_screen(self, add_quad);
    peer_draw_quads(self->renderer, self->texture, self->positions, self->coordinates,
                    self->indices, self->count);
}

HR_INLINE void copy_tile(state *self, float x, float y, int kind) {
    SDL_RenderCopyF(self->renderer, self->texture,
                    &(SDL_Rect){kind * TILE_SIDE, 0, TILE_SIDE, TILE_SIDE},
                    &(SDL_FRect){x, y, DRAWN_SIDE, DRAWN_SIDE});
}

static void draw_copy(state *self) {
    visit_screen(self, copy_tile);
}

static size_t run(state *self, void (*draw)(state *self)) {
    for (int i = 0; i < TILE_SCREENS; i++) {
        self->frames++;
        peer_frame_start(self->renderer);
        draw(self);
        peer_frame_submit(self->renderer);
    }
    bench_finish();
    return TILE_SCREENS;
}

static size_t run_geometry(void *data) {
    return run(data, draw_geometry);
}

static size_t run_copy(void *data) {
    return run(data, draw_copy);
}

static void add_hash(state *self, float x, float y, int kind) {
    self->sum += tilemap_hash(x, y, kind);
}

static uint64_t checksum(void *data) {
    state *self = data;
    visit_screen(self, add_hash);
    return self->sum;
}

static void stop(void *data) {
    state *self = data;
    peer_renderer_close(self->renderer);
    free(self->cells);
    free(self->indices);
    free(self);
}

BENCH_SIDE(sdl_tile_geometry, .workload = "tilemap", .name = "SDL2 RenderGeometry", .start = start,
           .run = run_geometry, .checksum = checksum, .stop = stop);
BENCH_SIDE(sdl_tile_copy, .workload = "tilemap", .name = "SDL2 RenderCopy", .start = start,
           .run = run_copy, .checksum = checksum, .stop = stop);
