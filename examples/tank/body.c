// What players' and enemies' tanks have in common.
#include "tank.h"

float tank_turn_between(float from, float to) {
    return hr_atan2(hr_sin(to - from), hr_cos(to - from));
}

float tank_angle_to(const TankBody *body, hr_vec2 point) {
    return hr_atan2(point.y - body->at.y, point.x - body->at.x);
}

static float turned(float from, float to, float most) {
    return from + hr_clamp(tank_turn_between(from, to), -most, most);
}

void tank_turn_gun(TankBody *body, const hr_context *ctx, float angle) {
    body->aim = turned(body->aim, angle, 11 * ctx->dt);
}

static void keep_away(TankBody *body, hr_vec2 point, float distance, float firmness) {
    hr_vec2 away = hr_sub(body->at, point);
    float overlap = distance - hr_length(away);
    if (overlap > 0) body->at = hr_add(body->at, hr_scale(hr_normalize(away), overlap * firmness));
}

static void keep_out_of_walls(TankBody *body, hr_context *ctx) {
    hr_rect room = hr_rect(RADIUS, TOP + RADIUS, WIDTH - 2 * RADIUS, HEIGHT - TOP - 2 * RADIUS);
    body->at = hr_rect_clamp(room, body->at);
    const TankField *field = hr_common(ctx, TankField);
    for (int corner = 0; corner < 4; corner++) {
        hr_vec2 reach = hr_vec2(corner % 2 ? RADIUS : -RADIUS, corner < 2 ? RADIUS : -RADIUS);
        int cell = tank_cell_at(hr_add(body->at, reach));
        if (cell < 0 || !field->cells[cell]) continue;
        hr_rect wall = hr_rect_around(tank_cell_center(cell), hr_vec2(CELL, CELL));
        keep_away(body, hr_rect_clamp(wall, body->at), RADIUS, 1);
    }
}

static void keep_clear_of(TankBody *body, hr_context *ctx, const char *group) {
    HR_EACH (ctx, it, hr_all(group)) {
        const TankBody *other = hr_base(ctx, it.handle, TankBody);
        if (other != body && other->health) keep_away(body, other->at, 2 * RADIUS, 0.2f);
    }
}

void tank_settle(TankBody *body, hr_context *ctx) {
    body->was = body->at;
    body->flash = hr_max(body->flash - 5 * ctx->dt, 0);
    keep_clear_of(body, ctx, "players");
    keep_clear_of(body, ctx, "enemies");
    keep_out_of_walls(body, ctx);
}

void tank_drive(TankBody *body, hr_context *ctx, hr_vec2 wish, float speed) {
    if (hr_length(wish) == 0) return;
    body->heading = turned(body->heading, hr_atan2(wish.y, wish.x), 9 * ctx->dt);
    hr_vec2 forward = hr_polar(body->heading, 1);
    float pace = speed * hr_max(hr_dot(forward, wish), 0);
    body->at = hr_add(body->at, hr_scale(forward, pace * ctx->dt));
    keep_out_of_walls(body, ctx);
}

bool tank_take_hit(TankBody *body, hr_context *ctx) {
    body->flash = 1;
    if (--body->health > 0)
        tank_play(ctx, "clang", body->at);
    else
        tank_explode(ctx, body->at);
    return body->health == 0;
}

void tank_draw_body(const TankBody *body, const hr_context *ctx, hr_color color, float scale) {
    hr_vec2 at = hr_vec2_lerp(body->was, body->at, ctx->fraction);
    hr_color tint = hr_color_lerp(color, hr_rgb(0xffffff), body->flash);
    hr_draw_sprite(ctx, "hull", .at = hr_add(at, hr_vec2(3, 5)), .rotation = body->heading,
                   .scale = scale / 3, .tint = hr_rgba(0x100800, 0.3f));
    hr_draw_sprite(ctx, "hull", .at = at, .rotation = body->heading, .scale = scale / 3,
                   .tint = tint);
    hr_draw_sprite(ctx, "turret", .at = at, .rotation = body->aim, .scale = scale / 3,
                   .tint = tint);
    for (int i = 0; i < body->health; i++) {
        float x = at.x + 11 * ((float)i - (float)body->health / 2);
        hr_draw_rect(ctx, hr_rect(x + 1, at.y + 33 * scale, 9, 5), .color = color, .radius = 2);
    }
}
