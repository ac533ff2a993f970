#include "host/gl/renderer_state.h"

static int nearest_pixel(float position, int length) {
    return (int)(hr_clamp(position, 0, (float)length) + 0.5f);
}

hr_box hr_destination_box(const hr_destination *destination, hr_rect rect) {
    hr_vec2 scale = destination->scale;
    int width = destination->viewport.width, height = destination->viewport.height;
    int left = nearest_pixel(rect.x * scale.x, width),
        top = nearest_pixel(rect.y * scale.y, height);
    int right = nearest_pixel((rect.x + rect.width) * scale.x, width);
    int bottom = nearest_pixel((rect.y + rect.height) * scale.y, height);
    return (hr_box){left, top, right > left ? right - left : 0, bottom > top ? bottom - top : 0};
}

hr_vec4 hr_destination_projection(const hr_destination *destination) {
    float down = destination->flipped ? -1 : 1;
    return (hr_vec4){2 / (float)destination->viewport.width,
                     2 * down / (float)destination->viewport.height, -1, -down};
}

void hr_destination_use(const hr_gl *gl, const hr_destination *destination, hr_pen pen) {
    // Colours are premultiplied. Light that is added leaves alpha alone, so it still adds when its
    // picture is laid over another.
    static const GLenum factors[][4] = {
        [HR_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [HR_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        [HR_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [HR_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [HR_BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
    };
    const GLenum *blend = factors[pen.blend];
    gl->BlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);

    hr_box viewport = destination->viewport, clip = hr_destination_box(destination, pen.clip);
    if (destination->flipped) clip.y = viewport.height - clip.y - clip.height;
    gl->BindFramebuffer(GL_FRAMEBUFFER, destination->framebuffer);
    gl->Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    gl->Scissor(viewport.x + clip.x, viewport.y + clip.y, clip.width, clip.height);
}

void hr_destination_clear(const hr_gl *gl, const hr_destination *destination, hr_rect clip,
                          hr_color color) {
    hr_destination_use(gl, destination, (hr_pen){.clip = clip});
    hr_vec4 value = hr_premultiplied(color);
    gl->ClearColor(value.x, value.y, value.z, value.w);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}
