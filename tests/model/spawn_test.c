// The shortcuts for a spawn that only copies its init message.
#include "model/state.h"
#include "support/world.h"

HR_STRUCT(Spot, (int, id));
HR_STRUCT(Pebble, (Spot, base));
HR_OBJECT(Pebble);
HR_STRUCT(Boulder, (Spot, base), (int, weight));
HR_OBJECT(Boulder);
HR_STRUCT(Echo, (Spot, base));
HR_ARRAY(Grains, int);
HR_STRUCT(Sack, (Grains, grains));
HR_OBJECT(Sack);
HR_STRUCT(Heap);
HR_OBJECT(Heap, .groups = HR_GROUPS({.name = "stones"}));

static void echo_spot(Echo *self, const Spot *spot) {
    self->base.id = 2 * spot->id;
}

HR_HANDLERS(Echo, (Spot, echo_spot));
HR_OBJECT(Echo, .on = Echo_on);

/// Past the shortcut in the macro.
#define spawn_by_function(ctx, T, ...) hr_spawn_type(ctx, "a", HR_TYPE(T), hr_message(__VA_ARGS__))
#define assert_holds(ctx, object, text) \
    assert_string_equal(printed(ctx, hr_data_of(ctx, object)), text)

static void spawn_each_kind(hr_context *ctx) {
    assert_holds(ctx, spawn_by_function(ctx, Pebble, Spot, 1), "{\"base\": {\"id\": 1}}");
    assert_holds(ctx, spawn_by_function(ctx, Pebble, Pebble, {2}), "{\"base\": {\"id\": 2}}");
    assert_holds(ctx, spawn_by_function(ctx, Boulder, Boulder, {3}, 4),
                 "{\"base\": {\"id\": 3}, \"weight\": 4}");
    assert_holds(ctx, spawn_by_function(ctx, Boulder, Spot, 5),
                 "{\"base\": {\"id\": 5}, \"weight\": 0}");
    assert_holds(ctx, spawn_by_function(ctx, Echo, Spot, 6), "{\"base\": {\"id\": 12}}");

    Grains grains = {0};
    Grains_push(ctx, &grains, 7);
    hr_handle sack = spawn_by_function(ctx, Sack, Sack, grains);
    Grains_push(ctx, &grains, 8);
    assert_holds(ctx, sack, "{\"grains\": [7]}");
}

TEST(an_init_message_is_copied_whole_unless_it_has_a_handler) {
    assert_runs(start_world(), spawn_each_kind);
}

static void spawn_crowd(hr_context *ctx) {
    for (int i = 0; i < 1000; i++) spawn_by_function(ctx, Boulder, Boulder, {i}, i);
    assert_int_equal(ctx->world->mail.pages_used, 0);
}

TEST(copying_an_init_message_takes_no_mail) {
    assert_runs(start_world(), spawn_crowd);
}

static void spawn_in_two_heaps(hr_context *ctx) {
    hr_context heaps[] = {hr_context_for(ctx->world, hr_spawn(ctx, "a", Heap)),
                          hr_context_for(ctx->world, hr_spawn(ctx, "a", Heap))};
    const char *stones = HR_TYPE(Heap)->groups[0].name;
    for (int i = 0; i < 60; i++) {
        hr_context *heap = &heaps[i / 3 % 2];
        hr_handle pebble = hr_spawn(heap, stones, Pebble, Spot, i);
        assert_true(hr_same(hr_parent_of(ctx, pebble), heap->self));
    }
    hr_destroy(ctx, heaps[1].self);
    assert_int_equal(hr_spawn(&heaps[1], stones, Pebble, Spot, 0).index, 0);
}

static void free_some_slots(hr_context *ctx) {
    for (int i = 0; i < 100; i++) hr_destroy(ctx, hr_spawn(ctx, "b", Pebble));
}

TEST(a_spawn_like_the_last_goes_to_its_own_caller_and_never_to_one_that_is_gone) {
    hr_world *world = start_world();
    assert_runs(world, free_some_slots);
    assert_runs(world, spawn_in_two_heaps);
}

HR_STRUCT(Founder, (hr_handle, root));

static void founder_init(Founder *self, hr_context *ctx) {
    self->root = hr_world_root(ctx->world);
}

HR_OBJECT(Founder, .init = founder_init);

TEST(the_root_is_known_during_its_own_init) {
    hr_world *world = hr_world_create(&(hr_world_options){.root = HR_TYPE(Founder)});
    hr_handle root = hr_world_root(world);
    assert_true(hr_same(hr_world_peek(world, root, Founder)->root, root));
    hr_world_free(world);
}

RUN_TESTS(the_root_is_known_during_its_own_init,
          an_init_message_is_copied_whole_unless_it_has_a_handler,
          copying_an_init_message_takes_no_mail,
          a_spawn_like_the_last_goes_to_its_own_caller_and_never_to_one_that_is_gone);
