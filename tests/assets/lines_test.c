#include "support/assets.h"

static const char *lines;

static void read_levels(hr_context *ctx) {
    lines = "";
    HR_EACH_LINE (ctx, line, "levels", "txt") {
        assert_int_equal(line.length, strlen(line.text));
        assert_string_equal(line.label, "assets/levels.txt");
        lines = format_text("%s%d[%s]", lines, line.number, line.text);
    }
}

static const char *error_with(const char *bytes, size_t size) {
    hr_assets *assets = scratch_assets();
    write_bytes("assets/levels.txt", bytes, size);
    return try_callback(assets, read_levels);
}

TEST(a_mark_and_the_kind_of_line_end_make_no_difference) {
    static const char *const files[] = {" #é\n\n@ \n", " #é\n\n@ ", " #é\r\r@ \r",
                                        "\xEF\xBB\xBF #é\r\n\r\n@ \r\n"};
    for (size_t i = 0; i < HR_COUNT(files); i++) {
        assert_string_equal(error_with(files[i], strlen(files[i])), "");
        assert_string_equal(lines, "1[ #é]2[]3[@ ]");
    }
    assert_string_equal(error_with("", 0), "");
    assert_string_equal(lines, "");
}

TEST(a_file_that_is_missing_or_not_text_fails_with_its_name) {
    assert_contains(error_with("\xFF\xFE#\0", 4), "assets/levels.txt: it holds a zero byte");
    assert_contains(try_callback(scratch_assets(), read_levels), "\"levels\"");
}

RUN_TESTS(a_mark_and_the_kind_of_line_end_make_no_difference,
          a_file_that_is_missing_or_not_text_fails_with_its_name);
