// A theme of nine-patches, and an inventory whose gems are dragged between slots.
#include "../gallery.h"

enum { SLOTS = 15, EMPTY = -1 };

#define PATCH(name, edge) .image = {name}, .border = (edge), .scale = 3

static const hr_theme theme = {
    .panel = {PATCH("panel", 8)},
    .button = {PATCH("skins/wood", 4)},
    .field = {PATCH("skins/hollow", 4)},
    .accent = {PATCH("skins/gold", 4), .text = {60, 36, 8, 255}},
    .thumb = {PATCH("skins/gold", 4)},
    .padding = 34,
    .height = 52,
    .crisp = true,
};

HR_STRUCT(Gem, (int, slot));
HR_STRUCT(Skins, (int, gems, SLOTS), (int, price), (bool, polished), (int, purse));

static void skins_init(Skins *self, HR_UNUSED hr_context *ctx) {
    for (int i = 0; i < SLOTS; i++) self->gems[i] = i % 2 ? EMPTY : i / 2;
    self->price = 60;
    self->polished = true;
}

static void show_slot(Skins *self, hr_context *ctx, int slot) {
    int gem = self->gems[slot];
    hr_gui_image_button(ctx, gem == EMPTY ? "" : hr_format(ctx, "gems/%d", gem),
                        .id = hr_format(ctx, "%d", slot));
    if (gem != EMPTY) hr_gui_drag_source(ctx, Gem, .slot = slot);
    const Gem *dropped = hr_gui_drop_target(ctx, Gem);
    if (!dropped) return;
    self->gems[slot] = self->gems[dropped->slot];
    self->gems[dropped->slot] = gem;
}

static void show_shop(Skins *self, hr_context *ctx) {
    hr_gui_label(ctx, "Jeweller", .size = 30, .color = GOLD, .align = HR_ALIGN_CENTER);
    hr_gui_slider_int(ctx, "Price", &self->price, 0, 100, .step = 10);
    hr_gui_checkbox(ctx, "Polished", &self->polished);
    hr_gui_progress_bar(ctx, "Purse", (float)(self->purse + 200) / 1000);
    hr_gui_button(ctx, "Drop a gem here to sell it", .height = 100);
    const Gem *sold = hr_gui_drop_target(ctx, Gem);
    if (!sold) return;
    self->gems[sold->slot] = EMPTY;
    self->purse += self->price;
}

static void skins_gui(Skins *self, hr_context *ctx) {
    hr_gui_use_theme(ctx, &theme);
    hr_gui_row_begin(ctx, .anchor = HR_ANCHOR_CENTER, .at = {0, 30}, .gap = 40);
    hr_gui_panel_begin(ctx, .width = 576);
    hr_gui_label(ctx, "Bag", .size = 30, .color = GOLD, .align = HR_ALIGN_CENTER);
    hr_gui_grid_begin(ctx, 5);
    for (int slot = 0; slot < SLOTS; slot++) show_slot(self, ctx, slot);
    hr_gui_end(ctx);
    hr_gui_end(ctx);
    hr_gui_panel_begin(ctx, .width = 480);
    show_shop(self, ctx);
    hr_gui_end(ctx);
    hr_gui_end(ctx);
}

HR_OBJECT(Skins, .init = skins_init, .gui = skins_gui);
