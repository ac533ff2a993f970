// What the GUI looks like, on the real renderer.
#include "support/studio.h"

static const hr_theme *theme;

HR_STRUCT(Form);

static void form_gui(HR_UNUSED Form *self, hr_context *ctx) {
    hr_gui_use_theme(ctx, theme);
    hr_gui_button(ctx, "", .at = {8, 8}, .width = 48, .height = 48);
}

static void form_view(HR_UNUSED const Form *self, const hr_context *ctx) {
    hr_push_transform(ctx, .scale = 10);
    hr_draw_rect(ctx, hr_rect(0, 0, 7, 7), .color = hr_rgb(0x0000ff), .z = 1e9f);
}

HR_OBJECT(Form, .gui = form_gui, .view = form_view);

static void draw_after(hr_event_kind first, hr_event_kind second, hr_vec2 then_at) {
    hr_world *world =
        hr_world_create(&(hr_world_options){.root = HR_TYPE(Form), .assets = studio_assets()});
    hr_world_tick(world);
    hr_world_input(world, &(hr_event){.kind = first, .at = {30, 30}});
    hr_world_input(world, &(hr_event){.kind = second, .at = then_at});
    hr_world_tick(world);
    studio_draw_world(world);
    hr_world_free(world);
}

TEST(button_shows_focus_hover_and_press_over_all_that_its_object_draws) {
    studio_reset();
    theme = &(const hr_theme){.button = {.color = {100, 0, 0, 255}},
                              .hovered = {.color = {200, 0, 0, 255}},
                              .pressed = {.color = {0, 200, 0, 255}},
                              .focus = {255, 255, 0, 255}};
    draw_after(HR_EVENT_NONE, HR_EVENT_NONE, hr_vec2(0, 0));
    assert_pixel(30, 30, 0x640000);
    assert_pixel(5, 30, 0xffff00);
    draw_after(HR_EVENT_MOUSE_MOVE, HR_EVENT_NONE, hr_vec2(0, 0));
    assert_pixel(30, 30, 0xc80000);
    assert_pixel(5, 30, 0x0000ff);
    draw_after(HR_EVENT_TOUCH_DOWN, HR_EVENT_NONE, hr_vec2(0, 0));
    assert_pixel(30, 30, 0x00c800);
    draw_after(HR_EVENT_MOUSE_DOWN, HR_EVENT_MOUSE_MOVE, hr_vec2(1, 1));
    assert_pixel(30, 30, 0x640000);
    draw_after(HR_EVENT_TOUCH_DOWN, HR_EVENT_TOUCH_UP, hr_vec2(30, 30));
    assert_pixel(30, 30, 0x640000);
}

static uint32_t framed(int x, int y) {
    return x == 1 && y == 1 ? 0x008000ff : 0xff0000ff;
}

TEST(nine_patch_skin_keeps_its_border_and_lightens_under_the_pointer) {
    studio_reset();
    studio_add_image("frame", 3, 3, framed);
    theme = &(const hr_theme){.button = {.image = {"frame"}, .scale = 4}, .crisp = true};
    draw_after(HR_EVENT_NONE, HR_EVENT_NONE, hr_vec2(0, 0));
    assert_pixel(11, 30, 0xff0000);
    assert_pixel(12, 30, 0x008000);
    draw_after(HR_EVENT_MOUSE_MOVE, HR_EVENT_NONE, hr_vec2(0, 0));
    assert_pixel(30, 30, 0x009a00);
}

RUN_TESTS(button_shows_focus_hover_and_press_over_all_that_its_object_draws,
          nine_patch_skin_keeps_its_border_and_lightens_under_the_pointer);
