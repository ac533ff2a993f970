// The platformer, played by scripts.
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

#define PLATFORMER BIN_DIR "/platformer", "--headless", "--save-dir", "saves", "--dump", "dump"
#define DEMO SOURCE_DIR "/examples/platformer/demo.input"

/// Returns the last line.
static const char *play(const char *scene, const char *script, int ticks) {
    write_text("keys", script);
    return assert_succeeds(run_program(PLATFORMER, "--scene", scene, "--input", "keys", "--ticks",
                                       format_text("%d", ticks), "--trace", "trace"))
        .last_line;
}

static const char *after(const char *text, const char *part) {
    assert_contains(text, part);
    return strstr(text, part) + strlen(part);
}

/// Of the first object of that type in the dump.
static hr_vec2 place_of(const char *type) {
    const char *at =
        after(after(read_text("dump"), format_text("\"type\": \"%s\"", type)), "\"at\": ");
    return hr_vec2(strtod(after(at, "\"x\": "), NULL), strtod(after(at, "\"y\": "), NULL));
}

static int count_sent(const char *message) {
    const char *part = format_text("\"message\":\"%s\"", message);
    int count = 0;
    for (const char *text = read_text("trace"); (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

TEST(the_demo_finishes_both_levels_with_no_fall) {
    enter_scratch_folder();
    assert_contains(play("title", read_text(DEMO), 1100), " scene=ridge ");
    assert_contains(play("title", read_text(DEMO), 2250), " scene=ending ");
    assert_contains(read_text("dump"), "\"coins\": 34, \"falls\": 0");
    assert_int_equal(count_sent("Bounce"), 3);
    assert_int_equal(count_sent("Checkpoint"), 4);
}

TEST(a_lift_carries_the_hero) {
    enter_scratch_folder();
    play("title", read_text(DEMO), 670);
    hr_vec2 lift = place_of("Lift"), seat = hr_sub(place_of("Hero"), lift);
    play("title", read_text(DEMO), 770);
    assert_true(place_of("Lift").x > lift.x + 80);
    assert_float_equal(place_of("Hero").x - place_of("Lift").x, seat.x, 0.01);
    assert_float_equal(place_of("Hero").y - place_of("Lift").y, -12, 0.01);
}

TEST(a_longer_press_jumps_higher) {
    enter_scratch_folder();
    play("meadow", "9 key down space\n", 29);
    assert_float_equal(216 - place_of("Hero").y, 53.3, 0.1);
    play("meadow", "9 key down space\n11 key up space\n", 17);
    assert_float_equal(216 - place_of("Hero").y, 23, 0.1);
}

TEST(a_jump_counts_just_after_the_edge_but_no_later) {
    enter_scratch_folder();
    // The hero runs off the first edge on tick 41.
    play("ridge", "0 key down right\n44 key down space\n", 80);
    assert_true(place_of("Hero").x > 160 && count_sent("Fell") == 0);
    play("ridge", "0 key down right\n50 key down space\n", 80);
    assert_int_equal(count_sent("Fell"), 1);
}

TEST(down_drops_from_a_ledge) {
    enter_scratch_folder();
    const char *demo = read_text(DEMO);
    const char *climb = format_text("%.*s", (int)(strstr(demo, "294 key") - demo), demo);
    play("title", climb, 320);
    assert_float_equal(place_of("Hero").y, 120, 0.01);
    play("title", format_text("%s300 key down down\n302 key up down\n", climb), 320);
    assert_true(place_of("Hero").y > 160);
}

TEST(spikes_send_the_hero_back_to_the_last_flag) {
    enter_scratch_folder();
    const char *demo = read_text(DEMO);
    int before_the_jump = (int)(strstr(demo, "# Spikes") - demo);
    play("title", format_text("%.*s400 key up right\n", before_the_jump, demo), 480);
    assert_contains(read_text("dump"), "\"falls\": 1");
    assert_float_equal(place_of("Hero").x, 34.5 * 16, 0.01);
    assert_float_equal(place_of("Hero").y, 216, 0.01);
}

TEST(a_beetle_hurts_from_the_side) {
    enter_scratch_folder();
    play("meadow", "0 key down right\n", 200);
    assert_contains(read_text("trace"), "beetle.c");
    assert_true(count_sent("Fell") == 1 && count_sent("Bounce") == 0);
}

TEST(a_pause_holds_the_level_until_escape) {
    enter_scratch_folder();
    const char *script =
        "0 key down right\n20 key down escape\n21 key up escape\n90 key down escape\n";
    play("meadow", script, 30);
    float x = place_of("Hero").x;
    assert_contains(play("meadow", script, 89), " scene=meadow/pause ");
    assert_true(place_of("Hero").x == x);
    assert_contains(play("meadow", script, 99), " scene=meadow ");
    assert_true(place_of("Hero").x > x);
}

TEST(every_scene_can_be_drawn) {
    enter_scratch_folder();
    static const char *const scenes[] = {"title", "meadow", "ridge", "pause", "ending"};
    for (size_t i = 0; i < HR_COUNT(scenes); i++)
        assert_succeeds(run_program(PLATFORMER, "--scene", scenes[i], "--ticks", "2",
                                    "--screenshot", "shot.png"));
}

RUN_TESTS(the_demo_finishes_both_levels_with_no_fall, a_lift_carries_the_hero,
          a_longer_press_jumps_higher, a_jump_counts_just_after_the_edge_but_no_later,
          down_drops_from_a_ledge, spikes_send_the_hero_back_to_the_last_flag,
          a_beetle_hurts_from_the_side, a_pause_holds_the_level_until_escape,
          every_scene_can_be_drawn);
