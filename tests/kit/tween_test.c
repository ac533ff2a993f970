#include "support/test.h"

#include <math.h>

HR_STRUCT(Arrived, (int, code));
HR_STRUCT(Slider, (hr_tween, tween), (float, x), (int, ends), (int, code), (int, arrivals));

static void slider_init(Slider *self, hr_context *ctx) {
    self->tween.done = hr_parcel(ctx, Arrived, .code = 7);
}

static void slider_tick(Slider *self, hr_context *ctx) {
    self->ends += hr_tween_tick(ctx, &self->tween);
    self->x = hr_tween_number(ctx, &self->tween, 100, 200);
}

static void slider_arrived(Slider *self, HR_UNUSED hr_context *ctx, const Arrived *arrived) {
    self->code = arrived->code;
    self->arrivals++;
}

HR_HANDLERS(Slider, (Arrived, slider_arrived));
HR_OBJECT(Slider, .init = slider_init, .tick = slider_tick, .on = Slider_on);

static Slider after(hr_tween tween, int ticks, int tick_rate) {
    hr_world *world =
        hr_world_create(&(hr_world_options){.root = HR_TYPE(Slider),
                                            .init = hr_message(Slider, .tween = tween),
                                            .tick_rate = tick_rate});
    for (int i = 0; i < ticks; i++) assert_true(hr_world_tick(world));
    Slider slider = *hr_world_peek(world, hr_world_root(world), Slider);
    hr_world_free(world);
    return slider;
}

TEST(every_easing_runs_from_0_to_1_without_a_jump) {
    for (hr_easing easing = HR_EASE_LINEAR; easing <= HR_EASE_IN_OUT_BOUNCE; easing++) {
        assert_true(hr_ease(easing, -1) == 0 && hr_ease(easing, NAN) == 0);
        assert_true(hr_ease(easing, 1) == 1 && hr_ease(easing, 2) == 1);
        for (int i = 0; i < 4000; i++)
            assert_float_equal(hr_ease(easing, i / 4000.f), hr_ease(easing, (i + 1) / 4000.f),
                               0.03);
    }
}

TEST(easings_have_their_usual_values) {
    assert_float_equal(hr_ease(HR_EASE_IN_QUAD, 0.5f), 0.25, 1e-6);
    assert_float_equal(hr_ease(HR_EASE_OUT_CUBIC, 0.5f), 0.875, 1e-6);
    assert_float_equal(hr_ease(HR_EASE_IN_OUT_QUART, 0.25f), 0.03125, 1e-6);
    assert_float_equal(hr_ease(HR_EASE_IN_OUT_QUINT, 0.75f), 0.984375, 1e-6);
    assert_float_equal(hr_ease(HR_EASE_OUT_SINE, 1 / 3.f), 0.5, 1e-6);
    assert_float_equal(hr_ease(HR_EASE_IN_EXPO, 0.8f), 0.25, 1e-6);
    assert_float_equal(hr_ease(HR_EASE_IN_CIRC, 0.6f), 0.2, 1e-6);
    assert_float_equal(hr_ease(HR_EASE_OUT_BACK, 0.58f), 1.1, 1e-3);
    assert_float_equal(hr_ease(HR_EASE_OUT_ELASTIC, 0.3f), 0.875, 1e-5);
    assert_float_equal(hr_ease(HR_EASE_OUT_BOUNCE, 0.2f), 7.5625 * 0.04, 1e-5);
    assert_float_equal(hr_ease(HR_EASE_OUT_BOUNCE, 1.5f / 2.75f), 0.75, 1e-5);
    assert_float_equal(hr_ease(HR_EASE_OUT_BOUNCE, 2.25f / 2.75f), 0.9375, 1e-5);
}

TEST(tween_waits_then_moves_then_tells_its_owner_once) {
    hr_tween tween;
    hr_tween_start(&tween, .seconds = 1, .delay = 0.5f);
    assert_true(after(tween, 30, 60).x == 100);
    assert_true(after(tween, 60, 60).x == 150);
    assert_int_equal(after(tween, 89, 60).arrivals, 0);
    assert_int_equal(after(tween, 90, 60).code, 7);
    Slider late = after(tween, 200, 60);
    assert_true(late.x == 200 && late.arrivals == 1 && late.ends == 1 && !late.tween.running);
}

TEST(a_second_is_a_second_at_every_tick_rate) {
    hr_tween tween;
    hr_tween_start(&tween, .seconds = 1);
    for (int rate = 1; rate < 150; rate += 7) {
        assert_int_equal(after(tween, rate - 1, rate).ends, 0);
        assert_int_equal(after(tween, rate, rate).ends, 1);
    }
}

TEST(repeat_starts_over_and_yoyo_comes_back) {
    hr_tween tween;
    hr_tween_start(&tween, .seconds = 1, .plays = 3);
    assert_true(after(tween, 75, 60).x == 125);
    assert_true(after(tween, 179, 60).ends == 0 && after(tween, 180, 60).x == 200);
    hr_tween_start(&tween, .seconds = 1, .pingpong = true, .ease = HR_EASE_IN_QUAD);
    assert_true(after(tween, 60, 60).x == 200 && after(tween, 90, 60).x == 125);
    assert_true(after(tween, 120, 60).x == 100 && after(tween, 120, 60).ends == 1);
    hr_tween_start(&tween, .seconds = 1, .pingpong = true, .plays = HR_FOREVER);
    assert_true(after(tween, 1230, 60).x == 150 && after(tween, 1230, 60).ends == 0);
}

TEST(odd_lengths_take_one_tick_and_an_unstarted_tween_rests) {
    const float lengths[] = {0, -1, NAN};
    for (size_t i = 0; i < HR_COUNT(lengths); i++) {
        hr_tween tween;
        hr_tween_start(&tween, .seconds = lengths[i], .delay = lengths[i]);
        assert_true(after(tween, 1, 60).x == 200);
    }
    Slider idle = after((hr_tween){0}, 5, 60);
    assert_true(idle.x == 100 && idle.arrivals == 0);
}

TEST(vectors_and_colours_move_on_between_ticks_unless_paused) {
    hr_tween tween = {.seconds = 1, .running = true, .ticks = 1};
    const hr_context view = {.dt = 0.25f, .fraction = 0.5f};
    hr_vec2 at = hr_tween_vec2(&view, &tween, hr_vec2(0, 8), hr_vec2(80, 0));
    assert_true(at.x == 30 && at.y == 5);
    hr_color color = hr_tween_color(&view, &tween, hr_rgb(0x000080), hr_rgb(0x800000));
    assert_true(color.r == 48 && color.b == 80 && color.a == 255);
    tween.running = false;
    assert_true(hr_tween_progress(&view, &tween) == 0.25f);
    tween.ticks = 4;
    assert_true(hr_tween_number(&view, &tween, 1e9f, 0.1f) == 0.1f);
}

RUN_TESTS(every_easing_runs_from_0_to_1_without_a_jump, easings_have_their_usual_values,
          tween_waits_then_moves_then_tells_its_owner_once, a_second_is_a_second_at_every_tick_rate,
          repeat_starts_over_and_yoyo_comes_back,
          odd_lengths_take_one_tick_and_an_unstarted_tween_rests,
          vectors_and_colours_move_on_between_ticks_unless_paused);
