// Relays, default handlers, and the short cuts for whole groups and for ignored messages.
#include "support/world.h"

HR_STRUCT(Nudge, (int, by));
HR_STRUCT(Shove, (int, by));
HR_STRUCT(Census);
HR_SYSTEM_MESSAGE(Alarm);

static void count_in(hr_context *ctx, HR_UNUSED const Census *census) {
    note("default:%u", (unsigned)ctx->self.index);
}
HR_DEFAULT_HANDLER(Census, count_in);

HR_STRUCT(Mover, (int, at), (hr_handle, asker));

static void mover_nudge(Mover *self, const Nudge *nudge) {
    self->at = self->at * 10 + nudge->by;
}

static void mover_census(Mover *self, hr_context *ctx, HR_UNUSED const Census *census) {
    self->asker = ctx->sender;
    note("own:%u", (unsigned)ctx->self.index);
}

HR_HANDLERS(Mover, (Nudge, mover_nudge), (Census, mover_census));
HR_OBJECT(Mover, .on = Mover_on, .ignore_missing = true);

HR_STRUCT(Rock);
HR_OBJECT(Rock, .ignore_missing = true);

enum { CROWD = 300 };
static hr_handle crowd[CROWD];

static void relay_census(hr_context *ctx) {
    crowd[0] = hr_spawn(ctx, "a", Rock);
    crowd[1] = hr_spawn(ctx, "a", Mover);
    hr_relay(ctx, crowd[0], hr_all("a"), hr_message(Census));
}

TEST(a_default_handler_yields_to_a_types_own_and_a_relay_names_the_sender) {
    hr_world *world = start_world();
    assert_runs(world, relay_census);
    assert_journal("default:2 own:3");
    assert_true(hr_same(hr_world_peek(world, crowd[1], Mover)->asker, crowd[0]));
}

static void spawn_crowd(hr_context *ctx) {
    for (int i = 0; i < CROWD; i++)
        crowd[i] = hr_spawn_type(ctx, "a", i % 3 ? HR_TYPE(Mover) : HR_TYPE(Rock), (hr_message){0});
}

static void nudge_all_twice(hr_context *ctx) {
    spawn_crowd(ctx);
    for (int i = 0; i < CROWD; i += 7) hr_destroy(ctx, crowd[i]);
    hr_send(ctx, hr_all("a"), Nudge, .by = 1);
    hr_send(ctx, hr_all("a"), Shove, .by = 5);
    hr_send(ctx, hr_all("a"), Nudge, .by = 2);
}

TEST(each_living_member_gets_a_groups_messages_once_and_in_order) {
    hr_world *world = start_world();
    assert_runs(world, nudge_all_twice);
    for (int i = 0; i < CROWD; i++)
        if (i % 3 && i % 7) assert_int_equal(hr_world_peek(world, crowd[i], Mover)->at, 12);
}

static Nudge shove_as_nudge(const Shove *shove) {
    return (Nudge){shove->by};
}
HR_TRANSLATOR(mover_in_yard, Mover, (Shove, Nudge, shove_as_nudge));

HR_STRUCT(Yard);
HR_OBJECT(Yard, .groups = HR_GROUPS({.name = "a", .translators = HR_TRANSLATORS(&mover_in_yard)}));

TEST(a_type_that_ignores_the_rest_still_gets_what_is_translated) {
    hr_world *world = start_world_with((hr_world_options){.root = HR_TYPE(Yard)});
    assert_runs(world, nudge_all_twice);
    assert_int_equal(hr_world_peek(world, crowd[1], Mover)->at, 152);
}

static void alarm_among_ignored(hr_context *ctx) {
    spawn_crowd(ctx);
    hr_send(ctx, hr_all("a"), Shove);
    hr_send(ctx, crowd[0], Alarm);
}

TEST(a_system_message_is_never_ignored) {
    assert_runs(start_world(), alarm_among_ignored);
    assert_journal("outside:Alarm");
}

RUN_TESTS(a_default_handler_yields_to_a_types_own_and_a_relay_names_the_sender,
          each_living_member_gets_a_groups_messages_once_and_in_order,
          a_type_that_ignores_the_rest_still_gets_what_is_translated,
          a_system_message_is_never_ignored);
