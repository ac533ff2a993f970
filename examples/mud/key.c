// The key to the vault. Of two players who reach for it at once, the first gets it.
#include "mud.h"

HR_STRUCT(Key, (Thing, base));

static void key_init(Key *self, hr_context *ctx) {
    self->base = (Thing){.name = hr_name("A brass key"), .state = hr_name("lies here")};
    move_to(ctx, &self->base, hr_name("garden"));
}

static void taken(Key *self, hr_context *ctx, const Take *take) {
    if (!*self->base.room.text) return;
    move_to(ctx, &self->base, hr_name(""));
    hr_reply(ctx, take->when_taken);
}

// Left in the vault, it would be locked in for good.
static void dropped(Key *self, hr_context *ctx, const Drop *drop) {
    move_to(ctx, &self->base, hr_name_is(&drop->room, "vault") ? HALL : drop->room);
}

HR_HANDLERS(Key, (Take, taken), (Drop, dropped));
HR_OBJECT(Key, .init = key_init, .on = Key_on, .ignore_missing = true);
