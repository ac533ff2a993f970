// Finding members while the group changes under the search.
#include "support/world.h"

#include <herald/inspect.h>

HR_STRUCT(Ping);
HR_STRUCT(Id, (int, number));
HR_STRUCT(Odd, (Id, base));
HR_STRUCT(Even, (Id, base));

static void odd_ping(Odd *self, hr_context *ctx, HR_UNUSED const Ping *ping) {
    note("%d/%d", self->base.number, hr_count(ctx, HR_SIBLINGS));
    hr_destroy(ctx, ctx->self);
    note("%d", hr_count(ctx, HR_SIBLINGS));
}

HR_HANDLERS(Odd, (Ping, odd_ping));
HR_OBJECT(Odd, .on = Odd_on);
HR_OBJECT(Even, .ignore_missing = true);

static hr_handle spawn_numbered(hr_context *ctx, int number) {
    return number % 2 ? hr_spawn(ctx, "a", Odd, Id, number) : hr_spawn(ctx, "a", Even, Id, number);
}

static int number_of(const hr_context *ctx, hr_handle object) {
    return hr_base(ctx, object, Id)->number;
}

static void drain_all_but_four(hr_context *ctx) {
    for (int i = 0; i < 1004; i++) spawn_numbered(ctx, i);
    for (int i = 0; i < 1000; i++) {
        hr_handle first = hr_first(ctx, hr_all("a"));
        assert_int_equal(number_of(ctx, first), i);
        hr_destroy(ctx, first);
    }
    hr_send(ctx, hr_all("a"), Ping);
}

static void drain_and_refill(hr_context *ctx) {
    HR_EACH (ctx, it, hr_all("a")) {
        note("%d", number_of(ctx, it.handle));
        hr_destroy(ctx, it.handle);
    }
    assert_int_equal(hr_first(ctx, hr_all("a")).index, 0);
    spawn_numbered(ctx, 8);
    note("%d", number_of(ctx, hr_first(ctx, hr_all("a"))));
}

TEST(a_group_emptied_from_the_front_keeps_its_order_and_counts) {
    hr_world *world = start_world();
    assert_runs(world, drain_all_but_four);
    assert_journal("1001/3 3 1003/2 2");
    assert_runs(world, drain_and_refill);
    assert_journal("1000 1002 8");
}

enum { MEMBERS = 400 };
static hr_handle members[MEMBERS];

static void spawn_members(hr_context *ctx) {
    for (int i = 0; i < MEMBERS; i++) members[i] = spawn_numbered(ctx, i);
    hr_object_add_tag(ctx, members[0], "ill");
}

static int next_ill(const hr_context *ctx, int from) {
    while (from < MEMBERS &&
           !(hr_is_alive(ctx, members[from]) && hr_object_has_tag(ctx, members[from], "ill")))
        from++;
    return from;
}

static hr_handle anyone(hr_context *ctx) {
    return members[hr_random_int(ctx, 0, MEMBERS - 1)];
}

static void spread(hr_context *ctx) {
    int from = 0;
    HR_EACH (ctx, it, hr_tagged("a", "ill")) {
        assert_int_equal(number_of(ctx, it.handle), next_ill(ctx, from));
        from = number_of(ctx, it.handle) + 1;
        for (int i = 0; i < (from % 50 == 1 ? 100 : 2); i++)
            hr_object_add_tag(ctx, anyone(ctx), "ill");
        for (int i = 0; i < 3; i++) hr_object_remove_tag(ctx, anyone(ctx), "ill");
        if (from % 4 == 0) hr_destroy(ctx, anyone(ctx));
    }
    assert_int_equal(next_ill(ctx, from), MEMBERS);
    assert_true(from > 0);
}

TEST(a_tag_that_spreads_during_its_own_loop_is_visited_in_list_order) {
    hr_world *world = start_world();
    assert_runs(world, spawn_members);
    for (int i = 0; i < 40; i++) assert_runs(world, spread);
}

enum { CROWD = 3000 };
static hr_handle crowd[CROWD];
static bool is_marked[CROWD];

static void assert_marked_are_found_in_order(const hr_context *ctx) {
    hr_cursor tagged = hr_cursor_start(ctx, hr_tagged("a", "marked"));
    int count = 0;
    HR_EACH (ctx, it, hr_all("a")) {
        if (!is_marked[number_of(ctx, it.handle)]) continue;
        assert_true(hr_cursor_next(&tagged));
        assert_true(hr_same(tagged.handle, it.handle));
        count++;
    }
    assert_false(hr_cursor_next(&tagged));
    assert_int_equal(hr_count(ctx, hr_tagged("a", "marked")), count);
}

static void shuffle_marks(hr_context *ctx) {
    int share = hr_random_int(ctx, 0, 10);
    for (int i = 0; i < 2 * CROWD; i++) {
        int who = hr_random_int(ctx, 0, CROWD - 1);
        if (i % 3 == 0 || !crowd[who].index) {
            hr_destroy(ctx, crowd[who]);
            crowd[who] = spawn_numbered(ctx, who);
        }
        is_marked[who] = hr_random_int(ctx, 1, 10) <= share;
        (is_marked[who] ? hr_object_add_tag : hr_object_remove_tag)(ctx, crowd[who], "marked");
    }
    assert_marked_are_found_in_order(ctx);
}

TEST(a_tag_keeps_list_order_while_a_large_group_is_replaced_and_compacted) {
    hr_world *world = start_world();
    for (int i = 0; i < 30; i++) assert_runs(world, shuffle_marks);
}

static const char *tag_numbered(int number) {
    static char tag[16];
    snprintf(tag, sizeof tag, "t%d", number);
    return tag;
}

static void pile_tags_on_one(hr_context *ctx) {
    hr_handle other = spawn_numbered(ctx, 0), one = spawn_numbered(ctx, 1);
    for (int i = 0; i < 100; i++) hr_object_add_tag(ctx, other, tag_numbered(i));
    for (int i = 0; i < 200; i++) hr_object_add_tag(ctx, one, tag_numbered(i % 100));
    for (int i = 0; i < 100; i += 3) hr_object_remove_tag(ctx, one, tag_numbered(i));
    hr_object_add_tag(ctx, one, "last");
    for (int i = 0, kept = 0; i < 100; i++) {
        assert_int_equal(hr_object_has_tag(ctx, one, tag_numbered(i)), i % 3 != 0);
        if (i % 3) assert_string_equal(hr_tag_at(ctx, one, kept++), tag_numbered(i));
    }
    assert_string_equal(hr_tag_at(ctx, one, 66), "last");
    assert_null(hr_tag_at(ctx, one, 67));

    hr_destroy(ctx, one);
    assert_true(hr_object_has_tag(ctx, one, "t98"));
    assert_false(hr_object_has_tag(ctx, one, "t99"));
    assert_int_equal(hr_count(ctx, hr_tagged("a", "t98")), 1);
}

TEST(many_tags_of_one_object_stay_in_the_order_added_and_last_to_the_end_of_its_event) {
    assert_runs(start_world(), pile_tags_on_one);
}

static void find_parent(void *found, hr_context *ctx) {
    assert_int_equal(hr_count(ctx, HR_PARENT), 1);
    *(hr_handle *)found = hr_first(ctx, HR_PARENT);
}

static void spawn_one(hr_context *ctx) {
    members[0] = spawn_numbered(ctx, 0);
}

TEST(the_parent_is_a_target_of_one) {
    hr_world *world = start_world();
    assert_runs(world, spawn_one);
    hr_handle found = {0};
    assert_true(hr_world_call(world, members[0], find_parent, &found));
    assert_true(hr_same(found, hr_world_root(world)));
}

RUN_TESTS(a_tag_keeps_list_order_while_a_large_group_is_replaced_and_compacted,
          many_tags_of_one_object_stay_in_the_order_added_and_last_to_the_end_of_its_event,
          a_group_emptied_from_the_front_keeps_its_order_and_counts,
          a_tag_that_spreads_during_its_own_loop_is_visited_in_list_order,
          the_parent_is_a_target_of_one);
