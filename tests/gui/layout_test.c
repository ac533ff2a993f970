// Containers, scrolling, lists and trees.
#include "support/desk.h"
#include "support/program.h"

#define assert_lies_at(words, x, y, width, height) \
    assert_string_equal(described(desk_rect(words)), #x " " #y " " #width " " #height)

static const char *described(hr_rect rect) {
    return format_text("%g %g %g %g", rect.x, rect.y, rect.width, rect.height);
}

static void arranged(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_button(ctx, "alone");
    hr_gui_button(ctx, "exact", .at = {7, 9}, .width = 80, .height = 30);
    hr_gui_panel_begin(ctx, .anchor = HR_ANCHOR_BOTTOM_RIGHT, .at = {-10, -20}, .width = 420,
                       .padding = 10, .gap = -1);
    hr_gui_row_begin(ctx, .gap = 10);
    hr_gui_button(ctx, "set", .width = 50);
    hr_gui_button(ctx, "half", .share = 0.5f);
    hr_gui_button(ctx, "rest", .fill = true);
    hr_gui_end(ctx);
    hr_gui_spacer(ctx, 8);
    hr_gui_grid_begin(ctx, 3, .gap = 20);
    for (int i = 0; i < 5; i++) hr_gui_button(ctx, hr_format(ctx, "cell%d", i), .height = 40);
}

TEST(rows_columns_grids_and_anchors_are_exact_on_the_first_tick) {
    desk_open(arranged);
    assert_lies_at("alone", 470, 337, 340, 46);
    assert_lies_at("exact", 7, 9, 80, 30);
    assert_lies_at("set", 860, 536, 50, 46);
    assert_lies_at("half", 920, 536, 195, 46);
    assert_lies_at("rest", 1125, 536, 135, 46);
    assert_lies_at("cell4", 1000, 650, 120, 40);
}

static void form(Desk *self, hr_context *ctx) {
    hr_gui_column_begin(ctx, .width = 800);
    hr_gui_button(ctx, "top");
    hr_gui_row_begin(ctx);
    hr_gui_button(ctx, "left");
    hr_gui_end(ctx);
    hr_gui_dropdown(ctx, "Far", &self->choice, HR_CHOICES("right"));
    hr_gui_grid_begin(ctx, 2);
    for (int i = 0; i < 4; i++) hr_gui_button(ctx, hr_format(ctx, "%d", i));
}

TEST(arrows_visit_every_row_and_keep_to_a_grid) {
    desk_open(form);
    const hr_key keys[] = {HR_KEY_DOWN, HR_KEY_DOWN, HR_KEY_DOWN, HR_KEY_RIGHT,
                           HR_KEY_DOWN, HR_KEY_LEFT, HR_KEY_UP};
    for (size_t i = 0; i < HR_COUNT(keys); i++) {
        desk_key(keys[i]);
        note("%s", desk_focus());
    }
    assert_journal("left right 0 1 3 2 0");
}

static void themed(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_use_theme(ctx, &(hr_theme){.width = 200, .button = {.color = {200, 0, 0, 255}}});
    hr_gui_button(ctx, "a");
}

TEST(theme_changes_only_what_it_sets) {
    desk_open(themed);
    assert_lies_at("a", 540, 337, 200, 46);
    // The box with no shadow, the letter and the focus ring.
    assert_int_equal(desk_draw(), 3);
}

static void scrolling(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_scroll_begin(ctx, "panel", .height = 200);
    for (int i = 0; i < 20; i++)
        if (hr_gui_button(ctx, hr_format(ctx, "%d", i))) note("%d", i);
    hr_gui_end(ctx);
    hr_gui_button(ctx, "after");
}

TEST(panel_follows_the_focus_and_hides_clipped_widgets) {
    desk_open(scrolling);
    desk_click_at(hr_add(desk_point("0"), hr_vec2(0, 5 * 58)));
    assert_journal("through");
    for (int i = 0; i < 19; i++) desk_key(HR_KEY_DOWN);
    assert_true(desk_shows("19") && !desk_shows("10"));
    desk_key(HR_KEY_DOWN);
    assert_string_equal(desk_focus(), "after");
    desk_key(HR_KEY_UP);
    assert_string_equal(desk_focus(), "19");
}

TEST(wheel_and_swipe_scroll_without_clicking) {
    desk_open(scrolling);
    hr_vec2 start = desk_point("2");
    desk_mouse(HR_EVENT_TOUCH_DOWN, start);
    desk_mouse(HR_EVENT_TOUCH_MOVE, hr_add(start, hr_vec2(0, -20)));
    desk_mouse(HR_EVENT_TOUCH_UP, hr_add(start, hr_vec2(0, -30)));
    assert_float_equal(desk_point("2").y, start.y - 30, 0);
    desk_send(.kind = HR_EVENT_MOUSE_WHEEL, .at = start, .amount = {0, 100});
    desk_tick(1);
    assert_float_equal(desk_point("2").y, start.y, 0);
    assert_journal("");
}

static void credits(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_scroll_begin(ctx, "credits");
    for (int i = 0; i < 50; i++) hr_gui_label(ctx, hr_format(ctx, "%d", i));
}

TEST(panel_of_text_scrolls_by_keys) {
    desk_open(credits);
    desk_key(HR_KEY_END);
    assert_true(desk_shows("49") && !desk_shows("0"));
}

static int row_count, rows_made;

static void list(Desk *self, hr_context *ctx) {
    hr_shown_rows rows = hr_gui_list_begin(ctx, "list", row_count, &self->choice, .lines = 5);
    rows_made = rows.end - rows.first;
    for (int i = rows.first; i < rows.end; i++)
        if (hr_gui_list_row(ctx, i, hr_format(ctx, "%d", i))) note("%d", i);
    hr_gui_end(ctx);
    hr_gui_button(ctx, "after");
}

TEST(list_of_a_million_costs_what_a_short_one_does) {
    row_count = 100;
    size_t small = hr_world_size(desk_open(list)), quads = desk_draw();
    row_count = 1000000;
    assert_int_equal(hr_world_size(desk_open(list)), small);
    assert_int_equal(desk_draw(), quads);
    assert_int_equal(rows_made, 5);
}

TEST(last_rows_of_a_huge_list_lie_exactly) {
    row_count = INT32_MAX;
    desk_open(list);
    float top = desk_rect("0").y;
    desk_key(HR_KEY_END);
    assert_float_equal(desk_rect("2147483642").y, top, 0);
    desk_click("2147483645");
    desk_key(HR_KEY_PAGEUP);
    desk_key(HR_KEY_ENTER);
    assert_journal("2147483645 2147483640");
}

TEST(scroll_bar_drags_to_the_end) {
    row_count = 1000000;
    desk_open(list);
    hr_rect frame = desk_focus_rect();
    desk_mouse(HR_EVENT_MOUSE_DOWN, hr_vec2(frame.x + frame.width - 8, frame.y + 10));
    assert_true(desk_shows("0"));
    desk_mouse(HR_EVENT_MOUSE_UP, hr_vec2(0, 700));
    assert_true(desk_shows("999999"));
    assert_int_equal(desk_data()->choice, 0);
}

TEST(pad_leaves_a_list_and_its_selection_survives_shrinking) {
    row_count = 50;
    desk_open(list);
    desk_pad(HR_PAD_RIGHT_SHOULDER);
    desk_pad(HR_PAD_DOWN);
    desk_pad(HR_PAD_RIGHT);
    assert_string_equal(desk_focus(), "after");
    assert_int_equal(desk_data()->choice, 6);
    row_count = 2;
    desk_tick(1);
    assert_true(desk_shows("0") && desk_data()->choice == 1);
    row_count = 0;
    desk_tick(1);
    assert_true(rows_made == 0 && desk_data()->choice == -1);
}

static void sortable(Desk *self, hr_context *ctx) {
    hr_shown_rows rows = hr_gui_list_begin(ctx, "list", 100, &self->choice);
    for (int i = rows.first; i < rows.end; i++) {
        hr_gui_list_row(ctx, i, "row");
        hr_gui_drag_source(ctx, Desk, .choice = i);
        const Desk *dropped = hr_gui_drop_target(ctx, Desk);
        if (dropped) note("%d>%d", dropped->choice, i);
    }
}

TEST(row_is_carried_by_keys_past_the_rows_in_sight) {
    desk_open(sortable);
    const hr_key keys[] = {HR_KEY_DOWN, HR_KEY_SPACE, HR_KEY_END, HR_KEY_ENTER};
    for (size_t i = 0; i < HR_COUNT(keys); i++) desk_key(keys[i]);
    assert_journal("1>99");
}

static void cramped(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_button(ctx, "ÖÖÖÖÖÖÖÖÖÖÖÖ", .width = 100, .tooltip = "tip");
    hr_gui_row_begin(ctx);
    hr_gui_button(ctx, "As wide as it needs", .image = "icon");
    hr_gui_checkbox(ctx, "So is this", &(bool){false});
}

TEST(only_text_that_does_not_fit_is_shortened) {
    desk_open(cramped);
    desk_tick(60);
    assert_true(desk_shows("tip"));
    assert_string_equal(desk_focus(), "ÖÖÖÖ…");
    assert_true(desk_shows("As wide as it needs") && desk_shows("So is this"));
}

static void tree(HR_UNUSED Desk *self, hr_context *ctx) {
    for (int i = 0; i < 2; i++) {
        if (!hr_gui_tree_begin(ctx, i ? "B" : "A")) continue;
        if (hr_gui_tree_begin(ctx, "inner")) {
            if (hr_gui_tree_leaf(ctx, i ? "b" : "a")) note("leaf");
            hr_gui_end(ctx);
        }
        hr_gui_end(ctx);
    }
}

TEST(tree_opens_by_keys_and_remembers_hidden_nodes) {
    desk_open(tree);
    const hr_key keys[] = {HR_KEY_RIGHT, HR_KEY_DOWN,  HR_KEY_ENTER,
                           HR_KEY_DOWN,  HR_KEY_ENTER, HR_KEY_LEFT};
    for (size_t i = 0; i < HR_COUNT(keys); i++) desk_key(keys[i]);
    assert_journal("leaf");
    assert_string_equal(desk_focus(), "inner");
    desk_click("A");
    desk_click("B");
    assert_false(desk_shows("a") || desk_shows("b"));
    desk_click("A");
    assert_true(desk_shows("a"));
    assert_float_equal(desk_rect("B").y - desk_rect("A").y, 3 * 36, 0);
}

static void extra_end(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_end(ctx);
}

static void endless(HR_UNUSED Desk *self, hr_context *ctx) {
    for (int i = 0; i <= HR_MAX_GUI_DEPTH; i++) hr_gui_row_begin(ctx);
}

static void too_many_dialogs(HR_UNUSED Desk *self, hr_context *ctx) {
    for (int i = 0; i <= HR_MAX_POPUPS; i++) hr_gui_modal_begin(ctx, "", &(bool){true});
}

static void stray_button(hr_context *ctx) {
    hr_gui_button(ctx, "Play");
}

static void stray_row(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_list_row(ctx, 0, "Sword");
}

static void row_past_the_end(Desk *self, hr_context *ctx) {
    hr_gui_list_begin(ctx, "items", 2, &self->choice);
    hr_gui_list_row(ctx, 2, "Sword");
}

static void backward_slider(Desk *self, hr_context *ctx) {
    hr_gui_slider(ctx, "Volume", &self->value, 1, 0);
}

static void early_question(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_widget_hovered(ctx);
}

TEST(mistakes_name_their_mend) {
    assert_contains(desk_error(stray_row), "call hr_gui_list_begin first");
    assert_contains(desk_error(row_past_the_end), "row 2 is outside a list of 2 rows");
    assert_contains(desk_error(backward_slider), "runs from 1 to 0; give the lower end first");
    assert_contains(desk_error(early_question), "there is no widget to ask about yet");
    assert_contains(desk_error(extra_end), "nothing to end");
    assert_contains(desk_error(endless), "is hr_gui_end missing?");
    assert_contains(desk_error(too_many_dialogs), "more than 7 dialogs");
    assert_fails(stray_button, "only in `gui`");
}

static void anchored_inside(HR_UNUSED Desk *self, hr_context *ctx) {
    hr_gui_button(ctx, "banner", .anchor = HR_ANCHOR_TOP, .share = 0.5f, .height = 30);
    hr_gui_panel_begin(ctx, .at = {100, 200}, .width = 420, .height = 220, .padding = 10);
    hr_gui_button(ctx, "corner", .anchor = HR_ANCHOR_BOTTOM_RIGHT, .share = 0.25f, .height = 30);
    hr_gui_end(ctx);
}

TEST(anchor_and_share_refer_to_the_screen_or_to_the_inside_of_the_container) {
    desk_open(anchored_inside);
    desk_tick(1);
    assert_lies_at("banner", 320, 0, 640, 30);
    assert_lies_at("corner", 410, 380, 100, 30);
}

RUN_TESTS(rows_columns_grids_and_anchors_are_exact_on_the_first_tick,
          arrows_visit_every_row_and_keep_to_a_grid, theme_changes_only_what_it_sets,
          panel_follows_the_focus_and_hides_clipped_widgets,
          wheel_and_swipe_scroll_without_clicking, panel_of_text_scrolls_by_keys,
          list_of_a_million_costs_what_a_short_one_does, last_rows_of_a_huge_list_lie_exactly,
          scroll_bar_drags_to_the_end, pad_leaves_a_list_and_its_selection_survives_shrinking,
          tree_opens_by_keys_and_remembers_hidden_nodes,
          row_is_carried_by_keys_past_the_rows_in_sight, only_text_that_does_not_fit_is_shortened,
          mistakes_name_their_mend,
          anchor_and_share_refer_to_the_screen_or_to_the_inside_of_the_container);
