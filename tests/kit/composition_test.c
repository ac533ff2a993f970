// Sub-components, and portable components with their translators.
#include "support/theatre.h"

HR_STRUCT(Fire);
HR_STRUCT(Fired, (int, left));
HR_STRUCT(Gun, (int, shots));

static void gun_fire(Gun *self, hr_context *ctx, HR_UNUSED const Fire *fire) {
    hr_send(ctx, HR_PARENT, Fired, .left = --self->shots);
    if (!self->shots) hr_send(ctx, HR_PARENT, hr_change_scene, .name = hr_name("a"));
}

static void gun_leave(HR_UNUSED Gun *self, HR_UNUSED hr_context *ctx) {
    note("gun:leave");
}

HR_HANDLERS(Gun, (Fire, gun_fire));
HR_OBJECT(Gun, .leave = gun_leave, .on = Gun_on);

HR_STRUCT(Soldier, (int, shots));

static void soldier_init(Soldier *self, hr_context *ctx) {
    hr_spawn(ctx, "gear", Gun, Gun, .shots = self->shots);
}

static void soldier_fire(HR_UNUSED Soldier *self, hr_context *ctx, HR_UNUSED const Fire *fire) {
    note("order");
    hr_send(ctx, hr_all("gear"), Fire);
}

static void soldier_fired(Soldier *self, HR_UNUSED hr_context *ctx, const Fired *fired) {
    note("%d/%d", fired->left, self->shots);
}

static void soldier_leave(HR_UNUSED Soldier *self, HR_UNUSED hr_context *ctx) {
    note("soldier:leave");
}

HR_HANDLERS(Soldier, (Fire, soldier_fire), (Fired, soldier_fired));
HR_OBJECT(Soldier, .init = soldier_init, .leave = soldier_leave, .on = Soldier_on,
          .groups = HR_GROUPS({.name = "gear"}));

CUE(enlist) {
    hr_spawn(ctx, "parts", Soldier, Soldier, .shots = 3);
    hr_spawn(ctx, "parts", Soldier, Soldier, .shots = 9);
}

CUE(fire) {
    hr_send(ctx, hr_all("parts"), Fire);
}

CUE(fire_twice) {
    fire(self, ctx);
    fire(self, ctx);
}

TEST(each_sub_component_answers_its_host_before_the_hosts_next_message) {
    open_theatre(&drama);
    act("a", enlist);
    act("a", fire_twice);
    assert_journal("order 2/3 order 1/3 order 8/9 order 7/9");
}

TEST(a_sub_components_system_message_climbs_and_it_leaves_before_its_host) {
    open_theatre(&drama);
    act("a", enlist);
    act("a", fire_twice);
    journal();
    act("a", fire);
    assert_journal(
        "order 0/3 order 6/9 gun:leave soldier:leave gun:leave soldier:leave a:leave a:init");
}

// Two portable components, which know nothing of their hosts.
HR_STRUCT(Glow, (int, level));
HR_STRUCT(Lamp);

static void lamp_glow(HR_UNUSED Lamp *self, HR_UNUSED hr_context *ctx, const Glow *glow) {
    note("lamp:%d", glow->level);
}

HR_HANDLERS(Lamp, (Glow, lamp_glow));
HR_OBJECT(Lamp, .on = Lamp_on);

HR_STRUCT(Ring, (int, times));
HR_STRUCT(Rang, (int, times));
HR_STRUCT(Bell);

static void bell_ring(HR_UNUSED Bell *self, hr_context *ctx, const Ring *ring) {
    note("bell:%d", ring->times);
    hr_send(ctx, HR_PARENT, Rang, .times = ring->times);
}

HR_HANDLERS(Bell, (Ring, bell_ring));
HR_OBJECT(Bell, .on = Bell_on);

HR_STRUCT(Hour, (int, hour));
HR_STRUCT(Storm);

static Glow glow_for_hour(const Hour *hour) {
    return (Glow){hour->hour * 10};
}
static Ring ring_for_hour(const Hour *hour) {
    return (Ring){hour->hour % 12};
}
static Note note_for_rang(const Rang *rang) {
    return (Note){rang->times};
}
static Glow glow_for_storm(HR_UNUSED const Storm *storm) {
    return (Glow){-1};
}

HR_TRANSLATOR(lamp_in_tower, Lamp, (Hour, Glow, glow_for_hour));
HR_TRANSLATOR(bell_in_tower, Bell, (Hour, Ring, ring_for_hour), (Rang, Note, note_for_rang));
HR_TRANSLATOR(lamp_in_harbour, Lamp, (Storm, Glow, glow_for_storm));

HR_STRUCT(Town);

static void town_init(HR_UNUSED Town *self, hr_context *ctx) {
    hr_spawn(ctx, "tower", Lamp);
    hr_spawn(ctx, "tower", Bell);
    hr_spawn(ctx, "harbour", Lamp);
}

static void town_note(HR_UNUSED Town *self, HR_UNUSED hr_context *ctx, const Note *message) {
    note("town:note%d", message->number);
}

HR_HANDLERS(Town, (Note, town_note));
HR_OBJECT(Town, .init = town_init, .on = Town_on,
          .groups = HR_GROUPS({.name = "tower",
                               .allows = HR_ALLOWS(Hour),
                               .translators = HR_TRANSLATORS(&lamp_in_tower, &bell_in_tower)},
                              {.name = "harbour",
                               .translators = HR_TRANSLATORS(&lamp_in_harbour)}));

typedef struct announcement {
    const char *group;
    hr_message message;
} announcement;

static void send_to_group(void *user, hr_context *ctx) {
    const announcement *what = user;
    hr_forward(ctx, hr_all(what->group), what->message);
}

static const char *announce(const char *group, hr_message message) {
    reset_theatre();
    theatre.world = hr_world_create(&(hr_world_options){.root = HR_TYPE(Town)});
    hr_world_call(theatre.world, hr_world_root(theatre.world), send_to_group,
                  &(announcement){group, message});
    return hr_world_error(theatre.world);
}

TEST(one_group_translates_for_each_portable_type_in_both_directions) {
    assert_no_error(announce("tower", hr_message(Hour, .hour = 15)));
    assert_journal("lamp:150 bell:3 town:note3");
}

TEST(each_group_gives_a_portable_type_its_own_translator) {
    assert_no_error(announce("harbour", hr_message(Storm)));
    assert_journal("lamp:-1");
    assert_contains(announce("harbour", hr_message(Hour)),
                    "Lamp (in Town/harbour) has no handler for Hour");
    assert_contains(announce("tower", hr_message(Storm)),
                    "the group \"tower\" does not allow Storm");
}

RUN_TESTS(each_sub_component_answers_its_host_before_the_hosts_next_message,
          a_sub_components_system_message_climbs_and_it_leaves_before_its_host,
          one_group_translates_for_each_portable_type_in_both_directions,
          each_group_gives_a_portable_type_its_own_translator);
