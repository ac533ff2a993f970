#include "support/studio.h"

#include <math.h>

static hr_paint paint;
static hr_transform transform;
static hr_vec2 points[HR_MAX_POINTS + 1];
static int count;

static void rect(const hr_context *ctx) {
    hr_push_transform_with(ctx, &transform);
    hr_draw_rect_with(ctx, hr_rect(12, 22, 40, 20), &paint);
}

static void circle(const hr_context *ctx) {
    hr_push_transform_with(ctx, &transform);
    hr_draw_circle_with(ctx, hr_vec2(32.3f, 32), 20, &paint);
}

static void line(const hr_context *ctx) {
    hr_draw_line_with(ctx, points[0], points[1], &paint);
}

static void polyline(const hr_context *ctx) {
    hr_draw_polyline_with(ctx, points, count, &paint);
}

static void polygon(const hr_context *ctx) {
    hr_push_transform_with(ctx, &transform);
    hr_draw_polygon_with(ctx, points, count, &paint);
}

static void start(void) {
    studio_reset();
    paint = (hr_paint){0};
    transform = (hr_transform){.at = {32, 32}, .origin = {32, 32}};
}

static float area_of(studio_view *shape) {
    studio_draw(shape);
    return studio_red_area();
}

#define use_points(...)                         \
    do {                                        \
        const hr_vec2 listed[] = {__VA_ARGS__}; \
        memcpy(points, listed, sizeof listed);  \
        count = HR_COUNT(listed);               \
    } while (0)

TEST(rectangles_cover_their_true_area) {
    start();
    assert_float_equal(area_of(rect), 800, 0.01);
    paint.thickness = 3;
    assert_float_equal(area_of(rect), 800 - 34 * 14, 0.5);
    assert_pixel(12, 22, 0xffffff);
    assert_pixel(15, 25, 0);
    paint = (hr_paint){.radius = 8};
    assert_float_equal(area_of(rect), 800 - (4 - HR_PI) * 64, 1.5);
    paint.radius = 1000;
    assert_float_equal(area_of(rect), 400 + HR_PI * 100, 1.5);
    paint.radius = 0;
    transform.rotation = 0.6f;
    assert_float_equal(area_of(rect), 800, 1.5);
}

TEST(circle_is_smooth_at_any_scale) {
    start();
    assert_float_equal(area_of(circle), HR_PI * 400, 2);
    assert_pixel(12, 32, 0xb1b1b1);
    paint.thickness = 0.5f;
    assert_float_equal(area_of(circle), HR_PI * (400 - 19.5f * 19.5f), 1);
    paint.thickness = 0;
    transform.stretch = hr_vec2(1.5f, 0.25f);
    assert_float_equal(area_of(circle), HR_PI * 30 * 5, 2);

    transform.stretch = hr_vec2(1, 1);
    studio.output.width = studio.output.height = 640;
    studio_draw(circle);
    assert_pixel(122, 320, 0);
    assert_pixel(124, 320, 0xffffff);
}

TEST(line_has_its_width_and_round_ends) {
    start();
    use_points({10, 12}, {50, 42});
    assert_float_equal(area_of(line), 50 + HR_PI / 4, 1);
    paint.thickness = 0.25f;
    assert_float_equal(area_of(line), 12.5, 0.5);
    paint.thickness = 8;
    assert_float_equal(area_of(line), 400 + HR_PI * 16, 2);
    points[1] = points[0];
    assert_float_equal(area_of(line), HR_PI * 16, 1);
}

TEST(polyline_lays_its_colour_once_and_stays_open) {
    start();
    use_points({8, 8}, {56, 56}, {56, 8}, {8, 56});
    paint = (hr_paint){.color = hr_rgba(0xffffff, 0.5f), .thickness = 6};
    studio_draw(polyline);
    assert_pixel(32, 32, 0x808080);
    assert_pixel(55, 55, 0x808080);
    assert_pixel(8, 32, 0);
    studio_draw(polygon);
    assert_pixel(8, 32, 0x808080);
    assert_pixel(16, 32, 0);
}

static float shoelace_area(void) {
    double twice = 0;
    for (int i = 0; i < count; i++) {
        hr_vec2 a = points[i], b = points[(i + 1) % count];
        twice += (double)a.x * b.y - (double)a.y * b.x;
    }
    return (float)fabs(twice / 2);
}

TEST(concave_polygon_covers_its_true_area_either_way_round) {
    start();
    use_points({8, 8}, {56, 8}, {56, 20}, {20, 20}, {20, 44}, {56, 44}, {56, 56}, {8, 56});
    assert_float_equal(area_of(polygon), shoelace_area(), 0.5);
    assert_pixel(40, 32, 0);
    assert_pixel(19, 32, 0xffffff);

    for (count = 30; count <= 3000; count *= 10) {
        for (int tall = 0; tall < 2; tall++) {
            for (int i = 0; i < count; i++) {
                float angle = (tall ? HR_TAU : -HR_TAU) * (float)i / (float)count;
                hr_vec2 p = hr_polar(angle, 20 + 8 * hr_sin(5 * angle));
                points[i] = hr_vec2(32 + p.x * (tall ? 0.7f : 1), 32 + p.y * (tall ? 1 : 0.7f));
            }
            transform.rotation = (float)tall;
            assert_float_equal(area_of(polygon), shoelace_area(), 3);
        }
    }
}

TEST(empty_and_undefined_shapes_draw_nothing) {
    start();
    use_points({NAN, NAN}, {NAN, NAN}, {NAN, NAN});
    assert_float_equal(area_of(polygon) + area_of(line), 0, 0);
    count = 0;
    assert_float_equal(area_of(polygon) + area_of(polyline), 0, 0);
    count = HR_MAX_POINTS + 1;
    assert_contains(studio_error(polygon), "16385 points, and the most is 16384");
}

TEST(gradient_runs_the_way_asked) {
    start();
    paint = (hr_paint){.color = hr_rgb(0xc80000), .to = hr_rgb(0x0000c8)};
    studio_draw(rect);
    assert_pixel(12, 22, 0xc30005);
    assert_pixel(12, 41, 0x0500c3);
    paint.gradient = HR_GRADIENT_RIGHT;
    studio_draw(rect);
    assert_pixel(41, 22, 0x350093);
    use_points({12, 22}, {52, 22}, {52, 42}, {12, 42});
    studio_draw(polygon);
    assert_pixel(41, 22, 0x350093);

    paint = (hr_paint){.to = hr_rgba(0, 0), .gradient = HR_GRADIENT_OUTWARD};
    assert_float_equal(area_of(circle), HR_PI * 400 / 3, 3);
}

RUN_TESTS(rectangles_cover_their_true_area, circle_is_smooth_at_any_scale,
          line_has_its_width_and_round_ends, polyline_lays_its_colour_once_and_stays_open,
          concave_polygon_covers_its_true_area_either_way_round,
          empty_and_undefined_shapes_draw_nothing, gradient_runs_the_way_asked);
