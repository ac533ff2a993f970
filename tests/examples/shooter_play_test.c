// The shooter, played as a player and as a script would play it.
#include "support/display.h"

#include <string.h>

#include <stdlib.h>

#define SHOOTER BIN_DIR "/shooter"
#define DEMO SOURCE_DIR "/examples/shooter/demo.input"

static double ship_x(const char *dump) {
    const char *ship = strstr(read_text(dump), "\"type\": \"Ship\"");
    assert_non_null(ship);
    return strtod(strstr(ship, "\"x\": ") + 5, NULL);
}

TEST(real_keys_start_a_game_move_the_ship_and_fire) {
    enter_display();
    program game = start_program(SHOOTER, "--trace", "/dev/stdout", "--dump", "played.json");
    focus_window("Starfall");
    xdotool("key", "space");
    await_output(game, "\"receiver\":\"Ship#");
    xdotool("keydown", "Right", "keydown", "space");
    // The first may come of the press that started the game.
    for (int shot = 0; shot < 2; shot++) await_new_output(game, "\"receiver\":\"Bullet#");
    xdotool("keyup", "Right", "keyup", "space");
    assert_contains(assert_succeeds(stop_program(game)).last_line, " scene=level1 ");

    assert_succeeds(run_program(SHOOTER, "--headless", "--scene", "level1", "--ticks", "1",
                                "--dump", "idle.json"));
    assert_true(ship_x("played.json") > ship_x("idle.json"));
}

static const char *play_demo(const char *seed, const char *screenshot) {
    return assert_succeeds(run_program(SHOOTER, "--headless", "--ticks", "600", "--seed", seed,
                                       "--input", DEMO, "--screenshot", screenshot))
        .last_line;
}

// tools/compare-builds does the same across compilers.
TEST(script_gives_the_same_hash_and_picture_on_every_run) {
    enter_scratch_folder();
    const char *first = play_demo("1", "first.png");
    assert_contains(first, "tick=600 scene=level1");
    assert_string_equal(first, play_demo("1", "second.png"));
    assert_succeeds(run_program("cmp", "first.png", "second.png"));
    assert_string_not_equal(first, play_demo("2", "other.png"));
}

TEST(missing_asset_folder_is_named) {
    enter_scratch_folder();
    assert_succeeds(run_program("cp", SHOOTER, "shooter"));
    assert_refused(run_program("./shooter", "--headless", "--ticks", "0"),
                   "shooter-assets is missing");
}

TEST(a_replay_that_fails_names_the_assets_that_changed) {
    enter_scratch_folder();
    assert_succeeds(run_program("cp", "-RL", SHOOTER, SHOOTER "-assets", "."));
    assert_succeeds(run_program("./shooter", "--headless", "--scene", "level1", "--ticks", "5",
                                "--record", "r"));
    write_text("shooter-assets/ship.png", "no picture");
    write_text("shooter-assets/notes.txt", "");
    assert_int_equal(remove("shooter-assets/boss.png"), 0);
    outcome replayed =
        run_program("./shooter", "--headless", "--replay", "r", "--screenshot", "s.png");
    assert_refused(replayed, "the asset shooter:ship.png has changed since the recording was made");
    assert_contains(replayed.err, "the asset shooter:boss.png has been removed");
    assert_contains(replayed.err, "the asset shooter:notes.txt has been added");
    assert_null(strstr(replayed.err, "title.png"));
}

RUN_TESTS(a_replay_that_fails_names_the_assets_that_changed,
          real_keys_start_a_game_move_the_ship_and_fire,
          script_gives_the_same_hash_and_picture_on_every_run, missing_asset_folder_is_named);
