// Games that are put together wrongly stop with an error that names the mend.
#include "support/program.h"
#include "support/theatre.h"

HR_GAME(trial, .scenes = HR_SCENES(ACTOR("a", .rgb = 0)));
HR_GAME(empty, .title = "No scenes");

static const char *error_of_start(const hr_game *game) {
    reset_theatre();
    start_play(game);
    return hr_world_error(theatre.world);
}

static const char *error_of_controls(const hr_control *controls) {
    trial.controls = controls;
    const char *error = error_of_start(&trial);
    trial.controls = NULL;
    return error;
}

CUE(read_a_control) {
    hr_control_down(ctx, 0, "jump");
}

TEST(a_bad_table_of_controls_is_refused_as_the_game_starts) {
    assert_contains(error_of_controls(HR_CONTROLS({.name = "go", .all = "a", .dead_zone = 1})),
                    "the control \"go\" has a dead zone of 1; keep it below 1");
    assert_contains(error_of_controls(HR_CONTROLS({.name = "go"}, {.name = "go"})),
                    "the game \"trial\" has two controls named \"go\"");
    assert_contains(error_of_controls(HR_CONTROLS({.name = "go"}, {.name = "x", .negative = "go"})),
                    "the axis \"x\" must have both .negative and .positive");
    open_theatre(&trial);
    assert_contains(try_act("a", read_a_control), "give HR_GAME the option .controls");
}

HR_STRUCT(Gossip);

TEST(a_request_that_the_game_cannot_meet_blames_its_sender) {
    const struct {
        hr_message request;
        const char *error;
    } cases[] = {
        {hr_message(hr_save), "sent hr_save, but its game has nothing to save"},
        {hr_message(Gossip), "sent Gossip to its parent, but nothing above a scene handles it"},
        {hr_message(hr_call_global), "hr_call_global has nothing to say"},
    };
    for (size_t i = 0; i < HR_COUNT(cases); i++) {
        open_theatre(&trial);
        const char *error = try_message("a", cases[i].request);
        assert_contains(error, cases[i].error);
        assert_contains(error, "Actor (in hr_stage/scenes): ");
    }
}

TEST(a_game_needs_scenes) {
    assert_contains(error_of_start(&empty), "the game \"empty\" has no scenes");
}

HR_STRUCT(Twins);
HR_STATES(Twins, {.name = "idle"}, {.name = "idle"});
HR_OBJECT(Twins, HR_WITH_STATES(Twins));

HR_STRUCT(Eavesdropper);

static void overhear(HR_UNUSED Eavesdropper *self, HR_UNUSED hr_context *ctx,
                     HR_UNUSED const hr_quit *quit) {}

HR_STATE_HANDLERS(Eavesdropper, listening_on, (hr_quit, overhear));
HR_STATES(Eavesdropper, {.name = "listening", .on = listening_on});
HR_OBJECT(Eavesdropper, HR_WITH_STATES(Eavesdropper));

HR_STRUCT(Hasty);
HR_STRUCT(Haste, (bool, binds));

static void hurry(HR_UNUSED Hasty *self, hr_context *ctx, const Haste *haste) {
    if (haste->binds) hr_state_bind(ctx, HR_ON_KEY(HR_KEY_A), Gossip);
    hr_state_after(ctx, 1, Gossip);
}

HR_STATE_HANDLERS(Hasty, hasty_on, (Haste, hurry));
HR_STATES(Hasty, {.name = HR_EVERY_STATE, .on = hasty_on}, {.name = "idle"});
HR_OBJECT(Hasty, HR_WITH_STATES(Hasty));

#define error_of_root(T, ...) \
    hr_world_error(start_world_with((hr_world_options){.root = HR_TYPE(T), .init = __VA_ARGS__}))

static void change_state(hr_context *ctx) {
    hr_state_change(ctx, "idle");
}

TEST(a_bad_table_of_states_is_refused_at_the_spawn) {
    assert_contains(error_of_root(Twins, {0}), "it has two states named \"idle\"");
    assert_contains(error_of_root(Eavesdropper, {0}),
                    "the state \"listening\" handles hr_quit, but system messages do not reach");
    assert_fails(change_state, "called hr_state_change, but has no states");
}

TEST(an_init_message_comes_before_the_first_state) {
    assert_contains(error_of_root(Hasty, hr_message(Gossip)),
                    "its init message Gossip needs a handler in the row HR_EVERY_STATE");
    assert_contains(error_of_root(Hasty, hr_message(Haste, .binds = true)),
                    "it is in no state yet to own the binding at");
    assert_contains(error_of_root(Hasty, hr_message(Haste)),
                    "it is in no state yet to own a timer");
}

RUN_TESTS(a_bad_table_of_controls_is_refused_as_the_game_starts,
          a_request_that_the_game_cannot_meet_blames_its_sender, a_game_needs_scenes,
          a_bad_table_of_states_is_refused_at_the_spawn,
          an_init_message_comes_before_the_first_state);
