// A page of widgets at a time, which keeps a state small.
#include "fuzz/medley.h"

#include <herald/herald.h>

HR_STRUCT(Menu, (int, page), (hr_string, name), (hr_string, notes), (float, volume), (int, level),
          (int, choice), (int, row), (bool, music), (bool, is_asking));

static void show_texts(Menu *self, hr_context *ctx) {
    hr_gui_edit_box(ctx, "Name", &self->name, .max_length = 12, .hint = "Ann", .focused = true);
    hr_gui_edit_box(ctx, "", &self->notes, .lines = 2);
}

static void show_choices(Menu *self, hr_context *ctx) {
    hr_gui_dropdown(ctx, "Class", &self->choice, HR_CHOICES("Knight", "Thief"), .focused = true);
    hr_gui_slider(ctx, "Volume", &self->volume, 0, 1, .tooltip = "How loud");
    hr_gui_slider_int(ctx, "", &self->level, 1, 9);
    hr_gui_checkbox(ctx, "Music", &self->music);
}

static void show_lists(Menu *self, hr_context *ctx) {
    hr_shown_rows rows =
        hr_gui_list_begin(ctx, "rows", 99, &self->row, .lines = 2, .focused = true);
    for (int i = rows.first; i < rows.end; i++) hr_gui_list_row(ctx, i, "Row");
    hr_gui_end(ctx);
    hr_gui_scroll_begin(ctx, "tree", .height = 50);
    if (hr_gui_tree_begin(ctx, "Bag", .open = true)) {
        hr_gui_tree_leaf(ctx, "Key");
        hr_gui_end(ctx);
    }
    hr_gui_end(ctx);
}

static void show_buttons(Menu *self, hr_context *ctx) {
    hr_gui_grid_begin(ctx, 2);
    hr_gui_image_button(ctx, "tiles", .focused = true);
    hr_gui_drag_source(ctx, Hurt, .points = 1);
    self->is_asking |= hr_gui_button(ctx, "Drop", .control = "fire");
    self->is_asking |= hr_gui_drop_target(ctx, Hurt) != NULL;
    hr_gui_end(ctx);
    if (!hr_gui_modal_begin(ctx, "Leave?", &self->is_asking)) return;
    if (hr_gui_button(ctx, "Yes"))
        hr_send(ctx, HR_PARENT, hr_pop_scene, .result = hr_parcel(ctx, Hurt));
    hr_gui_end(ctx);
}

static void menu_gui(Menu *self, hr_context *ctx) {
    if (self->page == 3)
        hr_gui_use_theme(ctx, &(hr_theme){.panel = {hr_name("tiles"), .border = 4}});
    hr_gui_panel_begin(ctx, .anchor = HR_ANCHOR_TOP_LEFT, .width = 320);
    if (self->page == 0) show_texts(self, ctx);
    if (self->page == 1) show_choices(self, ctx);
    if (self->page == 2) show_lists(self, ctx);
    if (self->page == 3) show_buttons(self, ctx);
}

static bool menu_capture(Menu *self, HR_UNUSED hr_context *ctx, const hr_event *event) {
    if (hr_event_is_key_down(event, HR_KEY_F2)) self->page = (int)((self->page + 1u) % 4);
    return false;
}

HR_OBJECT(Menu, .gui = menu_gui, .capture = menu_capture, .ignore_missing = true);
