// A list of a million rows, a tree, and an edit box of several lines.
#include "../gallery.h"

enum { STARS = 1000000 };

HR_STRUCT(Lists, (int, star), (hr_name, item), (hr_string, diary));

static void lists_init(Lists *self, hr_context *ctx) {
    self->star = 499997;
    self->item = hr_name("Rapier");
    self->diary =
        hr_string_format(ctx, "Day 12.\nWe crossed the river at dawn and reached the café at "
                              "Ærøskøbing. Μεγάλη χαρά!\n\nSelect, copy, paste and undo.");
}

static void show_branch(Lists *self, hr_context *ctx, const char *name, const char *const *items) {
    if (!hr_gui_tree_begin(ctx, name, .open = true)) return;
    for (; *items; items++)
        if (hr_gui_tree_leaf(ctx, *items, .selected = hr_name_is(&self->item, *items)))
            self->item = hr_name_from(ctx, *items);
    hr_gui_end(ctx);
}

static void begin_third(hr_context *ctx, const char *title) {
    hr_gui_panel_begin(ctx);
    hr_gui_label(ctx, title, .size = 28, .color = GOLD);
}

static void lists_gui(Lists *self, hr_context *ctx) {
    const float height = 442;
    hr_gui_grid_begin(ctx, 3, .at = {40, 120}, .width = WIDTH - 80, .gap = 24);

    begin_third(ctx, "A million stars");
    hr_shown_rows rows = hr_gui_list_begin(ctx, "stars", STARS, &self->star, .height = height);
    for (int i = rows.first; i < rows.end; i++)
        hr_gui_list_row(ctx, i, hr_format(ctx, "Star %d", i + 1));
    hr_gui_end(ctx);
    hr_gui_end(ctx);

    begin_third(ctx, "The pack");
    hr_gui_scroll_begin(ctx, "pack", .height = height);
    if (hr_gui_tree_begin(ctx, "Weapons", .open = true)) {
        show_branch(self, ctx, "Blades", HR_CHOICES("Dagger", "Rapier", "Sabre"));
        show_branch(self, ctx, "Bows", HR_CHOICES("Longbow", "Crossbow"));
        hr_gui_end(ctx);
    }
    show_branch(self, ctx, "Food", HR_CHOICES("Apple", "Bread", "Cheese", "Honey"));
    hr_gui_end(ctx);
    hr_gui_end(ctx);

    begin_third(ctx, "The diary");
    hr_gui_edit_box(ctx, "", &self->diary, .lines = 14, .height = height);
    hr_gui_end(ctx);

    hr_gui_end(ctx);
}

HR_OBJECT(Lists, .init = lists_init, .gui = lists_gui);
