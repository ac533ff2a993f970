// Buttons that show the key of a control.
#include "support/program.h"

HR_STRUCT(Keys);

static bool keys_capture(HR_UNUSED Keys *self, hr_context *ctx, const hr_event *event) {
    hr_source source = hr_source_pressed_by(ctx, event);
    if (source) hr_control_rebind(ctx, 0, "jump", source);
    return source != HR_SOURCE_NONE;
}

static void keys_gui(HR_UNUSED Keys *self, hr_context *ctx) {
    hr_gui_button(ctx, "Jump", .control = "jump", .width = 200, .pointer_only = true);
}

HR_OBJECT(Keys, .capture = keys_capture, .gui = keys_gui);
HR_GAME(keys, .width = 220, .height = 60, .scenes = HR_SCENES(HR_SCENE("keys", Keys)),
        .controls = HR_CONTROLS({.name = "jump", .all = "space"}));

static void photograph(const char *script, const char *file) {
    write_text("input", script);
    assert_succeeds(
        run_game(&keys, "--headless", "--input", "input", "--ticks", "5", "--screenshot", file));
}

TEST(button_shows_the_key_that_its_control_has_now) {
    enter_scratch_folder();
    photograph("", "first.png");
    photograph("1 key down j\n", "rebound.png");
    photograph("1 key down j\n2 key down space\n", "back.png");
    assert_int_equal(run_program("/usr/bin/env", "cmp", "first.png", "rebound.png").status, 1);
    assert_succeeds(run_program("/usr/bin/env", "cmp", "first.png", "back.png"));
}

RUN_TESTS(button_shows_the_key_that_its_control_has_now);
