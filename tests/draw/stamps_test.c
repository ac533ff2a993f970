#include "support/studio.h"

static const struct {
    hr_vec2 at;
    float rotation, width;
    hr_color tint;
} places[] = {{{16, 16}, 0, 16, {255, 255, 255, 255}},
              {{40, 20}, 0.7f, 24, {255, 128, 0, 200}},
              {{24, 22}, 0, 8, {0, 255, 255, 128}}};

static uint32_t patches(int x, int y) {
    return (uint32_t)(x * 30) << 24 | (uint32_t)(y * 30) << 16 | 0x80ff;
}

static void as_sprites(const hr_context *ctx) {
    hr_push_transform(ctx, .at = {3, 9});
    for (size_t i = 0; i < HR_COUNT(places); i++)
        hr_draw_sprite(ctx, "patches", .source = {2, 2, 4, 2}, .at = places[i].at, .z = 1,
                       .rotation = places[i].rotation, .scale = places[i].width / 4,
                       .tint = places[i].tint, .filter = HR_FILTER_CRISP);
    hr_draw_rect(ctx, hr_rect(0, 0, 64, 18), .color = hr_rgb(0x203040));
}

static void as_stamps(const hr_context *ctx) {
    hr_push_transform(ctx, .at = {3, 9});
    hr_stamp stamps[HR_COUNT(places)];
    for (size_t i = 0; i < HR_COUNT(places); i++)
        stamps[i] =
            (hr_stamp){places[i].at, hr_polar(places[i].rotation, places[i].width), places[i].tint};
    hr_draw_stamps(ctx, stamps, HR_COUNT(stamps), .image = "patches", .source = {2, 2, 4, 2},
                   .filter = HR_FILTER_CRISP, .z = 1);
    hr_draw_stamps(ctx, NULL, 0, .image = "patches");
    hr_draw_rect(ctx, hr_rect(0, 0, 64, 18), .color = hr_rgb(0x203040));
}

TEST(stamps_look_as_the_same_sprites_do) {
    studio_reset();
    studio_add_image("patches", 8, 8, patches);
    studio_draw(as_sprites);
    assert_true(studio_red_area() > 100);
    static uint32_t expected[STUDIO_SIDE][STUDIO_SIDE];
    for (int y = 0; y < STUDIO_SIDE; y++)
        for (int x = 0; x < STUDIO_SIDE; x++) expected[y][x] = studio_pixel(x, y) >> 8;
    studio_draw(as_stamps);
    for (int y = 0; y < STUDIO_SIDE; y++)
        for (int x = 0; x < STUDIO_SIDE; x++) assert_pixel(x, y, expected[y][x]);
}

static hr_stamp_shape shape;

static void one_shape(const hr_context *ctx) {
    const hr_stamp stamps[] = {{{32, 32}, hr_polar(0.5f, 40), {255, 0, 0, 255}},
                               {{5, 5}, {0, 0}, {255, 0, 0, 255}},
                               {{32, 32}, {50, 0}, {0}}};
    hr_draw_stamps(ctx, stamps, HR_COUNT(stamps), .shape = shape);
}

TEST(plain_shapes_cover_their_area_and_empty_stamps_nothing) {
    studio_reset();
    const float areas[] = {
        [HR_STAMP_DISC] = HR_PI * 400, [HR_STAMP_SQUARE] = 1600, [HR_STAMP_GLOW] = HR_PI * 400 / 3};
    for (shape = HR_STAMP_DISC; shape <= HR_STAMP_GLOW; shape++) {
        studio_draw(one_shape);
        assert_float_equal(studio_red_area(), areas[shape], 4);
        assert_pixel(5, 5, 0x000000);
    }
}

static void too_many(const hr_context *ctx) {
    hr_draw_stamps(ctx, &(hr_stamp){0}, HR_MAX_DRAWS + 1, .z = 0);
}

TEST(stamps_count_toward_the_limit_of_a_frame) {
    studio_reset();
    assert_contains(studio_error(too_many), "a frame holds at most");
}

RUN_TESTS(stamps_look_as_the_same_sprites_do,
          plain_shapes_cover_their_area_and_empty_stamps_nothing,
          stamps_count_toward_the_limit_of_a_frame);
