// What everything in a room has in common.
#include "quest.h"

#include <math.h>

void quest_make_usable(hr_context *ctx, const QuestThing *thing) {
    hr_object_add_tag(ctx, ctx->self, "usable");
    hr_object_add_tag(ctx, ctx->self, quest_solid_tag(ctx, thing->level).text);
}

hr_name quest_solid_tag(const hr_context *ctx, int level) {
    return hr_name_from(ctx, hr_format(ctx, "solid on %d", level));
}

const QuestThing *quest_hero(const hr_context *ctx) {
    return hr_base(ctx, hr_first(ctx, hr_all("hero")), QuestThing);
}

float quest_distance(const QuestThing *a, const QuestThing *b) {
    return a->level == b->level ? hr_distance(a->body.at, b->body.at) : INFINITY;
}

hr_sprite quest_stand(const hr_context *ctx, const QuestThing *thing) {
    const hr_room *room = hr_common(ctx, hr_room);
    hr_vec2 at = thing->body.at;
    hr_sprite sprite = {.at = {at.x, at.y + 3},
                        .origin = HR_ORIGIN_BOTTOM,
                        .tint = hr_rgba(0xffffff, hr_room_opacity(ctx, room, at, thing->level)),
                        .z = hr_room_z(ctx, room, at, thing->level)};
    hr_draw_sprite(ctx, "shadow", .at = {at.x, at.y + 2}, .tint = sprite.tint, .z = sprite.z);
    return sprite;
}

void quest_animate_walk(hr_context *ctx, hr_animation *look, const char *sheet, hr_vec2 facing,
                        bool is_walking) {
    int row = fabsf(facing.x) > fabsf(facing.y) ? 2 + (facing.x > 0) : facing.y < 0;
    hr_animation_play(ctx, look, sheet, hr_format(ctx, "%s %d", is_walking ? "walk" : "stand", row),
                      .grid = {.width = 16, .height = 24}, .first = 4 * row,
                      .count = is_walking ? 4 : 1, .fps = 9);
    hr_animation_tick(ctx, look);
}
