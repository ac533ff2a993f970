#include "run/input_script.h"
#include "support/test.h"

static hr_input_script script;
static hr_error error;

static bool parse(const char *text) {
    free(script.items);
    char *copy = hr_copy_text(text);
    bool ok = hr_input_script_parse(&script, copy, strlen(copy), "play.input", &error);
    free(copy);
    return ok;
}

#define assert_event(index, at_tick, ...) check_event(index, at_tick, (hr_event){__VA_ARGS__})
static void check_event(size_t index, uint64_t tick, hr_event expected) {
    assert_true(index < script.count);
    assert_int_equal(script.items[index].tick, tick);
    assert_memory_equal(&script.items[index].event, &expected, sizeof expected);
}

TEST(every_kind_of_event_has_a_line) {
    assert_true(parse("1 key down space\n2 key up f1\n3 key repeat 7\n4 text é\n"
                      "5 mouse down left 1 2\n6 mouse up middle 3 4\n7 mouse move -5 6.5\n"
                      "8 mouse wheel 0 -1\n9 mouse enter\n10 mouse exit\n"
                      "11 touch down 1 7 8\n12 touch move 1 9 8\n13 touch up 1 9 9\n"
                      "14 pad 0 down a\n15 pad 3 up leftshoulder\n16 pad 1 axis lefty -0.5\n"
                      "17 pad 2 added\n18 pad 2 removed\n19 focus gained\n20 focus lost\n"
                      "21 resize 640 480\n22 loading 0.25\n23 player 2 key down w"));
    for (hr_event_kind kind = HR_EVENT_KEY_DOWN; kind <= HR_EVENT_LOADING; kind++)
        assert_int_equal(script.items[kind - 1].event.kind, kind);
    assert_event(1, 2, .kind = HR_EVENT_KEY_UP, .key = HR_KEY_F1);
    assert_event(3, 4, .kind = HR_EVENT_TEXT, .character = 0xe9);
    assert_event(5, 6, .kind = HR_EVENT_MOUSE_UP, .button = HR_MOUSE_MIDDLE, .at = {3, 4});
    assert_event(7, 8, .kind = HR_EVENT_MOUSE_WHEEL, .at = {-5, 6.5f}, .amount = {0, -1});
    assert_event(11, 12, .kind = HR_EVENT_TOUCH_MOVE, .finger = 1, .at = {9, 8});
    assert_event(14, 15, .kind = HR_EVENT_PAD_UP, .player = 3, .pad_button = HR_PAD_LEFT_SHOULDER);
    assert_event(15, 16, .kind = HR_EVENT_PAD_AXIS, .player = 1, .axis = HR_AXIS_LEFT_Y,
                 .value = -0.5f);
    assert_event(20, 21, .kind = HR_EVENT_RESIZE, .amount = {640, 480});
    assert_event(22, 23, .kind = HR_EVENT_KEY_DOWN, .player = 2, .key = HR_KEY_W);
}

TEST(marks_line_ends_case_and_blanks_make_no_difference) {
    assert_true(
        parse("\xEF\xBB\xBF# title\r\n\r\n  10\tKEY  Down Space  \r12\xC2\xA0key up space# up\n"));
    assert_int_equal(script.count, 2);
    assert_event(0, 10, .kind = HR_EVENT_KEY_DOWN, .key = HR_KEY_SPACE);
    assert_event(1, 12, .kind = HR_EVENT_KEY_UP, .key = HR_KEY_SPACE);
}

TEST(events_go_by_tick_then_by_line) {
    assert_true(parse("9 key up a\n2 key down b\n2 key down a\n"));
    assert_event(0, 2, .kind = HR_EVENT_KEY_DOWN, .key = HR_KEY_B);
    assert_event(1, 2, .kind = HR_EVENT_KEY_DOWN, .key = HR_KEY_A);
    assert_event(2, 9, .kind = HR_EVENT_KEY_UP, .key = HR_KEY_A);
}

TEST(held_keys_set_the_modifiers) {
    assert_true(parse("1 key down ctrl\n2 key down rctrl\n3 key down ralt\n4 key up ctrl\n"
                      "5 key up rctrl\n"));
    assert_int_equal(script.items[0].event.modifiers, HR_WITH_CTRL);
    assert_int_equal(script.items[3].event.modifiers, HR_WITH_CTRL | HR_WITH_ALT);
    assert_int_equal(script.items[4].event.modifiers, HR_WITH_ALT);
}

static void assert_types(const char *line, const char *expected) {
    assert_true(parse(line));
    assert_int_equal(script.count, strlen(expected));
    for (size_t i = 0; i < script.count; i++)
        assert_int_equal(script.items[i].event.character, expected[i]);
}

TEST(text_keeps_its_case_and_inner_spaces) {
    assert_types("1 text  Hi  C# you  # greeting", "Hi  C# you");
    assert_types("1 text \" #1 \\\"A\\\" \" # quoted", " #1 \"A\" ");
}

TEST(broken_line_is_named_with_its_cause) {
    const char *const cases[][2] = {
        {"key down a", "expected a tick"},
        {"-1 key down a", "expected a tick"},
        {"99999999999999999999 key down a", "expected a tick"},
        {"1", "before the end of the line"},
        {"1 kee down a", "not \"kee\""},
        {"1 key press a", "expected one of down, up, tap, repeat, not \"press\""},
        {"1 key down spce", "did you mean \"space\"?"},
        {"1 key down none", "expected a key"},
        {"1 key down a b", "expected the end of the line, not \"b\""},
        {"1 mouse move 3", "a number for y"},
        {"1 mouse move nan 3", "a number for x"},
        {"1 mouse move 1,5 3", "a number for x"},
        {"1 pad 4 down a", "from 0 to 3"},
        {"1 pad 0 axis lefttrigger -1", "from 0 to 1"},
        {"1 text", "expected some text"},
        {"1 text \"open\\", "no closing quote"},
        {"1 text caf\xe9", "not UTF-8"},
    };
    for (size_t i = 0; i < HR_COUNT(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "0 key down a\r\n\n%s\n", cases[i][0]);
        assert_false(parse(text));
        assert_contains(error.text, "play.input:3: ");
        assert_contains(error.text, cases[i][1]);
        assert_int_equal(script.count, 0);
    }
}

TEST(script_past_the_limit_is_refused) {
    char *text = hr_alloc(HR_MAX_INPUT_SCRIPT_EVENTS + 16);
    memset(text + sprintf(text, "1 text "), 'x', HR_MAX_INPUT_SCRIPT_EVENTS + 1);
    assert_false(parse(text));
    assert_contains(error.text, "limit of 2000000 events");
    free(text);
}

TEST(a_heading_is_optional_and_a_newer_version_is_refused) {
    assert_true(parse("# Mine\nHerald Input 1 # the version\n1 key down a\n"));
    assert_int_equal(script.count, 1);
    assert_false(parse("herald input 2\n1 gesture wave\n"));
    assert_contains(error.text,
                    "play.input:1: written in a newer format, 2; this build reads up to 1");
    assert_false(parse("herald action 1\n"));
    assert_contains(error.text, "expected the heading \"herald input 1\"");
}

TEST(a_tap_or_a_click_is_a_press_and_its_release) {
    assert_true(parse("1 key tap a\n2 mouse click right 3 4\n3 pad 1 tap b\n"));
    assert_int_equal(script.count, 6);
    assert_event(0, 1, .kind = HR_EVENT_KEY_DOWN, .key = HR_KEY_A);
    assert_event(1, 1, .kind = HR_EVENT_KEY_UP, .key = HR_KEY_A);
    assert_event(2, 2, .kind = HR_EVENT_MOUSE_DOWN, .button = HR_MOUSE_RIGHT, .at = {3, 4});
    assert_event(3, 2, .kind = HR_EVENT_MOUSE_UP, .button = HR_MOUSE_RIGHT, .at = {3, 4});
    assert_event(5, 3, .kind = HR_EVENT_PAD_UP, .player = 1, .pad_button = HR_PAD_B);
}

RUN_TESTS(a_heading_is_optional_and_a_newer_version_is_refused,
          a_tap_or_a_click_is_a_press_and_its_release, every_kind_of_event_has_a_line,
          marks_line_ends_case_and_blanks_make_no_difference, events_go_by_tick_then_by_line,
          held_keys_set_the_modifiers, text_keeps_its_case_and_inner_spaces,
          broken_line_is_named_with_its_cause, script_past_the_limit_is_refused);
