// The crowd as a game would write it: an object for each sprite, and a meter above them.
#include "crowd.h"

#include <herald/herald.h>

HR_DEFINE(Walker);
HR_DEFINE(Crowd);

static void walker_move(Walker *self, HR_UNUSED float dt) {
    self->at = hr_add(self->at, self->velocity);
}

static void walker_view(const Walker *self, const hr_context *ctx) {
    const hr_vec2 to_center = {CROWD_SPRITE_SIDE / 2.0f, CROWD_SPRITE_SIDE / 2.0f};
    hr_draw_sprite(ctx, "gems/0", .at = hr_add(self->at, to_center));
}

HR_OBJECT(Walker, .move = walker_move, .view = walker_view);

static void crowd_init(Crowd *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) {
        Walker walker = crowd_walker((size_t)i, self->seed);
        hr_spawn(ctx, "walkers", Walker, Walker, walker.at, walker.velocity);
    }
}

HR_OBJECT(Crowd, .init = crowd_init, .groups = HR_GROUPS({.name = "walkers"}));

HR_GAME(crowd, .scenes = HR_SCENES(HR_SCENE("million", Crowd, Crowd, .size = 1000000)),
        .globals = HR_GLOBALS(HR_GLOBAL("meter", hr_frame_rate_meter)));
