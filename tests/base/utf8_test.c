#include "support/test.h"

#include <herald/utf8.h>

TEST(controls_are_removed_and_their_neighbours_kept) {
    const uint32_t controls[] = {1,      0x1B,   0x7F,   0x9F,   0x61C,
                                 0x200E, 0x2028, 0x202E, 0x2066, 0x2069};
    const uint32_t others[] = {' ', '~', 0xA0, 0x61B, 0x200D, 0x2027, 0x202F, 0x2070, 0x1F600};
    for (size_t i = 0; i < HR_COUNT(controls); i++) {
        hr_name character = hr_utf8_encode(controls[i]);
        hr_utf8_make_plain(character.text);
        assert_string_equal(character.text, "");
    }
    for (size_t i = 0; i < HR_COUNT(others); i++) {
        hr_name character = hr_utf8_encode(others[i]), before = character;
        hr_utf8_make_plain(character.text);
        assert_string_equal(character.text, before.text);
    }
}

TEST(removing_a_control_cannot_join_the_halves_of_another) {
    char text[] = "\xC2\x01\x9B\tz";
    hr_utf8_make_plain(text);
    assert_string_equal(text, "?? z");
}

RUN_TESTS(controls_are_removed_and_their_neighbours_kept,
          removing_a_control_cannot_join_the_halves_of_another);
