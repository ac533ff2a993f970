#include "support/test.h"

#include <limits.h>
#include <math.h>

static void assert_close(float ours, double exact) {
    if (fabs(ours - exact) <= fabs(exact) * 1.2e-7 + 1e-10) return;
    fail_msg("%.9g should be %.9g", ours, exact);
}

TEST(trigonometry_is_right_to_the_last_bit_or_so) {
    for (int i = -20000; i <= 20000; i++) {
        float angle = (float)i * 0.0371f;
        assert_close(hr_sin(angle), sin((double)angle));
        assert_close(hr_cos(angle), cos((double)angle));
        hr_vec2 v = hr_polar(angle, 3);
        assert_close(hr_atan2(v.y, v.x), atan2((double)v.y, (double)v.x));
    }
    assert_true(hr_atan2(0, 0) == 0 && hr_atan2(0, -1) == HR_PI);
    assert_true(isnan(hr_sin(INFINITY)) && fabsf(hr_sin(3e38f)) <= 1);
}

TEST(powers_are_right_to_the_last_bit_or_so) {
    for (int i = 1; i <= 4000; i++) {
        float x = (float)i * 0.017f;
        assert_close(hr_exp(x - 30), exp((double)(x - 30)));
        assert_close(hr_log(x), log((double)x));
        assert_close(hr_pow(x, 7.3f - x / 5), pow((double)x, (double)(7.3f - x / 5)));
    }
    assert_true(hr_pow(2, 10) == 1024 && hr_pow(-2, 3) == -8 && hr_pow(0, 2) == 0 &&
                hr_pow(0, 0) == 1);
    assert_true(isnan(hr_pow(-2, 0.5f)) && isinf(hr_pow(10, 100)) && isnan(hr_log(-1)));
}

TEST(conversion_to_int_saturates) {
    assert_int_equal(hr_to_int(1e30f), INT_MAX);
    assert_int_equal(hr_to_int(-1e30f), INT_MIN);
    assert_int_equal(hr_to_int(NAN), 0);
    assert_int_equal(hr_to_int(-2.9f), -2);
}

TEST(black_faded_away_is_not_the_default_colour) {
    hr_color gone = hr_color_fade(hr_rgb(0), 0);
    assert_int_equal(gone.a, 0);
    assert_int_not_equal(gone.r | gone.g | gone.b, 0);
    assert_int_equal(hr_color_lerp(hr_rgb(0), hr_rgb(0xff0000), 0.5f).r, 128);
}

RUN_TESTS(trigonometry_is_right_to_the_last_bit_or_so, powers_are_right_to_the_last_bit_or_so,
          conversion_to_int_saturates, black_faded_away_is_not_the_default_colour);
