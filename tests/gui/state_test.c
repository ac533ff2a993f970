// The GUI as part of a world: snapshots, memory, and objects that lie over one another.
#include "assets/assets.h"
#include "support/afresh.h"
#include "support/allocations.h"
#include "support/desk.h"
#include <herald/utf8.h>

#include <stdlib.h>

static void everything(Desk *self, hr_context *ctx) {
    hr_gui_use_theme(ctx, &(hr_theme){.gap = 4});
    hr_gui_grid_begin(ctx, 2, .anchor = HR_ANCHOR_TOP_LEFT, .width = 1280);
    hr_gui_edit_box(ctx, "Notes", &self->text, .lines = self->flags[1] ? 1 : 4, .height = 200);
    hr_gui_scroll_begin(ctx, "all", .height = 300);
    hr_gui_dropdown(ctx, "Pick", &self->choice, HR_CHOICES("a", "b", "c"));
    hr_gui_slider(ctx, "Slide", &self->value, 0, 1, .tooltip = "Tip");
    for (int i = 0; i < 4; i++) {
        if (!hr_gui_tree_begin(ctx, "Node")) continue;
        hr_gui_checkbox(ctx, "Check", &self->flags[1]);
        hr_gui_end(ctx);
    }
    hr_gui_end(ctx);
    hr_shown_rows rows = hr_gui_list_begin(ctx, "list", 1000, &self->choice, .height = 400);
    for (int i = rows.first; i < rows.end; i++) {
        hr_gui_list_row(ctx, i, "Row");
        hr_gui_drag_source(ctx, hr_vec2, .x = (float)i);
        if (hr_gui_drop_target(ctx, hr_vec2)) self->value = 0;
    }
    hr_gui_end(ctx);
    self->flags[0] |= hr_gui_button(ctx, "Ask");
    if (hr_gui_modal_begin(ctx, "Sure?", &self->flags[0]))
        hr_gui_tabs(ctx, &self->choice, HR_CHOICES("x", "y"));
}

TEST(steady_frame_allocates_nothing) {
    hr_world *world = desk_open(everything);
    desk_type("some words");
    for (int i = 0; i < FRAMES_TO_SETTLE; i++) desk_draw();
    assert_true(allocations > 0);
    size_t size = hr_world_size(world);
    allocations = 0;
    for (int i = 0; i < 2000; i++) {
        desk_tick(1);
        desk_draw();
    }
    assert_int_equal(allocations, 0);
    assert_int_equal(hr_world_size(world), size);
}

#define PICK(seed, array) (array)[(size_t)rand_r(seed) % HR_COUNT(array)]

static void play_at_random(unsigned seed, int events) {
    static const hr_event_kind kinds[] = {
        HR_EVENT_KEY_DOWN,    HR_EVENT_KEY_DOWN,   HR_EVENT_KEY_DOWN,   HR_EVENT_TEXT,
        HR_EVENT_TEXT,        HR_EVENT_MOUSE_DOWN, HR_EVENT_MOUSE_MOVE, HR_EVENT_MOUSE_UP,
        HR_EVENT_MOUSE_WHEEL, HR_EVENT_TOUCH_DOWN, HR_EVENT_TOUCH_MOVE, HR_EVENT_TOUCH_UP,
        HR_EVENT_PAD_DOWN,    HR_EVENT_PAD_UP};
    static const hr_key keys[] = {HR_KEY_LEFT, HR_KEY_RIGHT,    HR_KEY_UP,        HR_KEY_DOWN,
                                  HR_KEY_TAB,  HR_KEY_ENTER,    HR_KEY_ESCAPE,    HR_KEY_HOME,
                                  HR_KEY_END,  HR_KEY_PAGEDOWN, HR_KEY_BACKSPACE, HR_KEY_DELETE,
                                  HR_KEY_Z,    HR_KEY_Y,        HR_KEY_SPACE};
    static const uint32_t characters[] = {'w', ' ', '\n', 0xe9, 0x301, 0x1f600, 0xd800, 0};
    for (int i = 0; i < events; i++) {
        hr_event event = {.kind = PICK(&seed, kinds), .amount = {0, -1}};
        event.key = PICK(&seed, keys);
        event.character = PICK(&seed, characters);
        event.modifiers = (unsigned)rand_r(&seed) % 4;
        event.pad_button = (hr_pad_button)(rand_r(&seed) % HR_PAD_COUNT);
        event.at.x = (float)(rand_r(&seed) % 1280);
        event.at.y = (float)(rand_r(&seed) % 720);
        desk_send_event(&event);
        if (rand_r(&seed) % 2) continue;
        desk_tick(1);
        journal();
        for (const char *text = desk_text(); *text;)
            assert_int_not_equal(hr_utf8_next(&text), HR_REPLACEMENT_CHARACTER);
        if (i % 16 == 0) desk_draw();
    }
}

TEST(random_play_repeats_from_a_snapshot) {
    hr_world *world = desk_open(everything);
    for (unsigned seed = 1; seed <= 20; seed++) {
        uint64_t before = hr_world_hash(world);
        hr_snapshot *snapshot = hr_snapshot_take(world, NULL);
        play_at_random(seed, 1000);
        uint64_t after = hr_world_hash(world);
        assert_int_not_equal(after, before);
        assert_true(hr_snapshot_restore(world, snapshot));
        play_at_random(seed, 1000);
        assert_int_equal(hr_world_hash(world), after);
        hr_snapshot_free(snapshot);
    }
}

HR_STRUCT(Cover);
HR_STRUCT(Base);

static void cover_gui(HR_UNUSED Cover *self, hr_context *ctx) {
    if (hr_gui_button(ctx, "Close", .anchor = HR_ANCHOR_BOTTOM_RIGHT))
        hr_send(ctx, HR_PARENT, hr_pop_scene);
}

static void base_gui(HR_UNUSED Base *self, hr_context *ctx) {
    if (!hr_gui_button(ctx, "Open", .anchor = HR_ANCHOR_BOTTOM_RIGHT)) return;
    note("Open");
    hr_send(ctx, HR_PARENT, hr_push_scene, .name = hr_name("cover"));
}

HR_OBJECT(Cover, .gui = cover_gui);
HR_OBJECT(Base, .gui = base_gui);
HR_GAME(stacked, .scenes = HR_SCENES(HR_SCENE("base", Base), HR_SCENE("cover", Cover)),
        .width = 320, .height = 180);

static void then(hr_world *world, hr_event event) {
    hr_world_input(world, &event);
    hr_world_tick(world);
    if (hr_world_error(world)) fail_msg("%s", hr_world_error(world));
}

TEST(covered_scene_gets_no_click_from_a_press_before_it_was_covered) {
    const hr_vec2 corner = {315, 175};
    const hr_event enter = {.kind = HR_EVENT_KEY_DOWN, .key = HR_KEY_ENTER};
    hr_assets *assets = hr_assets_create(NULL);
    hr_world *world = hr_world_create(
        &(hr_world_options){.root = HR_TYPE(hr_root),
                            .init = hr_message(hr_start_game, .game = hr_name("stacked")),
                            .assets = assets});
    journal();
    hr_world_tick(world);
    then(world, (hr_event){.kind = HR_EVENT_MOUSE_DOWN, .at = corner});
    then(world, enter);
    then(world, (hr_event){.kind = HR_EVENT_MOUSE_UP, .at = corner});
    then(world, enter);
    hr_world_tick(world);
    assert_journal("Open");
    then(world, (hr_event){.kind = HR_EVENT_MOUSE_DOWN, .at = corner});
    then(world, (hr_event){.kind = HR_EVENT_MOUSE_UP, .at = corner});
    assert_journal("Open");
    hr_world_free(world);
    hr_assets_free(assets);
}

HR_STRUCT(Pane, (int, index), (bool, is_hovered), (hr_string, text));
HR_STRUCT(Panes);

static void pane_gui(Pane *self, hr_context *ctx) {
    if (hr_gui_edit_box(ctx, "", &self->text, .at = hr_vec2(10 + 100 * self->index, 10)))
        note("%d:%s", self->index, hr_string_text(ctx, self->text));
    if (hr_widget_hovered(ctx) != self->is_hovered)
        note("%d%s", self->index, self->is_hovered ? "off" : "on");
    self->is_hovered = hr_widget_hovered(ctx);
}

HR_OBJECT(Pane, .gui = pane_gui);

static void panes_init(HR_UNUSED Panes *self, hr_context *ctx) {
    for (int i = 0; i < 2; i++) hr_spawn(ctx, "panes", Pane, Pane, .index = i);
}

HR_OBJECT(Panes, .init = panes_init, .groups = HR_GROUPS({.name = "panes"}));

TEST(objects_share_one_pointer_and_one_keyboard) {
    hr_assets *assets = hr_assets_create(NULL);
    hr_world *world =
        hr_world_create(&(hr_world_options){.root = HR_TYPE(Panes), .assets = assets});
    journal();
    hr_world_tick(world);
    then(world, (hr_event){.kind = HR_EVENT_TEXT, .character = 'a'});
    then(world, (hr_event){.kind = HR_EVENT_MOUSE_DOWN, .at = {20, 20}});
    then(world, (hr_event){.kind = HR_EVENT_MOUSE_UP, .at = {20, 20}});
    then(world, (hr_event){.kind = HR_EVENT_TEXT, .character = 'b'});
    assert_journal("1:a 0on 0:b");
    then(world, (hr_event){.kind = HR_EVENT_MOUSE_DOWN, .at = {200, 20}});
    then(world, (hr_event){.kind = HR_EVENT_TEXT, .character = 'c'});
    assert_journal("1on 0off 1:ac");
    hr_world_free(world);
    hr_assets_free(assets);
}

RUN_TESTS(steady_frame_allocates_nothing, random_play_repeats_from_a_snapshot,
          covered_scene_gets_no_click_from_a_press_before_it_was_covered,
          objects_share_one_pointer_and_one_keyboard);
