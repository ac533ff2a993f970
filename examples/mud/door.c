// The door to the vault. A key opens it, and so does enough damage. In time it is as it was.
#include "mud.h"

enum { SOUND = 22, SECONDS_OPEN = 60 };

HR_STRUCT(Burn);
HR_STRUCT(Restore);
HR_STRUCT(Door, (Thing, base), (int, health), (hr_timer, fire), (hr_timer, restoring));

static void door_init(Door *self, hr_context *ctx) {
    self->base = (Thing){hr_name("An oak door to the north"), .state = hr_name("is locked"),
                         .bars_the_way = true};
    self->health = SOUND;
    move_to(ctx, &self->base, HALL);
}

static void give_way(Door *self, hr_context *ctx, hr_name state) {
    self->base.state = state;
    self->base.bars_the_way = false;
    hr_timer_cancel(ctx, self->restoring);
    self->restoring = hr_timer_after(ctx, SECONDS_OPEN, Restore);
}

static void restore(Door *self, hr_context *ctx, HR_UNUSED const Restore *message) {
    hr_timer_cancel(ctx, self->fire);
    door_init(self, ctx);
    announce(ctx, &self->base, hr_string_format(ctx, "The door is whole and locked once more."));
}

static void unlock(Door *self, hr_context *ctx, const Unlock *attempt) {
    const char *answer = "The door is not locked.";
    if (self->base.bars_the_way && hr_same(attempt->key, hr_common(ctx, Landmarks)->key)) {
        give_way(self, ctx, hr_name("stands open"));
        announce(ctx, &self->base, hr_string_format(ctx, "The key turns, and the door opens."));
        return;
    }
    if (self->base.bars_the_way) answer = "You need the key.";
    hr_send(ctx, ctx->sender, Tell, hr_string_format(ctx, "%s", answer));
}

static void damage(Door *self, hr_context *ctx, int points, const char *news) {
    if (self->health <= 0) return;
    announce(ctx, &self->base, hr_string_format(ctx, "%s", news));
    self->health -= points;
    if (self->health > 0) return;
    hr_timer_cancel(ctx, self->fire);
    give_way(self, ctx, hr_name("lies in ashes"));
    announce(ctx, &self->base, hr_string_format(ctx, "The door collapses into ashes."));
}

static void hit(Door *self, hr_context *ctx, const PhysicalDamage *blow) {
    damage(self, ctx, blow->points,
           hr_format(ctx, "The door sustains %d points of damage.", blow->points));
}

static void ignite(Door *self, hr_context *ctx, const FireDamage *fire) {
    int points = fire->points + fire->points / 2;
    damage(self, ctx, points,
           hr_format(ctx, "The door is burned for %d points, and catches fire!", points));
    if (self->health > 0 && !hr_timer_is_pending(ctx, self->fire))
        self->fire = hr_timer_every(ctx, 1, Burn);
}

static void burn(Door *self, hr_context *ctx, HR_UNUSED const Burn *message) {
    damage(self, ctx, 1, "The door burns.");
}

static void douse(Door *self, hr_context *ctx, HR_UNUSED const Douse *message) {
    if (!hr_timer_is_pending(ctx, self->fire)) return;
    hr_timer_cancel(ctx, self->fire);
    announce(ctx, &self->base, hr_string_format(ctx, "The fire on the door goes out."));
}

HR_HANDLERS(Door, (Unlock, unlock), (Restore, restore), (PhysicalDamage, hit), (FireDamage, ignite),
            (Burn, burn), (Douse, douse));
HR_OBJECT(Door, .init = door_init, .on = Door_on, .ignore_missing = true);
