#include "draw/canvas_state.h"

#include <herald/camera.h>

HR_DEFINE(hr_camera);

static hr_matrix world_to_screen(const hr_camera *camera, hr_vec2 at) {
    return hr_matrix_from(&(hr_transform){.at = hr_rect_center(camera->viewport),
                                          .origin = at,
                                          .rotation = -camera->rotation,
                                          .scale = camera->zoom});
}

/// Centres a view that is wider than its bounds.
static float keep_within(float center, float seen, float start, float length) {
    if (seen >= length) return start + length / 2;
    return hr_clamp(center, start + seen / 2, start + length - seen / 2);
}

static hr_vec2 bounded(const hr_camera *camera, hr_vec2 at) {
    hr_rect bounds = camera->bounds;
    if (!(bounds.width > 0 && bounds.height > 0)) return at;
    hr_matrix to_world = hr_matrix_invert(world_to_screen(camera, hr_vec2(0, 0)));
    hr_rect seen = hr_matrix_bounds(to_world, camera->viewport);
    return hr_vec2(keep_within(at.x, seen.width, bounds.x, bounds.width),
                   keep_within(at.y, seen.height, bounds.y, bounds.height));
}

void hr_camera_follow(const hr_context *ctx, hr_camera *camera, hr_vec2 point) {
    hr_vec2 gap =
        hr_sub(point, hr_rect_clamp(hr_rect_around(camera->at, camera->dead_zone), point));
    float share = camera->lag > 0 ? 1 - hr_exp(-ctx->dt / camera->lag) : 1;
    camera->at = hr_add(camera->at, hr_scale(gap, share));
}

void hr_camera_shake(hr_camera *camera, float distance, float seconds) {
    if (!(distance >= camera->shake && seconds > 0)) return;
    camera->shake = distance;
    camera->shake_decay = distance / seconds;
}

void hr_camera_tick(hr_context *ctx, hr_camera *camera) {
    camera->at = bounded(camera, camera->at);
    camera->step = camera->has_ticked ? hr_sub(camera->at, camera->ticked_at) : hr_vec2(0, 0);
    camera->ticked_at = camera->at;
    camera->has_ticked = true;
    camera->shake_offset = hr_vec2(0, 0);
    if (camera->shake <= 0) return;
    camera->shake_offset = hr_random_vector(ctx, camera->shake / 2, camera->shake);
    camera->shake = hr_max(camera->shake - camera->shake_decay * ctx->dt, 0);
}

void hr_camera_cut(hr_camera *camera, hr_vec2 at) {
    camera->at = at;
    camera->step = hr_vec2(0, 0);
    camera->has_ticked = false;
}

void hr_camera_zoom_at(hr_camera *camera, hr_vec2 screen, float zoom) {
    hr_vec2 before = hr_camera_to_world(camera, screen);
    camera->zoom = zoom;
    hr_camera_cut(camera, hr_add(camera->at, hr_sub(before, hr_camera_to_world(camera, screen))));
}

hr_vec2 hr_camera_to_world(const hr_camera *camera, hr_vec2 screen) {
    return hr_matrix_apply(hr_matrix_invert(world_to_screen(camera, camera->at)), screen);
}

hr_vec2 hr_camera_to_screen(const hr_camera *camera, hr_vec2 world) {
    return hr_matrix_apply(world_to_screen(camera, camera->at), world);
}

void hr_push_camera(const hr_context *ctx, const hr_camera *camera) {
    if (!(camera->viewport.width > 0 && camera->viewport.height > 0))
        hr_fail(ctx, "the camera has no viewport; set one, such as hr_rect(0, 0, 1280, 720)");
    hr_vec2 at = bounded(camera, hr_add(camera->at, hr_scale(camera->step, ctx->fraction)));
    hr_matrix matrix = world_to_screen(camera, at);
    matrix.origin = hr_add(matrix.origin, camera->shake_offset);
    hr_push_clip(ctx, camera->viewport);
    hr_scope_transform(ctx, matrix);
}
