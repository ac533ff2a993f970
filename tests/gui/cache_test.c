// The GUI is drawn from the canvas's cache, and must look as it would without.
#include "support/afresh.h"
#include "support/desk.h"

static const char *label;
static hr_theme theme;
static hr_vec2 place;

static void form(Desk *self, hr_context *ctx) {
    hr_gui_use_theme(ctx, &theme);
    hr_gui_panel_begin(ctx, .at = place);
    hr_gui_button(ctx, label, .tooltip = "A hint");
    hr_gui_button(ctx, "Off", .disabled = true);
    hr_gui_checkbox(ctx, "Check", &self->flags[0]);
    hr_gui_slider(ctx, "Slide", &self->value, 0, 1);
    hr_gui_dropdown(ctx, "Pick", &self->choice, HR_CHOICES("Red", "Green"));
    hr_gui_edit_box(ctx, "Name", &self->text);
    hr_gui_scroll_begin(ctx, "rows", .height = 120);
    for (int i = 0; i < 5; i++) hr_gui_button(ctx, "Row");
    hr_gui_end(ctx);
    hr_gui_end(ctx);
}

static hr_world *world;
static hr_canvas *canvas;

static void check_frames(int count) {
    while (count-- > 0)
        assert_drawn_as_afresh(world, canvas, &(hr_canvas_setup){.size = {1280, 720}});
}

static void settle(void) {
    desk_tick(1);
    check_frames(FRAMES_TO_SETTLE);
}

static void start(void) {
    label = "Play";
    theme = (hr_theme){0};
    place = hr_vec2(10, 10);
    world = desk_open(form);
    hr_canvas_free(canvas);
    canvas = hr_canvas_create();
    settle();
}

TEST(hover_and_press_show_at_once_on_every_widget) {
    start();
    for (int y = 0; y < 560; y += 20) {
        desk_send(.kind = HR_EVENT_MOUSE_MOVE, .at = hr_vec2(200, y));
        check_frames(1);
        desk_send(.kind = HR_EVENT_MOUSE_DOWN, .at = hr_vec2(200, y));
        check_frames(1);
        desk_send(.kind = HR_EVENT_MOUSE_UP, .at = hr_vec2(900, y));
        check_frames(1);
    }
}

TEST(widget_that_was_hovered_as_the_gui_settled_goes_back_to_rest) {
    start();
    desk_mouse(HR_EVENT_MOUSE_MOVE, desk_point("Play"));
    desk_tick(60);
    assert_true(desk_shows("A hint"));
    settle();
    desk_send(.kind = HR_EVENT_MOUSE_MOVE, .at = desk_point("Row"));
    check_frames(1);
}

TEST(new_label_place_and_theme_show_at_once) {
    start();
    label = "Stop";
    settle();
    place.x = 90;
    settle();
    theme.button.color = hr_rgb(0x00ff00);
    settle();
}

TEST(clicks_scrolling_and_a_rewind_show_at_once) {
    start();
    hr_snapshot *before = hr_snapshot_take(world, NULL);
    desk_click("Check");
    settle();
    desk_send(.kind = HR_EVENT_MOUSE_WHEEL, .at = desk_point("Row"), .amount = {0, -1});
    settle();
    desk_click("Red");
    assert_true(desk_shows("Green"));
    settle();
    assert_true(hr_snapshot_restore(world, before));
    check_frames(FRAMES_TO_SETTLE);
    hr_snapshot_free(before);
}

HR_STRUCT(Keys);

static void keys_gui(HR_UNUSED Keys *self, hr_context *ctx) {
    hr_gui_button(ctx, "Jump", .control = "jump");
}

static bool keys_capture(HR_UNUSED Keys *self, hr_context *ctx, const hr_event *event) {
    hr_control_rebind(ctx, 0, "jump", hr_source_pressed_by(ctx, event));
    return false;
}

HR_OBJECT(Keys, .gui = keys_gui, .capture = keys_capture);
HR_GAME(keys, .scenes = HR_SCENES(HR_SCENE("keys", Keys)),
        .controls = HR_CONTROLS({.name = "jump", .all = "space"}));

TEST(rebound_key_shows_at_once) {
    start();
    hr_assets *assets = hr_assets_create(NULL);
    world = hr_world_create(
        &(hr_world_options){.root = HR_TYPE(hr_root),
                            .init = hr_message(hr_start_game, .game = hr_name("keys")),
                            .assets = assets});
    hr_canvas_forget_assets(canvas);
    assert_true(hr_world_tick(world));
    check_frames(FRAMES_TO_SETTLE);
    size_t quads = hr_canvas_finish(canvas)->quad_count;
    assert_true(hr_world_input(world, &(hr_event){.kind = HR_EVENT_KEY_DOWN, .key = HR_KEY_J}));
    check_frames(1);
    assert_int_equal(hr_canvas_finish(canvas)->quad_count, quads - strlen("Space") + strlen("J"));
    hr_world_free(world);
    hr_assets_free(assets);
}

RUN_TESTS(hover_and_press_show_at_once_on_every_widget,
          widget_that_was_hovered_as_the_gui_settled_goes_back_to_rest,
          new_label_place_and_theme_show_at_once, clicks_scrolling_and_a_rewind_show_at_once,
          rebound_key_shows_at_once);
