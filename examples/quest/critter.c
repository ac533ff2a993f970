// An animal that potters about, and keeps out of the hero's way.
#include "quest.h"

HR_STRUCT(QuestCritter, (QuestThing, base), (hr_name, name), (hr_vec2, home), (hr_vec2, goal),
          (bool, faces_left), (hr_animation, look));

static void critter_init(QuestCritter *self, HR_UNUSED hr_context *ctx) {
    self->base.body.radius = 4;
    self->goal = self->home = self->base.body.at;
}

static void critter_tick(QuestCritter *self, hr_context *ctx) {
    hr_body *body = &self->base.body;
    const QuestThing *hero = quest_hero(ctx);
    bool is_startled = quest_distance(hero, &self->base) < 20;
    if (is_startled)
        self->goal = hr_add(body->at, hr_sub(body->at, hero->body.at));
    else if (hr_random_chance(ctx, ctx->dt / 3))
        self->goal = hr_add(self->home, hr_random_vector(ctx, 0, 32));

    hr_vec2 way = hr_sub(self->goal, body->at);
    if (hr_length(way) > 2) {
        const hr_map *map = hr_map_get(ctx, hr_common(ctx, hr_room)->map.text);
        hr_vec2 velocity = hr_scale(hr_normalize(way), is_startled ? 80 : 22);
        if (hr_body_slide(ctx, body, &velocity, hr_map_solids(map, self->base.level)).hit.found)
            self->goal = body->at;
        self->faces_left = way.x < 0;
        hr_animation_tick(ctx, &self->look);
    }
    hr_animation_play(ctx, &self->look, hr_format(ctx, "critters/%s", self->name.text), "walk",
                      .grid = {.width = 16, .height = 16}, .fps = 7);
}

static void critter_view(const QuestCritter *self, const hr_context *ctx) {
    hr_sprite sprite = quest_stand(ctx, &self->base);
    sprite.flip_x = self->faces_left;
    hr_draw_animation_with(ctx, &self->look, &sprite);
}

HR_OBJECT(QuestCritter, .init = critter_init, .tick = critter_tick, .view = critter_view);
