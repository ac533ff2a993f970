#include "support/test.h"

#include <math.h>

HR_ARRAY(Counts, int);
HR_STRUCT(Old, (int8_t, level), (float, speed), (hr_name, name), (int, keys, 2));
HR_STRUCT(New, (hr_string, name), (hr_vec2, added), (Counts, more), (int, keys, 3), (double, speed),
          (hr_parcel, cargo), (int64_t, level));
HR_STRUCT(Bench);
HR_OBJECT(Bench);

#define hash(...) hr_hash(ctx, hr_message(__VA_ARGS__))

static void on_a_bench(void (*work)(void *user, hr_context *ctx)) {
    hr_world *bench = hr_world_create(&(hr_world_options){.root = HR_TYPE(Bench)});
    assert_true(hr_world_call(bench, hr_world_root(bench), work, NULL));
    hr_world_free(bench);
}

static void compare_versions(HR_UNUSED void *user, hr_context *ctx) {
    assert_int_equal(
        hash(Old, .level = -3, 0.5f, hr_name("Ann"), {0, 7}),
        hash(New, .name = hr_string_format(ctx, "Ann"), .keys = {0, 7}, 0.5, .level = -3));
    assert_int_equal(hash(New, .name = hr_string_format(ctx, "%s", "")), hash(Old));
    assert_int_equal(hash(Old, .speed = NAN), hash(Old, .speed = -NAN));
}

TEST(adding_moving_or_widening_a_field_leaves_the_hash_as_it_is) {
    on_a_bench(compare_versions);
}

static Counts zeros(hr_context *ctx, int count) {
    Counts counts = {0};
    Counts_resize(ctx, &counts, count);
    return counts;
}

static void compare_values(HR_UNUSED void *user, hr_context *ctx) {
    const uint64_t hashes[] = {hash(New),
                               hash(New, .level = 1),
                               hash(New, .level = -1),
                               hash(New, .keys = {1}),
                               hash(New, .keys = {0, 1}),
                               hash(New, .keys = {1, 2}),
                               hash(New, .keys = {2, 1}),
                               hash(New, .keys = {3}),
                               hash(New, .added = {1, 2}),
                               hash(New, .added = {2, 1}),
                               hash(New, .speed = -0.0),
                               hash(New, .speed = NAN),
                               hash(New, .more = zeros(ctx, 1)),
                               hash(New, .more = zeros(ctx, 2)),
                               hash(New, .cargo = hr_parcel(ctx, Old)),
                               hash(New, .cargo = hr_parcel(ctx, Bench)),
                               hash(New, .cargo = hr_parcel(ctx, Old, .level = 1)),
                               hash(New, .name = hr_string_format(ctx, "\x01"))};
    for (size_t i = 0; i < HR_COUNT(hashes); i++)
        for (size_t j = 0; j < i; j++)
            if (hashes[i] == hashes[j]) fail_msg("%zu and %zu have one hash", j, i);
}

TEST(values_that_differ_only_by_place_sign_length_or_type_hash_apart) {
    on_a_bench(compare_values);
}

RUN_TESTS(adding_moving_or_widening_a_field_leaves_the_hash_as_it_is,
          values_that_differ_only_by_place_sign_length_or_type_hash_apart);
