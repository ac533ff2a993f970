// An overlay: the battle, and all its timers, stand still beneath it.
#include "tank.h"

HR_STRUCT(TankPause);

static void draw_pause(HR_UNUSED const TankPause *self, const hr_context *ctx) {
    tank_draw_banner(ctx, "PAUSED",
                     hr_format(ctx, "%s to go on   ·   %s or Pad Y to give up",
                               hr_control_label(ctx, 0, "pause").text,
                               hr_key_label(ctx, HR_KEY_Q).text));
}

// clang-format off
HR_STATES(TankPause,
    {.name = "paused", .view = draw_pause,
     .bindings = HR_BINDINGS(HR_BIND(HR_ON_CONTROL("pause"), hr_pop_scene),
                             HR_BIND(HR_ON_KEY(HR_KEY_Q), hr_change_scene, .name = {"menu"}),
                             HR_BIND(HR_ON_PAD(HR_PAD_Y), hr_change_scene, .name = {"menu"}))});
// clang-format on

HR_OBJECT(TankPause, HR_WITH_STATES(TankPause));
