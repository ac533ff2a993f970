#include "../gallery.h"

static const hr_rect pond = {0, HEADER, WIDTH, HEIGHT - HEADER};

HR_STRUCT(Shader, (hr_vec2, center));

static void init(Shader *self, HR_UNUSED hr_context *ctx) {
    self->center = hr_rect_center(pond);
}

static bool input(Shader *self, HR_UNUSED hr_context *ctx, const hr_event *event) {
    if (event->kind == HR_EVENT_MOUSE_MOVE) self->center = event->at;
    return false;
}

static void view(const Shader *self, const hr_context *ctx) {
    hr_push_clip(ctx, pond);
    hr_push_shader(ctx, "ripple",
                   .uniforms = {{"time", {seconds(ctx)}},
                                {"center", {self->center.x - pond.x, self->center.y - pond.y}}});
    draw_day(ctx, pond);
}

HR_OBJECT(Shader, .init = init, .input = input, .view = view);
