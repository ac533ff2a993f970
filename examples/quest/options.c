// Volumes, and the keys and buttons of each control. Both last from run to run.
#include "quest.h"

/// `rebinding` is the control that is waiting for a press, if `is_waiting`.
HR_STRUCT(QuestOptions, (bool, is_waiting), (int, rebinding));

static const struct {
    const char *name, *title;
} controls[] = {{"up", "Up"},   {"down", "Down"}, {"left", "Left"}, {"right", "Right"},
                {"use", "Use"}, {"map", "Map"},   {"bag", "Bag"}};

/// This sees a press before the GUI does, so that arrows and enter can be bound too.
static bool options_capture(QuestOptions *self, hr_context *ctx, const hr_event *event) {
    hr_source source = hr_source_pressed_by(ctx, event);
    if (!self->is_waiting || (!source && !quest_is_click(event))) return false;
    bool cancels = quest_is_click(event) || quest_pressed(ctx, event, "pause") ||
                   quest_pressed(ctx, event, "back");
    if (!cancels) hr_control_rebind(ctx, 0, controls[self->rebinding].name, source);
    self->is_waiting = false;
    return true;
}

static bool options_input(HR_UNUSED QuestOptions *self, hr_context *ctx, const hr_event *event) {
    if (!quest_pressed(ctx, event, "back")) return false;
    quest_close(ctx);
    return true;
}

static void show_volumes(hr_context *ctx) {
    QuestSettings *settings = hr_common(ctx, QuestSettings);
    if (hr_gui_slider(ctx, "Music", &settings->music, 0, 1, .step = 0.1f)) quest_apply_volumes(ctx);
    if (hr_gui_slider(ctx, "Sounds", &settings->effects, 0, 1, .step = 0.1f)) {
        quest_apply_volumes(ctx);
        quest_play(ctx, "pearl");
    }
}

static void show_controls(QuestOptions *self, hr_context *ctx) {
    hr_gui_grid_begin(ctx, 2);
    for (int i = 0; i < (int)HR_COUNT(controls); i++)
        if (hr_gui_button(ctx, controls[i].title, .control = controls[i].name))
            *self = (QuestOptions){.is_waiting = true, .rebinding = i};
    if (quest_button(ctx, "Reset Controls")) hr_controls_reset(ctx);
    hr_gui_end(ctx);
}

static void options_gui(QuestOptions *self, hr_context *ctx) {
    quest_begin_window(ctx, "Options", 720);
    show_volumes(ctx);
    show_controls(self, ctx);
    if (quest_button(ctx, "Back")) quest_close(ctx);
    hr_gui_end(ctx);
    if (hr_gui_modal_begin(ctx, controls[self->rebinding].title, &self->is_waiting, .width = 460)) {
        hr_gui_label(ctx, "Press a key or a button.\nEscape, B or a click cancels.",
                     .align = HR_ALIGN_CENTER);
        hr_gui_end(ctx);
    }
}

static void options_view(HR_UNUSED const QuestOptions *self, const hr_context *ctx) {
    quest_draw_veil(ctx);
}

static void options_leave(HR_UNUSED QuestOptions *self, hr_context *ctx) {
    hr_send(ctx, HR_PARENT, hr_save);
}

HR_OBJECT(QuestOptions, .capture = options_capture, .input = options_input, .gui = options_gui,
          .view = options_view, .leave = options_leave);
