#include "support/program.h"
#include "support/studio.h"

#include <math.h>

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff };

static float amount;

static void fill(const hr_context *ctx, int x, int y, int width, int height, uint32_t rgb) {
    hr_draw_rect(ctx, hr_rect(x, y, width, height), .color = hr_rgb(rgb));
}

static hr_rect visible;

static void nested(const hr_context *ctx) {
    hr_push_transform(ctx, .at = {40, 10}, .scale = 2);
    hr_push_clip(ctx, hr_rect(-10, 0, 10, 10));
    hr_push_transform(ctx, .rotation = HR_PI / 2, .origin = {1, 0});
    hr_push_clip(ctx, hr_rect(3, 1, 100, 4));
    visible = hr_visible_area(ctx);
    fill(ctx, -100, -100, 200, 200, RED);
    for (int i = 0; i < 4; i++) hr_pop(ctx);
    fill(ctx, 0, 0, 1, 1, GREEN);
}

TEST(transforms_and_clips_nest_and_pop) {
    studio_reset();
    studio_draw(nested);
    assert_float_equal(studio_red_area(), 8 * 16, 0.01);
    assert_pixel(30, 14, RED);
    assert_pixel(37, 29, RED);
    assert_pixel(0, 0, GREEN);
    assert_float_equal(visible.x, 3, 1e-4);
    assert_float_equal(visible.width, 8, 1e-4);
}

static void blends(const hr_context *ctx) {
    hr_push_alpha(ctx, 1);
    fill(ctx, 0, 0, 5, 1, 0x808080);
    for (hr_blend blend = HR_BLEND_NORMAL; blend <= HR_BLEND_ERASE; blend++) {
        hr_push_blend(ctx, blend);
        hr_draw_rect(ctx, hr_rect(blend, 0, 1, 2), .color = hr_rgba(0xff8000, 0.5f));
        hr_pop(ctx);
    }
}

TEST(each_blend_mode_follows_its_formula) {
    studio_reset();
    studio.setup.background = hr_rgb(BLUE);
    studio_draw(blends);
    const uint32_t results[] = {0xc08040, 0xffc080, 0x806040, 0xc0a080, 0x4040c0};
    for (int i = 0; i < 5; i++) assert_pixel(i, 0, results[i]);
    // Where the effect's picture is empty, added light still adds to what lies under it.
    assert_pixel(HR_BLEND_ADD, 1, 0x8040ff);
}

static void faded_and_tinted(const hr_context *ctx) {
    hr_push_alpha(ctx, 0.5f);
    fill(ctx, 0, 0, 2, 1, RED);
    fill(ctx, 1, 0, 1, 1, GREEN);
    hr_push_tint(ctx, hr_rgb(0x80ff00));
    fill(ctx, 2, 0, 1, 1, 0xffffff);
}

TEST(alpha_and_tint_act_on_the_finished_picture) {
    studio_reset();
    studio_draw(faded_and_tinted);
    assert_pixel(0, 0, 0x800000);
    assert_pixel(1, 0, 0x008000);
    assert_pixel(2, 0, 0x408000);
}

static void blurred_edge(const hr_context *ctx) {
    hr_push_transform(ctx, .scale = 2);
    hr_push_blur(ctx, amount / 2);
    fill(ctx, 0, 0, 16, 32, RED);
}

TEST(blur_is_gaussian_at_any_radius_and_display_scale) {
    studio_reset();
    studio.output.width = studio.output.height = 4 * STUDIO_SIDE;
    const float radii[] = {0, 2, 7, 25};
    for (size_t i = 0; i < HR_COUNT(radii); i++) {
        amount = radii[i];
        studio_draw(blurred_edge);
        for (int x = 0; x < 4 * STUDIO_SIDE; x++) {
            double deviations = ((x + 0.5) / 4 - 32) / fmax(amount / 2.5, 1e-9);
            float red = (float)(studio_pixel(x, 0) >> 24);
            assert_float_equal(red, 255 * erfc(deviations / sqrt(2)) / 2, 6);
        }
    }
}

static void pixelated(const hr_context *ctx) {
    hr_push_pixelate(ctx, 8);
    fill(ctx, 0, 0, 12, 8, RED);
}

TEST(pixelation_gives_each_square_one_colour) {
    studio_reset();
    studio_draw(pixelated);
    for (int i = 0; i < 64; i++) assert_pixel(8 + i % 8, i / 8, 0x800000);
    assert_pixel(7, 7, RED);
    assert_pixel(7, 8, 0);
}

static void monitor(const hr_context *ctx) {
    hr_push_crt(ctx, amount);
    fill(ctx, 0, 0, 64, 64, 0x808080);
}

TEST(crt_bends_the_corners_and_draws_scan_lines) {
    studio_reset();
    amount = 1;
    studio_draw(monitor);
    assert_pixel(0, 0, 0);
    assert_true((studio_pixel(32, 32) >> 24) > (studio_pixel(32, 34) >> 24) + 40);
    amount = 0;
    studio_draw(monitor);
    assert_pixel(0, 0, 0x808080);
    assert_pixel(32, 34, 0x808080);
}

static void stairs(const hr_context *ctx) {
    hr_push_fxaa(ctx);
    for (int y = 0; y < 64; y++) fill(ctx, 8, y, 20 + y / 4, 1, RED);
}

TEST(fxaa_softens_stairs_and_leaves_straight_edges) {
    studio_reset();
    studio_draw(stairs);
    assert_in_range(studio_pixel(36, 35) >> 24, 20, 128);
    assert_in_range(studio_pixel(36, 36) >> 24, 128, 235);
    assert_pixel(7, 30, 0);
    assert_pixel(8, 30, RED);
}

static hr_fade fade;
static void (*push_compositor)(const hr_context *ctx);

static void push_fade(const hr_context *ctx) {
    hr_push_fade_with(ctx, &fade);
}

static void two_pictures(const hr_context *ctx) {
    push_compositor(ctx);
    hr_draw_rect(ctx, hr_rect(0, 0, 64, 2), .color = hr_rgb(RED), .z = 5);
    hr_next_picture(ctx);
    hr_draw_rect(ctx, hr_rect(0, 1, 64, 2), .color = hr_rgba(GREEN, amount), .z = -5);
}

static void assert_rows(uint32_t first_only, uint32_t both, uint32_t second_only) {
    studio_draw(two_pictures);
    assert_pixel(0, 0, first_only);
    assert_pixel(0, 1, both);
    assert_pixel(0, 2, second_only);
}

TEST(compositors_combine_two_pictures) {
    studio_reset();
    amount = 0.5f;
    push_compositor = hr_push_over;
    assert_rows(RED, 0x808000, 0x008000);
    push_compositor = hr_push_mask;
    assert_rows(0, 0x800000, 0);
    push_compositor = push_fade;
    fade = (hr_fade){.progress = 0.25f};
    assert_rows(0xc00000, 0xc02000, 0x002000);
}

static uint32_t ramp(int x, HR_UNUSED int y) {
    return (uint32_t)x * 0x01010100 | 255;
}

TEST(mask_image_moves_a_threshold_from_dark_to_light) {
    studio_reset();
    studio_add_image("ramp", 256, 1, ramp);
    amount = 1;
    push_compositor = push_fade;
    for (int i = 0; i < 6; i++) {
        fade = (hr_fade){.progress = 0.5f * (float)(i % 3), .mask = "ramp", .invert = i >= 3};
        studio_draw(two_pictures);
        assert_pixel(fade.invert ? 63 : 0, 1, fade.progress > 0 ? GREEN : RED);
        assert_pixel(fade.invert ? 36 : 27, 1, fade.progress > 0 ? GREEN : RED);
        assert_pixel(fade.invert ? 27 : 36, 1, fade.progress < 1 ? RED : GREEN);
        assert_pixel(fade.invert ? 0 : 63, 1, fade.progress < 1 ? RED : GREEN);
    }
}

static void deepest_compositors(const hr_context *ctx) {
    for (int i = 0; i < HR_MAX_EFFECT_DEPTH; i++) {
        hr_push_over(ctx);
        fill(ctx, i, 0, 64, 1, (uint32_t)(10 * i));
        hr_next_picture(ctx);
    }
}

TEST(compositors_nest_to_the_limit) {
    studio_reset();
    studio_draw(deepest_compositors);
    for (int i = 0; i < HR_MAX_EFFECT_DEPTH; i++) assert_pixel(i, 0, 10 * i);
    push_compositor = hr_push_fxaa;
    assert_contains(studio_error(two_pictures), "between the two pictures of a compositor");
}

static void card(const hr_context *ctx) {
    hr_draw_sprite(ctx, "card", .at = {40, 0}, .origin = HR_ORIGIN_TOP_LEFT);
}

static void targets(const hr_context *ctx) {
    card(ctx);
    hr_push_transform(ctx, .at = {10, 10});
    hr_push_clip(ctx, hr_rect(0, 0, 20, 20));
    hr_push_render_target(ctx, "card", 100, (int)amount);
    hr_push_alpha(ctx, 1);
    fill(ctx, 90, 0, 10, 2, RED);
    hr_pop(ctx);
    hr_pop(ctx);
    hr_draw_sprite(ctx, "card", .origin = HR_ORIGIN_TOP_LEFT, .source = {88, 0, 12, 4}, .z = -1);
}

TEST(target_is_a_sprite_for_the_rest_of_the_frame) {
    studio_reset();
    studio_add_plain_image("card", 2, 2, 0x00ff00ff);
    for (int frame = 0; frame < 3; frame++) {
        amount = frame < 2 ? 4 : 9;
        studio_draw(targets);
        assert_pixel(40, 0, GREEN);
        assert_pixel(12, 10, RED);
        assert_pixel(21, 11, RED);
        assert_float_equal(studio_red_area(), 20, 0.01);
    }
}

static void own_target(const hr_context *ctx) {
    hr_push_render_target(ctx, "card", 8, (int)amount);
    card(ctx);
}

static void too_many_targets(const hr_context *ctx) {
    for (int i = 0; i <= HR_MAX_RENDER_TARGETS; i++) {
        hr_push_render_target(ctx, "card", 1, 1);
        hr_pop(ctx);
    }
}

TEST(bad_target_fails_and_says_why) {
    studio_reset();
    amount = 8;
    assert_contains(studio_error(own_target), "the target \"card\" is drawn into itself");
    assert_contains(studio_error(card), "no image \"card\"");
    amount = HR_MAX_RENDER_TARGET_SIZE + 1;
    assert_contains(studio_error(own_target), "8 x 4097; each side must be from 1 to 4096");
    assert_contains(studio_error(too_many_targets), "at most 64 targets");
}

static hr_shader shader;

static void shaded(const hr_context *ctx) {
    hr_push_clip(ctx, hr_rect(10, 10, 40, 20));
    hr_push_shader_with(ctx, &shader);
    fill(ctx, 10, 10, 1, 1, RED);
}

TEST(users_shader_gets_its_uniforms_picture_and_image) {
    studio_reset();
    studio_add_plain_image("grey", 4, 4, 0x404040ff);
    write_text("mine.glsl", "\xEF\xBB\xBF// Caf\xc3\xa9\r\n"
                            "uniform vec2 add; uniform int steps; uniform bool on;\r\n"
                            "uniform float unused;\r\n"
                            "vec4 effect(vec2 uv) {\r\n"
                            "    float red = picture(1.0 - uv).r + second_picture(1.0 - uv).a;\r\n"
                            "    float blue = on ? image(uv).b : area_size().x / 255.0;\r\n"
                            "    return vec4(red, add.y * float(steps), blue, 1);\r\n"
                            "} // no line end");
    shader = (hr_shader){
        "mine", {{"add", {9, 0.25f}}, {"steps", {2}}, {"on", {1}}, {"unused", {1}}}, "grey"};
    studio_draw(shaded);
    assert_pixel(49, 29, 0xff8040);
    assert_pixel(10, 10, 0x008040);
    assert_pixel(9, 10, 0);
    shader = (hr_shader){.name = "mine"};
    studio_draw(shaded);
    assert_pixel(10, 10, 40);
    shader.uniforms[0].name = "step";
    assert_contains(studio_error(shaded),
                    "mine.glsl: no uniform \"step\"; did you mean \"steps\"?");
}

TEST(only_a_declared_name_passes_for_a_uniform) {
    studio_reset();
    write_text("words.glsl", "// uniform float old;\n"
                             "uniform highp float spare /* , gone; */, also_spare, time;\n"
                             "vec4 effect(vec2 uv) { float t = time, u; return vec4(t); }\n");
    shader = (hr_shader){.name = "words", .uniforms = {{"spare", {1}}, {"also_spare", {1}}}};
    studio_draw(shaded);
    const char *const others[] = {"old", "gone", "t", "u", "uv", "float", "highp", "effect"};
    for (size_t i = 0; i < HR_COUNT(others); i++) {
        shader.uniforms[0].name = others[i];
        assert_contains(studio_error(shaded), "words.glsl: no uniform");
    }
}

static const char *error_of_shader(const char *name) {
    shader = (hr_shader){.name = name};
    return studio_error(shaded);
}

TEST(bad_shader_names_its_file_line_and_cause) {
    studio_reset();
    write_text("typo.glsl",
               "// A comment\r\n\r\nvec4 effect(vec2 uv) {\r\n  return colr;\r\n}\r\n");
    write_text("cut.glsl", "vec4 effect(vec2 uv) {\n  return vec4(1\n  ;");
    write_text("array.glsl", "uniform vec4 a[2]; vec4 effect(vec2 uv) { return a[1]; }");
    write_text("empty.glsl", "");
    write_text("wrong.glsl", "vec4 effect() { return vec4(1); }");
    write_text("matrix.glsl", "uniform mat2 m; vec4 effect(vec2 uv) { return picture(m * uv); }");
    assert_contains(error_of_shader("typo"), "typo.glsl:4: `colr' undeclared");
    assert_contains(error_of_shader("cut"), "cut.glsl:3: syntax error");
    assert_contains(error_of_shader("empty"), "empty.glsl: a shader must be text that defines");
    assert_contains(error_of_shader("wrong"),
                    "wrong.glsl: unresolved reference to function `effect'");
    assert_contains(error_of_shader("matrix"), "matrix.glsl: the uniform \"m\" must be one float");
    assert_contains(error_of_shader("array"), "array.glsl: the uniform \"a[0]\" must be one float");
    assert_contains(error_of_shader("tipo"), "did you mean \"typo\"?");
    studio_draw(faded_and_tinted);
    assert_pixel(0, 0, 0x800000);
}

RUN_TESTS(only_a_declared_name_passes_for_a_uniform, transforms_and_clips_nest_and_pop,
          each_blend_mode_follows_its_formula, alpha_and_tint_act_on_the_finished_picture,
          blur_is_gaussian_at_any_radius_and_display_scale, pixelation_gives_each_square_one_colour,
          crt_bends_the_corners_and_draws_scan_lines, fxaa_softens_stairs_and_leaves_straight_edges,
          compositors_combine_two_pictures, mask_image_moves_a_threshold_from_dark_to_light,
          compositors_nest_to_the_limit, target_is_a_sprite_for_the_rest_of_the_frame,
          bad_target_fails_and_says_why, users_shader_gets_its_uniforms_picture_and_image,
          bad_shader_names_its_file_line_and_cause);
