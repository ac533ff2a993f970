// Typin' Toddler, played by scripts.
#include "support/program.h"

#include <stdlib.h>

#define TODDLER BIN_DIR "/toddler", "--headless"
#define DEMO SOURCE_DIR "/examples/toddler/demo.input"

/// The dump, at that tick, of a game in French whose first words are "bateau" and "clé".
static const char *play(const char *more, const char *ticks) {
    write_text("keys", format_text("1 key down right\n2 key down space\n%s", more));
    assert_succeeds(run_program(TODDLER, "--input", "keys", "--ticks", ticks, "--dump", "dump"));
    return read_text("dump");
}

static long score_with(const char *key_word) {
    const char *dump = play(format_text("10 text ba teau\n110 text %s\n", key_word), "120");
    assert_contains(dump, "\"state\": \"waiting\"");
    assert_contains(dump, "\"stars\": [3, 3, 0");
    return strtol(strstr(dump, "\"score\": ") + 9, NULL, 10);
}

TEST(a_whole_game_ends_ready_with_its_stars_and_a_saved_best) {
    enter_scratch_folder();
    assert_succeeds(run_program(TODDLER, "--input", DEMO, "--save-dir", "saves", "--dump", "dump",
                                "--trace", "trace", "--screenshot", "end.png"));
    assert_contains(read_text("dump"), "\"state\": \"ready\"");
    assert_contains(read_text("dump"), "\"stars\": [3, 2, 3, 3, 3, 3, 3, 3], \"score\": 349");
    assert_contains(read_text("trace"), "\"cheer\"");
    assert_succeeds(run_program(TODDLER, "--ticks", "1", "--save-dir", "saves", "--dump", "dump"));
    assert_contains(read_text("dump"), "\"language\": 1, \"best\": [0, 349, 0, 0]");
}

TEST(an_accent_in_either_case_scores_more_than_the_plain_letter) {
    enter_scratch_folder();
    assert_int_equal(score_with("clé"), score_with("CLÉ"));
    assert_int_equal(score_with("clé"), score_with("cle") + 4);
    assert_contains(play("10 text bateau\n110 text clè\n", "120"), "\"typed\": 2, \"mistakes\": 1");
}

TEST(a_word_left_untyped_floats_away_for_no_stars) {
    enter_scratch_folder();
    const char *dump = play("", "1500");
    assert_contains(dump, "\"round\": 1");
    assert_contains(dump, "\"stars\": [0, 0");
}

RUN_TESTS(a_whole_game_ends_ready_with_its_stars_and_a_saved_best,
          an_accent_in_either_case_scores_more_than_the_plain_letter,
          a_word_left_untyped_floats_away_for_no_stars);
