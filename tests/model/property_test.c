#include "model/property/rules.h"
#include "support/test.h"

#include <stdlib.h>

static size_t compare_one_game(uint32_t seed, int events) {
    static play ours;
    static play plain;
    ours = plain = (play){.spawned = 1, .kinds[1] = PARENT};
    play_on_herald(&ours, seed, events);
    play_on_reference(&plain, seed, events);
    for (size_t i = 0; i < ours.log_count && i < plain.log_count; i++) {
        record a = ours.log[i];
        record b = plain.log[i];
        if (memcmp(&a, &b, sizeof a) == 0) continue;
        fail_msg("seed %u, callback %zu: occasion %d on %d from %d, but the reference has %d on %d "
                 "from %d",
                 seed, i, a.occasion, a.object, a.sender, b.occasion, b.object, b.sender);
    }
    assert_int_equal(ours.log_count, plain.log_count);
    free(ours.log);
    free(plain.log);
    return ours.log_count;
}

TEST(every_callback_runs_in_the_order_of_the_reference) {
    size_t callbacks = 0;
    for (uint32_t seed = 1; seed <= 80; seed++) callbacks += compare_one_game(seed, 25);
    assert_true(callbacks > 100000);
}

TEST(long_games_with_much_compacting_agree_too) {
    size_t callbacks = 0;
    for (uint32_t seed = 1000; seed < 1004; seed++) callbacks += compare_one_game(seed, 250);
    assert_true(callbacks > 100000);
}

RUN_TESTS(every_callback_runs_in_the_order_of_the_reference,
          long_games_with_much_compacting_agree_too);
