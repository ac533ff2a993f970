#include "support/program.h"

#define bench(...) run_program(TRIAL, "--seconds", "0", __VA_ARGS__)

TEST(each_size_and_peer_has_a_row_and_missing_peers_are_skipped) {
    outcome result = assert_succeeds(bench("trial"));
    assert_contains(result.out, "trial\t10\t");
    assert_contains(result.out, "\tone\t10.000\t");
    double ours, ratio;
    assert_int_equal(sscanf(result.last_line, "trial\t20\t%lf\tone\t20.000\t%lf", &ours, &ratio),
                     2);
    assert_true(ours == 0 || (ratio > 20 / ours - 0.01 && ratio < 20 / ours + 0.01));
    assert_contains(result.err, "skipped unbuilt");
    assert_contains(result.err, "skipped absent");
}

TEST(checksums_that_differ_fail_with_no_row) {
    outcome result = bench("--seed", "2");
    assert_refused(result, "0000000000000002, but one has 0000000000000001");
    assert_string_equal(result.out, "");
}

TEST(unknown_workload_gets_the_list) {
    assert_refused(bench("trail"), "one of:\n  trial\n");
}

RUN_TESTS(each_size_and_peer_has_a_row_and_missing_peers_are_skipped,
          checksums_that_differ_fail_with_no_row, unknown_workload_gets_the_list);
