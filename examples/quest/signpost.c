// Stands where the road leaves a place, and opens the world map.
#include "quest.h"

HR_STRUCT(QuestSignpost, (QuestThing, base));

static void signpost_init(QuestSignpost *self, hr_context *ctx) {
    self->base.body.radius = 3;
    quest_make_usable(ctx, &self->base);
}

static void signpost_use(HR_UNUSED QuestSignpost *self, hr_context *ctx,
                         HR_UNUSED const QuestUse *use) {
    quest_open(ctx, "world_map");
}

static void signpost_view(const QuestSignpost *self, const hr_context *ctx) {
    hr_sprite sprite = quest_stand(ctx, &self->base);
    sprite.name = "signpost";
    hr_draw_sprite_with(ctx, &sprite);
}

HR_HANDLERS(QuestSignpost, (QuestUse, signpost_use));
HR_OBJECT(QuestSignpost, .init = signpost_init, .view = signpost_view, .on = QuestSignpost_on);
