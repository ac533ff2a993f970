#include "support/program.h"
#include "support/world.h"

HR_STRUCT(Hit, (int, points));
HR_STRUCT(Burn, (int, points));
HR_STRUCT(Love);
HR_STRUCT(Knock, (hr_action, reply));
HR_STRUCT(Cast, (hr_action, spell), (hr_handle, at));

HR_STRUCT(Health, (hr_name, name), (int, lost), (hr_handle, attacker));

static void health_hit(Health *health, hr_context *ctx, const Hit *hit) {
    health->attacker = ctx->sender;
    note("%s:hit%d", health->name.text, hit->points);
}

static void health_burn(Health *health, const Burn *burn) {
    health->lost += burn->points;
    note("%s:burn%d", health->name.text, burn->points);
}

#define DamageEvents (Hit, health_hit), (Burn, health_burn)

HR_STRUCT(Creature, (Health, base));

static void creature_love(Creature *self, HR_UNUSED hr_context *ctx, HR_UNUSED const Love *love) {
    note("%s:love", self->base.name.text);
}

static void creature_cast(HR_UNUSED Creature *self, hr_context *ctx, const Cast *cast) {
    hr_perform(ctx, cast->spell, cast->at);
}

HR_HANDLERS(Creature, HR_INCLUDE(base, DamageEvents), (Love, creature_love), (Cast, creature_cast));
HR_OBJECT(Creature, .on = Creature_on);

HR_STRUCT(Door, (double, width), (Health, wood));

static void door_init(Door *self, HR_UNUSED hr_context *ctx) {
    self->wood.name = hr_name("door");
}

static void door_knock(HR_UNUSED Door *self, hr_context *ctx, const Knock *knock) {
    hr_reply(ctx, knock->reply);
}

HR_HANDLERS(Door, (Knock, door_knock), HR_INCLUDE(wood, DamageEvents));
HR_OBJECT(Door, .init = door_init, .on = Door_on, .ignore_missing = true);

HR_STRUCT(Keeper, (hr_action, kept));
HR_OBJECT(Keeper);

static hr_handle neil, door;

static void populate(hr_context *ctx) {
    neil = hr_spawn(ctx, "a", Creature, Health, .name = hr_name("neil"));
    door = hr_spawn(ctx, "a", Door);
}

static hr_world *start_room(void (*then)(hr_context *ctx)) {
    hr_world *world = start_world_with((hr_world_options){.tick_rate = 10});
    assert_runs(world, populate);
    assert_runs(world, then);
    return world;
}

static void pass_ticks(hr_world *world, int count) {
    while (count-- > 0) assert_true(hr_world_tick(world));
}

static hr_action explosion(hr_context *ctx) {
    hr_action action = {0};
    hr_send(ctx, &action, Hit, .points = 2);
    hr_send(ctx, &action, Burn, .points = 10);
    return action;
}

/// Burns now, and after each of two waits of two ticks.
static hr_action fire(hr_context *ctx) {
    hr_action action = {0};
    for (int points = 1; points <= 3; points++) {
        hr_send(ctx, &action, Burn, .points = points);
        hr_action_wait(ctx, &action, 0.2);
    }
    return action;
}

static void only_record(hr_context *ctx) {
    hr_action action = explosion(ctx);
    assert_int_equal(hr_action_count(ctx, action), 2);
    assert_int_equal(hr_message_as(hr_action_step(ctx, action, 1), Burn)->points, 10);
    assert_int_equal(hr_count(ctx, &action), 0);
}

TEST(an_action_stores_what_it_is_sent_and_delivers_nothing) {
    start_room(only_record);
    assert_journal("");
}

static void on_group(hr_context *ctx) {
    hr_perform(ctx, explosion(ctx), hr_all("a"));
}

static void on_tag_and_twice_on_one(hr_context *ctx) {
    hr_action action = explosion(ctx);
    hr_object_add_tag(ctx, door, "wooden");
    hr_perform(ctx, action, hr_tagged("a", "wooden"));
    hr_perform(ctx, action, neil);
    hr_perform(ctx, action, neil);
}

TEST(an_action_is_performed_on_a_group_a_tag_or_an_object_any_number_of_times) {
    hr_world *world = start_room(on_group);
    assert_journal("neil:hit2 neil:burn10 door:hit2 door:burn10");
    assert_runs(world, on_tag_and_twice_on_one);
    assert_journal("neil:hit2 neil:burn10 neil:hit2 neil:burn10 door:hit2 door:burn10");
}

TEST(shared_handlers_work_on_each_types_own_field) {
    hr_world *world = start_room(on_group);
    assert_int_equal(hr_world_peek(world, neil, Creature)->base.lost, 10);
    assert_int_equal(hr_world_peek(world, door, Door)->wood.lost, 10);
    assert_true(hr_world_peek(world, door, Door)->width == 0);
}

static void apologize(hr_context *ctx) {
    hr_action apology = {0};
    hr_send(ctx, &apology, Love);
    hr_perform(ctx, apology, hr_all("a"));
}

static void knock_on_neil(hr_context *ctx) {
    hr_action action = {0};
    hr_send(ctx, &action, Knock);
    hr_perform(ctx, action, neil);
}

TEST(each_receiver_ignores_or_refuses_what_it_cannot_handle) {
    hr_world *world = start_room(apologize);
    assert_journal("neil:love");
    const char *error = as_root(world, knock_on_neil);
    assert_contains(error, "has no handler for Knock");
    assert_contains(error, "action_test.c:");
}

static void burn_all(hr_context *ctx) {
    hr_perform(ctx, fire(ctx), hr_all("a"));
}

static void destroy_neil_and_pause_door(hr_context *ctx) {
    hr_destroy(ctx, neil);
    hr_object_set_paused(ctx, door, true);
}

static void resume_door(hr_context *ctx) {
    hr_object_set_paused(ctx, door, false);
}

TEST(what_follows_a_wait_comes_later_pauses_with_its_receiver_and_ends_with_it) {
    hr_world *world = start_room(burn_all);
    assert_journal("neil:burn1 door:burn1");
    pass_ticks(world, 1);
    assert_journal("");
    pass_ticks(world, 1);
    assert_journal("neil:burn2 door:burn2");
    assert_runs(world, destroy_neil_and_pause_door);
    pass_ticks(world, 5);
    assert_journal("");
    assert_runs(world, resume_door);
    pass_ticks(world, 9);
    assert_journal("door:burn3");
}

static void neil_casts_late(hr_context *ctx) {
    hr_send(ctx, neil, Cast, .spell = hr_action_delayed(ctx, explosion(ctx), 0.3), .at = door);
}

static void destroy_neil(hr_context *ctx) {
    hr_destroy(ctx, neil);
}

TEST(a_delayed_action_outlives_its_performer_who_is_still_its_sender) {
    hr_world *world = start_room(neil_casts_late);
    assert_runs(world, destroy_neil);
    pass_ticks(world, 2);
    assert_journal("");
    pass_ticks(world, 1);
    assert_journal("door:hit2 door:burn10");
    assert_true(hr_same(hr_world_peek(world, door, Door)->wood.attacker, neil));
}

static void join_then_hit(hr_context *ctx) {
    hr_action action = {0};
    hr_action_join(ctx, &action, fire(ctx));
    hr_send(ctx, &action, Hit, .points = 9);
    hr_perform(ctx, action, door);
}

static void nest_then_hit(hr_context *ctx) {
    hr_action action = {0}, inner = fire(ctx);
    hr_action_nest(ctx, &action, inner);
    hr_send(ctx, &inner, Hit, .points = 1000);
    hr_send(ctx, &action, Hit, .points = 9);
    hr_perform(ctx, action, door);
}

static void double_itself(hr_context *ctx) {
    hr_action action = explosion(ctx);
    hr_perform(ctx, action, &action);
    hr_perform(ctx, action, door);
}

TEST(a_joined_action_runs_in_turn_and_a_nested_one_alongside) {
    pass_ticks(start_room(join_then_hit), 9);
    assert_journal("door:burn1 door:burn2 door:burn3 door:hit9");
    pass_ticks(start_room(nest_then_hit), 9);
    assert_journal("door:burn1 door:hit9 door:burn2 door:burn3");
    start_room(double_itself);
    assert_journal("door:hit2 door:burn10 door:hit2 door:burn10");
}

static void neil_knocks_late(hr_context *ctx) {
    hr_action thanks = {0}, visit = {0};
    hr_send(ctx, &thanks, Love);
    hr_action_wait(ctx, &visit, 0.1);
    hr_send(ctx, &visit, Knock, .reply = thanks);
    hr_send(ctx, neil, Cast, .spell = visit, .at = door);
}

TEST(a_reply_goes_to_the_performer) {
    pass_ticks(start_room(neil_knocks_late), 1);
    assert_journal("neil:love");
}

static hr_handle keeper;

static void keep_and_burn(hr_context *ctx) {
    keeper = hr_spawn(ctx, "b", Keeper, Keeper, .kept = explosion(ctx));
    hr_perform(ctx, fire(ctx), door);
}

static void make_garbage(hr_context *ctx) {
    for (int i = 0; i < 5000; i++) explosion(ctx);
}

static void perform_kept(hr_context *ctx) {
    hr_perform(ctx, hr_world_peek(ctx->world, keeper, Keeper)->kept, neil);
}

TEST(kept_and_waiting_actions_survive_collection_and_come_back_with_a_snapshot) {
    hr_world *world = start_room(keep_and_burn);
    assert_runs(world, make_garbage);
    hr_snapshot *before = hr_snapshot_take(world, NULL);
    journal();
    for (int pass = 0; pass < 2; pass++) {
        pass_ticks(world, 9);
        assert_runs(world, perform_kept);
        assert_journal("door:burn2 door:burn3 neil:hit2 neil:burn10");
        assert_true(hr_snapshot_restore(world, before));
    }
    hr_snapshot_free(before);
}

static void wait_backwards(hr_context *ctx) {
    hr_action_wait(ctx, &(hr_action){0}, -1);
}

TEST(a_wait_out_of_range_fails_where_it_is_recorded) {
    assert_fails(wait_backwards, "cannot wait -1 seconds");
}

HR_STRUCT(Strict);
HR_OBJECT(Strict,
          .groups = HR_GROUPS({.name = "a", .allows = HR_ALLOWS(Burn)}, {.name = "unused"}));

TEST(a_group_that_lists_its_messages_still_takes_waits) {
    hr_world *world =
        start_world_with((hr_world_options){.root = HR_TYPE(Strict), .tick_rate = 10});
    assert_runs(world, populate);
    assert_runs(world, burn_all);
    pass_ticks(world, 2);
    assert_journal("neil:burn1 door:burn1 neil:burn2 door:burn2");
    assert_contains(as_root(world, on_group), "does not allow Hit");
}

HR_STRUCT(Shield, (hr_proxy, base));

static void shield_burn(Shield *self, hr_context *ctx, const Burn *burn) {
    hr_proxy_pass(ctx, &self->base, Burn, .points = burn->points / 2);
}

static void shield_love(HR_UNUSED Shield *self, HR_UNUSED const Love *love) {}

HR_HANDLERS(Shield, (Burn, shield_burn), (Love, shield_love));
HR_PROXY(Shield, .on = Shield_on);

HR_STRUCT(FireLog);

static void log_burn(HR_UNUSED FireLog *self, HR_UNUSED hr_context *ctx, const Burn *burn) {
    note("log:burn%d", burn->points);
}

HR_HANDLERS(FireLog, (Burn, log_burn));
HR_OBJECT(FireLog, .on = FireLog_on, .ignore_missing = true);

static void through_shield(hr_context *ctx) {
    hr_handle shield = hr_spawn_proxy(ctx, "b", Shield, neil);
    hr_send(ctx, shield, Love);
    hr_perform(ctx, hr_action_delayed(ctx, explosion(ctx), 0.1), shield);
}

TEST(a_proxy_changes_and_blocks_even_after_a_wait_and_keeps_the_sender) {
    hr_world *world = start_room(through_shield);
    pass_ticks(world, 1);
    assert_journal("neil:hit2 neil:burn5");
    assert_true(hr_same(hr_world_peek(world, neil, Creature)->base.attacker, hr_world_root(world)));
}

static void through_logging_proxy_in_its_own_target(hr_context *ctx) {
    hr_handle log = hr_spawn(ctx, "b", FireLog);
    hr_perform(ctx, explosion(ctx), hr_spawn_logging_proxy(ctx, "a", hr_proxy, hr_all("a"), log));
}

TEST(a_logger_gets_the_messages_that_it_wants_from_a_proxy_before_a_group) {
    start_room(through_logging_proxy_in_its_own_target);
    assert_journal("neil:hit2 neil:burn10 door:hit2 door:burn10 log:burn10");
}

static void door_as_proxy(hr_context *ctx) {
    hr_spawn_proxy(ctx, "a", Door, HR_PARENT);
}

TEST(a_type_that_is_no_proxy_is_refused) {
    assert_fails(door_as_proxy, "Door is no proxy");
}

TEST(the_example_prints_the_seven_lines_of_the_essay) {
    enter_scratch_folder();
    outcome result = assert_succeeds(run_program(BIN_DIR "/explosion"));
    assert_string_equal(result.out, "Start...\n"
                                    "Neil is hit for 2 points!\n"
                                    "Neil is burned for 10 points!\n"
                                    "Door sustains 2 points of damage.\n"
                                    "Door is burned for 15 points, and catches fire!\n"
                                    "Neil feels the love.\n"
                                    "Done\n");
    assert_string_equal(result.err, "");
    outcome as_game =
        assert_succeeds(run_program(BIN_DIR "/explosion", "--headless", "--ticks", "5"));
    assert_contains(as_game.out, format_text("%stick=5 scene=room", result.out));
}

static void hit_late(hr_context *ctx) {
    hr_action action = {0};
    hr_action_wait(ctx, &action, 0.1);
    hr_action_nest(ctx, &action, hr_action_delayed(ctx, explosion(ctx), 0.1));
    hr_perform(ctx, action, door);
}

TEST(a_groups_list_covers_what_follows_a_wait) {
    hr_world *world = start_world_with((hr_world_options){.root = HR_TYPE(Strict)});
    assert_runs(world, populate);
    assert_contains(as_root(world, hit_late), "does not allow Hit");
}

static Burn hit_as_burn(const Hit *hit) {
    return (Burn){hit->points + 100};
}

HR_TRANSLATOR(creature_in_furnace, Creature, (Hit, Burn, hit_as_burn));
HR_STRUCT(Furnace);
HR_OBJECT(Furnace, .groups = HR_GROUPS({.name = "a",
                                        .allows = HR_ALLOWS(Burn, Cast),
                                        .translators = HR_TRANSLATORS(&creature_in_furnace)}));

static void neil_casts_twice(hr_context *ctx) {
    hr_action spell = explosion(ctx);
    hr_action_wait(ctx, &spell, 0.1);
    hr_action_nest(ctx, &spell, hr_action_delayed(ctx, explosion(ctx), 0.1));
    hr_send(ctx, neil, Cast, .spell = spell, .at = door);
}

TEST(a_translator_covers_what_follows_a_wait) {
    hr_world *world =
        start_world_with((hr_world_options){.root = HR_TYPE(Furnace), .tick_rate = 10});
    assert_runs(world, populate);
    assert_runs(world, neil_casts_twice);
    assert_journal("door:burn102 door:burn10");
    assert_runs(world, destroy_neil);
    pass_ticks(world, 2);
    assert_journal("door:burn102 door:burn10");
}

RUN_TESTS(an_action_stores_what_it_is_sent_and_delivers_nothing,
          an_action_is_performed_on_a_group_a_tag_or_an_object_any_number_of_times,
          shared_handlers_work_on_each_types_own_field,
          each_receiver_ignores_or_refuses_what_it_cannot_handle,
          what_follows_a_wait_comes_later_pauses_with_its_receiver_and_ends_with_it,
          a_delayed_action_outlives_its_performer_who_is_still_its_sender,
          a_joined_action_runs_in_turn_and_a_nested_one_alongside, a_reply_goes_to_the_performer,
          kept_and_waiting_actions_survive_collection_and_come_back_with_a_snapshot,
          a_wait_out_of_range_fails_where_it_is_recorded,
          a_group_that_lists_its_messages_still_takes_waits,
          a_proxy_changes_and_blocks_even_after_a_wait_and_keeps_the_sender,
          a_logger_gets_the_messages_that_it_wants_from_a_proxy_before_a_group,
          a_type_that_is_no_proxy_is_refused, the_example_prints_the_seven_lines_of_the_essay,
          a_groups_list_covers_what_follows_a_wait, a_translator_covers_what_follows_a_wait);
