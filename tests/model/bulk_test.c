#include "model/state.h"
#include "support/playground.h"

HR_STRUCT(Small, (int, base));
HR_OBJECT(Small);
HR_STRUCT(Large, (int, base), (double, load, 5));
HR_OBJECT(Large);
HR_STRUCT(Faceless);
HR_OBJECT(Faceless);

static int assert_batches_match_each(const hr_context *ctx, hr_target target) {
    hr_cursor one = hr_cursor_start(ctx, target);
    int batches = 0;
    HR_EACH_BATCH(ctx, batch, target) {
        for (int i = 0; i < batch.count; i++) {
            assert_true(hr_cursor_next(&one) && hr_same(one.handle, batch.handles[i]));
            const char *base = batch.base ? (const char *)batch.base + i * batch.stride : NULL;
            assert_ptr_equal(base, hr_base(ctx, one.handle, int));
        }
        batches++;
    }
    assert_false(hr_cursor_next(&one));
    return batches;
}

PLAYGROUND_TEST(batches_hold_what_hr_each_visits) {
    const hr_type *types[] = {HR_TYPE(Small), HR_TYPE(Large), HR_TYPE(Faceless)}, *type = types[0];
    for (int i = 0; i < 5000; i++) {
        if (hr_random_chance(ctx, 0.02f)) type = types[hr_random_int(ctx, 0, 2)];
        hr_handle made = hr_spawn_type(ctx, "reds", type, (hr_message){0});
        if (hr_random_chance(ctx, 0.1f)) hr_object_add_tag(ctx, made, "marked");
        if (hr_random_chance(ctx, 0.03f)) hr_destroy(ctx, made);
    }
    assert_in_range(assert_batches_match_each(ctx, hr_all("reds")), 100, 500);
    assert_in_range(assert_batches_match_each(ctx, hr_tagged("reds", "marked")), 400, 600);
    assert_int_equal(assert_batches_match_each(ctx, HR_TARGET(hr_first(ctx, hr_all("reds")))), 1);
    assert_int_equal(assert_batches_match_each(ctx, hr_all("blues")), 0);
}

PLAYGROUND_TEST(batches_leave_out_objects_spawned_meanwhile) {
    for (int i = 0; i < 70; i++) hr_spawn(ctx, "reds", Small);
    int seen = 0;
    HR_EACH_BATCH(ctx, batch, hr_all("reds")) {
        seen += batch.count;
        hr_spawn(ctx, "reds", Small);
    }
    assert_int_equal(seen, 70);
}

PLAYGROUND_TEST(scratch_keeps_its_contents_as_it_grows_and_is_reused_once_released) {
    int *numbers = NULL;
    for (int i = 0; i < 10000; i++) {
        numbers = hr_scratch(ctx, numbers, (size_t)(i + 1) * sizeof *numbers);
        numbers[i] = i;
        memset(hr_scratch(ctx, NULL, 100), 0xff, 100);
    }
    for (int i = 0; i < 10000; i++) assert_int_equal(numbers[i], i);
    hr_scratch_release(ctx, numbers);
    assert_ptr_equal(hr_scratch(ctx, NULL, 40000), numbers);
}

static void *last_block;

static void borrow(hr_context *ctx) {
    void *block = hr_scratch(ctx, NULL, 1000);
    if (last_block) assert_ptr_equal(block, last_block);
    last_block = block;
}

TEST(scratch_is_taken_back_when_the_event_ends) {
    hr_world *world = playground_create();
    assert_true(playground_call(world, borrow) && playground_call(world, borrow));
    hr_world_free(world);
}

static void format_many_numbers(hr_context *ctx) {
    static const char *texts[10000];
    for (int i = 0; i < 10000; i++) texts[i] = hr_format(ctx, "%d", i);
    for (int i = 0; i < 10000; i++) assert_int_equal(strtol(texts[i], NULL, 10), i);
    assert_in_range(ctx->world->scratch.lent.count, 1, 20);
}

TEST(short_formatted_texts_share_blocks) {
    hr_world *world = playground_create();
    assert_true(playground_call(world, format_many_numbers) &&
                playground_call(world, format_many_numbers));
    hr_world_free(world);
}

// The sanitised build finds the leak.
TEST(scratch_taken_after_the_last_event_is_freed_with_the_world) {
    hr_world *world = playground_create();
    hr_context reader = hr_world_reader(world, hr_world_root(world));
    assert_string_equal(hr_format(&reader, "%d", 7), "7");
    hr_world_free(world);
}

static void borrow_too_much(hr_context *ctx) {
    hr_scratch(ctx, NULL, 10);
    hr_scratch(ctx, NULL, HR_MAX_SCRATCH_SIZE + 1);
}

TEST(scratch_past_the_limit_fails) {
    assert_contains(playground_error(borrow_too_much), "1073741825 bytes of scratch memory");
}

RUN_TESTS(short_formatted_texts_share_blocks,
          scratch_taken_after_the_last_event_is_freed_with_the_world,
          batches_hold_what_hr_each_visits, batches_leave_out_objects_spawned_meanwhile,
          scratch_keeps_its_contents_as_it_grows_and_is_reused_once_released,
          scratch_is_taken_back_when_the_event_ends, scratch_past_the_limit_fails);
