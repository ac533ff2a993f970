// Finding members while the group changes under the search.
#include "support/world.h"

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

RUN_TESTS(a_group_emptied_from_the_front_keeps_its_order_and_counts,
          a_tag_that_spreads_during_its_own_loop_is_visited_in_list_order);
