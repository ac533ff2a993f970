// SDL's renderer on OpenGL, with batching on and nearest sampling. For RenderGeometry only the
// positions are written each frame: texture coordinates and indices are made once.
#include "assets/image.h"
#include "host/asset_folder.h"
#include "sprite_inputs.h"

#include <SDL.h>

typedef struct state {
    sprite_scene scene;
    float shift;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *textures[SPRITE_IMAGES];
    SDL_FPoint *positions, *coordinates;
    int *indices;
} state;

static void load_textures(state *self) {
    hr_assets *assets = hr_assets_create(NULL);
    hr_assets_mount(assets, "bench", hr_asset_folder(BENCH_ASSETS "/gems"));
    for (size_t i = 0; i <= self->scene.image_mask; i++) {
        hr_error error;
        const char name[] = {(char)('0' + i), 0};
        hr_asset *asset = hr_assets_find(assets, NULL, &hr_image_kind, name, &error);
        const hr_image *image = asset ? hr_asset_load(asset, &error) : NULL;
        if (!image) bench_give_up(error.text);
        self->textures[i] =
            SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                              image->width, image->height);
        SDL_UpdateTexture(self->textures[i], NULL, image->pixels, image->width * 4);
        SDL_SetTextureBlendMode(self->textures[i], SDL_BLENDMODE_BLEND);
    }
    hr_assets_free(assets);
}

static void make_mesh(state *self, size_t count) {
    static const int corners[6] = {0, 1, 2, 2, 1, 3};
    self->positions = hr_alloc(4 * count * sizeof *self->positions);
    self->coordinates = hr_alloc(4 * count * sizeof *self->coordinates);
    self->indices = hr_alloc(6 * count * sizeof *self->indices);
    for (size_t i = 0; i < 4 * count; i++)
        self->coordinates[i] = (SDL_FPoint){(float)(i & 1), (float)(i >> 1 & 1)};
    for (size_t i = 0; i < 6 * count; i++) self->indices[i] = (int)(i / 6 * 4) + corners[i % 6];
}

static void *start(const bench_job *job, size_t images, bool rasterise) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = bench_window_open(rasterise);
    if (!window) return NULL;
    state *self = hr_alloc(sizeof *self);
    self->window = window;
    self->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    if (!self->renderer) bench_give_up(SDL_GetError());
    self->scene = sprite_scene_make(job, images, rasterise);
    load_textures(self);
    make_mesh(self, job->size);
    return self;
}

static void draw_geometry(const state *self) {
    const sprite_scene scene = self->scene;
    const float shift = self->shift;
    SDL_FPoint *next = self->positions;
    for (size_t i = 0; i < scene.count; i++) {
        float x = scene.corners[i].x + shift, y = scene.corners[i].y;
        *next++ = (SDL_FPoint){x, y};
        *next++ = (SDL_FPoint){x + SPRITE_SIDE, y};
        *next++ = (SDL_FPoint){x, y + SPRITE_SIDE};
        *next++ = (SDL_FPoint){x + SPRITE_SIDE, y + SPRITE_SIDE};
    }
    const SDL_Color white = {255, 255, 255, 255};
    if (SDL_RenderGeometryRaw(self->renderer, self->textures[0], &self->positions->x,
                              sizeof(SDL_FPoint), &white, 0, &self->coordinates->x,
                              sizeof(SDL_FPoint), 4 * (int)scene.count, self->indices,
                              6 * (int)scene.count, sizeof(int)) != 0)
        bench_give_up(SDL_GetError());
}

static void draw_copy(const state *self) {
    const sprite_scene scene = self->scene;
    for (size_t i = 0; i < scene.count; i++) {
        SDL_FRect place = {scene.corners[i].x + self->shift, scene.corners[i].y, SPRITE_SIDE,
                           SPRITE_SIDE};
        SDL_RenderCopyF(self->renderer, self->textures[i & scene.image_mask], NULL, &place);
    }
}

static size_t run(state *self, void (*draw)(const state *self)) {
    size_t frames = sprite_scene_frames(&self->scene);
    for (size_t i = 0; i < frames; i++) {
        self->shift = sprite_scene_advance(&self->scene);
        SDL_SetRenderDrawColor(self->renderer, 0, 0, 0, 255);
        SDL_RenderClear(self->renderer);
        draw(self);
        if (SDL_RenderFlush(self->renderer) != 0) bench_give_up(SDL_GetError());
    }
    bench_finish();
    return frames * self->scene.count;
}

static size_t run_geometry(void *data) {
    return run(data, draw_geometry);
}

static size_t run_copy(void *data) {
    return run(data, draw_copy);
}

static uint64_t checksum(void *data) {
    const state *self = data;
    const sprite_scene *scene = &self->scene;
    if (scene->rasterise) {
        uint8_t *pixels = hr_alloc((size_t)BENCH_WIDTH * BENCH_HEIGHT * 4);
        SDL_RenderReadPixels(self->renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, BENCH_WIDTH * 4);
        return bench_hash_pixels(pixels);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < scene->count; i++)
        sum += sprite_hash(scene->corners[i].x + self->shift, scene->corners[i].y,
                           i & scene->image_mask);
    return sum;
}

static void stop(void *data) {
    state *self = data;
    SDL_DestroyRenderer(self->renderer);
    bench_window_close(self->window);
    free(self->scene.corners);
    free(self->positions);
    free(self->coordinates);
    free(self->indices);
    free(self);
}

REGISTER_SIDE(sdl_sprites, "sprites", "SDL2 RenderGeometry", run_geometry, 1, false);
REGISTER_SIDE(sdl_mixed, "sprites-mixed", "SDL2 RenderCopy", run_copy, SPRITE_IMAGES, false);
REGISTER_SIDE(sdl_frame_geometry, "frame", "SDL2 RenderGeometry", run_geometry, 1, true);
REGISTER_SIDE(sdl_frame_copy, "frame", "SDL2 RenderCopy", run_copy, 1, true);
