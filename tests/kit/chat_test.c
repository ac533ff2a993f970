#include "support/program.h"
#include "support/world.h"

HR_STRUCT(Talker, (hr_name, name));

static void talker_joined(Talker *self, hr_context *ctx, const hr_chat_joined *reply) {
    if (reply->ok) self->name = reply->name;
    if (!reply->ok) note("%s", hr_string_text(ctx, reply->problem));
}

static void talker_heard(Talker *self, hr_context *ctx, const hr_chat_heard *heard) {
    note("%s<%s>", self->name.text, hr_string_text(ctx, heard->line));
}

HR_HANDLERS(Talker, (hr_chat_joined, talker_joined), (hr_chat_heard, talker_heard));
HR_OBJECT(Talker, .on = Talker_on);

HR_STRUCT(Clerk, (int, count), (hr_chat_verdict, verdict), (hr_name, from), (hr_name, to),
          (hr_name, text));

static void clerk_logged(Clerk *self, hr_context *ctx, const hr_chat_logged *line) {
    *self = (Clerk){self->count + 1, line->verdict, line->from, line->to, {""}};
    snprintf(self->text.text, sizeof self->text, "%s", hr_string_text(ctx, line->text));
}

HR_HANDLERS(Clerk, (hr_chat_logged, clerk_logged));
HR_OBJECT(Clerk, .on = Clerk_on);

static hr_world *world;
static hr_handle chat, clerk, ann, bob, cat, newest;
static int deliveries;

static void count_delivery(HR_UNUSED void *user, HR_UNUSED const hr_context *ctx,
                           HR_UNUSED const hr_delivery *delivery) {
    deliveries++;
}

static void spawn_chat(hr_context *ctx) {
    clerk = hr_spawn(ctx, "a", Clerk);
    hr_string masked = hr_string_format(ctx, "\xEF\xBB\xBFheck, Darn\r\n\r\n");
    chat = hr_spawn(ctx, "a", hr_chat, hr_chat_rules, .masked = masked,
                    .blocked = hr_string_format(ctx, "spam"), .logger = clerk);
}

static void spawn_talker(hr_context *ctx) {
    newest = hr_spawn(ctx, "b", Talker);
}

static void run_as(hr_handle who, void (*function)(void *user, hr_context *ctx), const void *user) {
    if (!hr_world_call(world, who, function, (void *)user)) fail_msg("%s", hr_world_error(world));
}

static void forward(void *message, hr_context *ctx) {
    hr_forward(ctx, chat, *(hr_message *)message);
}

#define tell_chat(who, ...) run_as(who, forward, &(hr_message){HR_PP_MESSAGE(__VA_ARGS__)})

static void ask_to_join(void *name, hr_context *ctx) {
    hr_send(ctx, chat, hr_chat_join, hr_string_format(ctx, "%s", (char *)name), hr_name("hall"));
}

static hr_handle join(const char *name) {
    assert_runs(world, spawn_talker);
    run_as(newest, ask_to_join, name);
    return newest;
}

static void send_line(void *line, hr_context *ctx) {
    hr_send(ctx, chat, hr_chat_input, hr_string_format(ctx, "%s", (char *)line));
}

/// Returns what everyone heard.
static const char *type(hr_handle who, const char *line) {
    run_as(who, send_line, line);
    return journal();
}

static void wait_ticks(int count) {
    while (count--) assert_true(hr_world_tick(world));
}

static const Clerk *logged(void) {
    return hr_world_peek(world, clerk, Clerk);
}

/// Ann and Bob are in the hall, and Cat in the yard.
static void start_chat(void) {
    world = start_world_with((hr_world_options){.trace = count_delivery});
    assert_runs(world, spawn_chat);
    ann = join("Ann");
    bob = join("Bob");
    cat = join("Cat");
    tell_chat(cat, hr_chat_move, hr_name("yard"));
}

TEST(saying_reaches_the_room_and_shouting_everyone) {
    start_chat();
    assert_string_equal(type(ann, "hello"), "Ann<You say: hello> Bob<Ann says: hello>");
    assert_string_equal(type(cat, " /SHOUT  help! "),
                        "Ann<Cat shouts: help!> Bob<Cat shouts: help!> Cat<You shout: help!>");
    tell_chat(bob, hr_chat_move, hr_name("yard"));
    assert_string_equal(type(bob, "/say /hi"), "Bob<You say: /hi> Cat<Bob says: /hi>");
}

TEST(a_whisper_reaches_one_member) {
    start_chat();
    assert_string_equal(type(ann, "/whisper cat psst"),
                        "Ann<You whisper to Cat: psst> Cat<Ann whispers: psst>");
    assert_string_equal(type(ann, "/whisper Dan psst"), "Ann<Nobody is called Dan.>");
    assert_int_equal(logged()->verdict, HR_CHAT_NO_RECEIVER);
    assert_string_equal(type(ann, "/whisper Bob"), "Ann<What do you want to say?>");
    assert_contains(type(ann, "/wisper Bob hi"), "did you mean \"whisper\"?");
}

static void whisper_to_bob(HR_UNUSED void *user, hr_context *ctx) {
    hr_send(ctx, chat, hr_chat_speak, HR_CHAT_WHISPER, hr_name("Bob"), hr_string_format(ctx, "/x"));
}

TEST(speech_can_skip_the_parser) {
    start_chat();
    run_as(cat, whisper_to_bob, NULL);
    assert_journal("Bob<Cat whispers: /x> Cat<You whisper to Bob: /x>");
}

TEST(parties_and_guilds_are_apart_and_by_invitation) {
    start_chat();
    assert_string_equal(type(ann, "/party hi"), "Ann<You are not in a party.>");
    assert_string_equal(type(ann, "/join party Owls"), "Ann<Ann founds the party Owls.>");
    assert_string_equal(type(bob, "/join guild Owls"), "Bob<Bob founds the guild Owls.>");
    assert_contains(type(cat, "/join party owls"), "must invite you");
    assert_contains(type(ann, "/invite party Cat"), "Cat<Ann invites you to join party Owls.>");
    assert_contains(type(cat, "/join guild owls"), "must invite you");
    assert_contains(type(cat, "/join party owls"), "Ann<Cat joins the party Owls.>");
    assert_string_equal(type(cat, "/party hi"),
                        "Ann<[party] Cat says: hi> Cat<[party] You say: hi>");
    assert_string_equal(type(bob, "/guild hi"), "Bob<[guild] You say: hi>");
    assert_contains(type(cat, "/leave party"), "Ann<Cat leaves the party Owls.>");
    assert_string_equal(type(ann, "/party bye"), "Ann<[party] You say: bye>");
    assert_contains(type(cat, "/join party owls"), "must invite you");
}

TEST(an_ignored_member_is_not_heard_and_not_told) {
    start_chat();
    type(bob, "/ignore ANN");
    assert_string_equal(type(ann, "hi"), "Ann<You say: hi>");
    assert_string_equal(type(ann, "/whisper Bob hi"), "Ann<You whisper to Bob: hi>");
    type(ann, "/join party Owls");
    assert_string_equal(type(ann, "/invite party Bob"), "Ann<You invite Bob.>");
    type(bob, "/unignore ann");
    assert_contains(type(ann, "hi"), "Bob<Ann says: hi>");
    for (int i = 0; i < HR_MAX_IGNORED; i++)
        assert_contains(type(bob, format_text("/ignore n%d", i)), "You ignore");
    assert_contains(type(bob, "/ignore Ann"), "at most 64");
}

TEST(the_filter_masks_or_blocks_whole_words_and_the_log_has_them) {
    start_chat();
    assert_contains(type(ann, "“HECK”, check darn!"), "Bob<Ann says: “****”, check ****!>");
    assert_int_equal(logged()->verdict, HR_CHAT_MASKED);
    assert_null(strstr(type(ann, "buy Spam"), "Bob"));
    assert_int_equal(logged()->verdict, HR_CHAT_BLOCKED);
    assert_string_equal(logged()->text.text, "buy Spam");
    assert_string_equal(logged()->from.text, "Ann");
    assert_string_equal(logged()->to.text, "hall");
    assert_int_equal(logged()->count, 2);
}

TEST(a_member_gets_a_burst_and_then_the_rate) {
    start_chat();
    for (int i = 0; i < 5; i++) assert_contains(type(ann, "hi"), "Bob<");
    assert_string_equal(type(ann, "hi"), "Ann<You are talking too fast.>");
    assert_int_equal(logged()->verdict, HR_CHAT_TOO_FAST);
    assert_contains(type(bob, "hi"), "Ann<Bob");
    wait_ticks(59);
    assert_contains(type(ann, "hi"), "too fast");
    wait_ticks(1);
    assert_contains(type(ann, "hi"), "Bob<");
    assert_contains(type(ann, "hi"), "too fast");
}

TEST(a_muted_member_is_blocked_for_that_long) {
    start_chat();
    tell_chat(clerk, hr_chat_mute, hr_name("ann"), .seconds = 1);
    wait_ticks(59);
    assert_string_equal(type(ann, "hi"), "Ann<You are muted.>");
    wait_ticks(2);
    assert_contains(type(ann, "hi"), "Bob<");
}

TEST(a_language_is_garbled_for_those_who_do_not_know_it) {
    start_chat();
    assert_string_equal(type(ann, "/speak elvish"), "Ann<You do not know elvish.>");
    tell_chat(ann, hr_chat_learn, hr_name("Elvish"));
    tell_chat(cat, hr_chat_learn, hr_name("elvish"));
    type(ann, "/speak elvish");
    const char *heard = type(ann, "/shout Flee, flee now!");
    assert_contains(heard, "Cat<Ann shouts in elvish: Flee, flee now!>");
    char first[5], second[5], third[4];
    assert_int_equal(sscanf(strstr(heard, "Bob<"),
                            "Bob<Ann shouts in elvish: %4[A-Za-z], %4[a-z] %3[a-z]!>", first,
                            second, third),
                     3);
    assert_int_equal(first[0] - 'A', second[0] - 'a');
    assert_string_equal(first + 1, second + 1);
    assert_string_not_equal(second, "flee");
    assert_string_not_equal(third, "now");
    type(ann, "/speak common");
    assert_contains(type(ann, "flee"), "Bob<Ann says: flee>");
}

TEST(no_control_reaches_a_member_or_the_log) {
    start_chat();
    char line[] = "a\x1b[2Jb\r\nc\xC2\x9B"
                  "d\xFF\xFB"
                  "e___fé\a";
    memcpy(strchr(line, '_'), (unsigned char[]){0xE2, 0x80, 0xAE}, 3);
    assert_contains(type(ann, line), "Bob<Ann says: a[2Jb cd?\?efé>");
    assert_string_equal(logged()->text.text, "a[2Jb cd?\?efé");
}

TEST(a_line_past_the_limit_is_refused) {
    start_chat();
    char line[HR_MAX_CHAT_LINE + 2] = "";
    memset(line, 'a', HR_MAX_CHAT_LINE);
    assert_contains(type(ann, line), "Bob<");
    line[HR_MAX_CHAT_LINE] = 'a';
    assert_string_equal(type(ann, line), "Ann<That is too long: a line has at most 1024 bytes.>");
}

static void destroy_bob(hr_context *ctx) {
    hr_destroy(ctx, bob);
}

TEST(a_name_is_plain_and_free_again_once_its_member_has_gone) {
    start_chat();
    const char *const bad[] = {"", "two words", "B\x1b", "Аnn",
                               "abcdefghijklmnopqrstuvwxyz0123456"};
    for (size_t i = 0; i < HR_COUNT(bad); i++) {
        join(bad[i]);
        assert_contains(journal(), "A name is one word");
    }
    join("BOB");
    assert_journal("That name is taken.");
    assert_runs(world, destroy_bob);
    tell_chat(cat, hr_chat_leave);
    join("BOB");
    join("cat");
    assert_string_equal(type(ann, "hi"), "Ann<You say: hi> BOB<Ann says: hi> cat<Ann says: hi>");
}

TEST(speaking_without_joining_names_the_mend) {
    start_chat();
    assert_false(hr_world_call(world, clerk, send_line, "hi"));
    assert_contains(hr_world_error(world), "send hr_chat_join first");
}

TEST(a_line_is_sent_only_to_its_receivers) {
    start_chat();
    for (int i = 0; i < 2000; i++) {
        hr_handle other = join(format_text("n%d", i));
        tell_chat(other, hr_chat_move, hr_name("attic"));
    }
    deliveries = 0;
    type(ann, "hi");
    // To the chat, the clerk, Ann and Bob.
    assert_int_equal(deliveries, 4);
}

TEST(a_circle_command_that_cannot_work_says_why) {
    start_chat();
    assert_string_equal(type(ann, "/invite party Bob"), "Ann<You are not in a party.>");
    assert_string_equal(type(ann, "/join Owls"), "Ann<Put \"party\" or \"guild\" after \"join\".>");
    type(ann, "/join party Owls");
    assert_string_equal(type(ann, "/invite party Dan"), "Ann<Nobody is called Dan.>");
    assert_string_equal(type(ann, "/join party Larks"), "Ann<Leave the party Owls first.>");
}

RUN_TESTS(saying_reaches_the_room_and_shouting_everyone, a_whisper_reaches_one_member,
          speech_can_skip_the_parser, parties_and_guilds_are_apart_and_by_invitation,
          an_ignored_member_is_not_heard_and_not_told,
          the_filter_masks_or_blocks_whole_words_and_the_log_has_them,
          a_member_gets_a_burst_and_then_the_rate, a_muted_member_is_blocked_for_that_long,
          a_language_is_garbled_for_those_who_do_not_know_it,
          no_control_reaches_a_member_or_the_log, a_line_past_the_limit_is_refused,
          a_name_is_plain_and_free_again_once_its_member_has_gone,
          speaking_without_joining_names_the_mend, a_line_is_sent_only_to_its_receivers,
          a_circle_command_that_cannot_work_says_why);
