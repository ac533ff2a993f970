#include "support/cockpit.h"

HR_STRUCT(Cockpit, (int, ticks));
HR_STRUCT(CockpitPress, (hr_name, control));
HR_STRUCT(CockpitBlind);

static void show(const char *line) {
    puts(line);
    fflush(stdout);
}

static void announce(HR_UNUSED Cockpit *self, hr_context *ctx, const CockpitPress *pressed) {
    show(hr_format(ctx, "%s by %d", pressed->control.text, hr_state_event(ctx)->player));
}

static bool use_function_key(HR_UNUSED Cockpit *self, hr_context *ctx, const hr_event *event) {
    if (event->key == HR_KEY_F2) hr_controls_reset(ctx);
    if (event->key == HR_KEY_F3) hr_redraw(ctx);
    return false;
}

static bool rebind(HR_UNUSED Cockpit *self, hr_context *ctx, const hr_event *event) {
    hr_source source = hr_source_pressed_by(ctx, event);
    if (!source) return false;
    hr_control_rebind(ctx, 0, "fire", source);
    hr_state_change(ctx, "playing");
    return true;
}

static void count_tick(Cockpit *self, HR_UNUSED hr_context *ctx) {
    if (++self->ticks == 60) show("a second has passed");
}

static void show_label(HR_UNUSED const Cockpit *self, const hr_context *ctx) {
    show(hr_format(ctx, "drawn: up is %s, semicolon is %s", hr_control_label(ctx, 0, "up").text,
                   hr_key_label(ctx, HR_KEY_SEMICOLON).text));
}

HR_STATE_HANDLERS(Cockpit, playing_on, (CockpitPress, announce));
HR_STATES(Cockpit,
          {.name = "playing",
           .tick = count_tick,
           .view = show_label,
           .on = playing_on,
           .key_down = use_function_key,
           .bindings = HR_BINDINGS(HR_BIND(HR_ON_CONTROL("fire"), CockpitPress, {"fire"}),
                                   HR_BIND(HR_ON_CONTROL("up"), CockpitPress, {"up"}),
                                   HR_BIND(HR_ON_KEY(HR_KEY_F1), HR_GO_TO("rebinding")),
                                   HR_BIND(HR_ON_KEY(HR_KEY_F4), hr_push_scene,
                                           .name = {"curtain"}),
                                   HR_BIND(HR_ON_KEY_WITH(HR_KEY_Q, HR_WITH_CTRL), hr_quit))},
          {.name = "rebinding", .input = rebind});
HR_OBJECT(Cockpit, HR_WITH_STATES(Cockpit));

HR_STATES(CockpitBlind, {.name = "down",
                         .bindings = HR_BINDINGS(HR_BIND(HR_ON_KEY(HR_KEY_ESCAPE), hr_pop_scene))});
HR_OBJECT(CockpitBlind, HR_WITH_STATES(CockpitBlind));

HR_GAME(cockpit, .width = 160, .height = 120, .redraw_on_demand = true,
        .scenes = HR_SCENES(HR_SCENE("cockpit", Cockpit), HR_SCENE("curtain", CockpitBlind)),
        .controls =
            HR_CONTROLS({.name = "fire", .keys = {" Space,mouse  left, ", "enter"}, .all = "pad a"},
                        {.name = "left", .keys = {"a", "left"}, .all = "pad leftx-, pad left"},
                        {.name = "right", .keys = {"d", "right"}, .all = "pad leftx+, pad right"},
                        {.name = "up", .keys = {"w", "up"}, .all = "pad lefty-"},
                        {.name = "down", .keys = {"s", "down"}, .all = "pad lefty+"},
                        {.name = "boost", .all = "pad righttrigger+", .dead_zone = -1},
                        {.name = "x", .negative = "left", .positive = "right"},
                        {.name = "y", .negative = "up", .positive = "down"}));

static void find_scene(void *scene, hr_context *ctx) {
    *(hr_context *)scene = *ctx;
    ((hr_context *)scene)->self = hr_first(ctx, hr_all("stage"));
    ((hr_context *)scene)->self = hr_first(scene, hr_all("scenes"));
}

hr_context start_cockpit(void) {
    hr_world *world = hr_world_create(&(hr_world_options){
        .root = HR_TYPE(hr_root), .init = hr_message(hr_start_game, .game = hr_name("cockpit"))});
    hr_context scene;
    assert_true(hr_world_call(world, hr_world_root(world), find_scene, &scene));
    return scene;
}
