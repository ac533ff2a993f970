/// Tests that are one callback of a parent with two groups, "reds" and "blues".
#ifndef HERALD_TESTS_PLAYGROUND_H
#define HERALD_TESTS_PLAYGROUND_H

#include "support/test.h"

typedef void playground_callback(hr_context *ctx);

/// Like TEST, but the body has `ctx`, and the test fails if the world does.
#define PLAYGROUND_TEST(name)                                   \
    static void name##_body(HR_UNUSED hr_context *ctx);         \
    TEST(name) {                                                \
        assert_string_equal(playground_error(name##_body), ""); \
    }                                                           \
    static void name##_body(HR_UNUSED hr_context *ctx)

hr_world *playground_create(void);
bool playground_call(hr_world *world, playground_callback *callback);
/// Runs the callback in a new world. Returns the error that it failed with, or "".
const char *playground_error(playground_callback *callback);

#endif
