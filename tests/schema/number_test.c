// Numbers as text, against the C library.
#include "support/test.h"

#include <herald/reflect.h>
#include <math.h>
#include <stdlib.h>

static void assert_is_shortest(float value) {
    char expected[48];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(expected, sizeof expected, "%.*g", digits, value);
        if ((float)strtod(expected, NULL) == value) break;
    }
    assert_string_equal(hr_number_text(HR_SCHEMA(float), &value).text, expected);
}

TEST(a_float_is_written_as_printf_would_with_the_fewest_digits_that_read_back) {
    for (uint32_t bits = 0x38000000; bits < 0x4c000000; bits += 9973) {
        float value;
        memcpy(&value, &bits, sizeof value);
        assert_is_shortest(bits % 2 ? value : -value);
    }
    static const float powers[] = {1e-4f, 1e-3f, 1e-2f, 0.1f, 1, 10, 1e2f, 1e3f, 1e4f, 1e5f, 1e6f};
    for (size_t i = 0; i < HR_COUNT(powers); i++) {
        assert_is_shortest(nextafterf(powers[i], 0));
        assert_is_shortest(powers[i]);
        assert_is_shortest(nextafterf(powers[i], INFINITY));
    }
    // Some of these lie halfway between two decimals.
    for (int i = 0; i < 64; i++) assert_is_shortest(500000 + (float)i / 32);
}

TEST(integers_are_written_whole_to_both_ends_of_their_range) {
    assert_string_equal(hr_number_text(HR_SCHEMA(int), &(int){0}).text, "0");
    assert_string_equal(hr_number_text(HR_SCHEMA(int), &(int){-1200}).text, "-1200");
    assert_string_equal(hr_number_text(HR_SCHEMA(int64_t), &(int64_t){INT64_MIN}).text,
                        "-9223372036854775808");
    assert_string_equal(hr_number_text(HR_SCHEMA(uint64_t), &(uint64_t){UINT64_MAX}).text,
                        "18446744073709551615");
}

RUN_TESTS(a_float_is_written_as_printf_would_with_the_fewest_digits_that_read_back,
          integers_are_written_whole_to_both_ends_of_their_range);
