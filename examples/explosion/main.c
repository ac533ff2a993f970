// An explosion and an apology, each recorded once and performed on everything in a room.
#include <herald/herald.h>
#include <stdio.h>

HR_STRUCT(PhysicalDamage, (int, points));
HR_STRUCT(FireDamage, (int, points));
HR_STRUCT(LoveMessage, (hr_name, text));

HR_STRUCT(Creature, (hr_name, name));

static void creature_hit(Creature *self, HR_UNUSED hr_context *ctx, const PhysicalDamage *damage) {
    printf("%s is hit for %d points!\n", self->name.text, damage->points);
}

static void creature_burn(Creature *self, HR_UNUSED hr_context *ctx, const FireDamage *damage) {
    printf("%s is burned for %d points!\n", self->name.text, damage->points);
}

static void creature_love(Creature *self, HR_UNUSED hr_context *ctx,
                          HR_UNUSED const LoveMessage *love) {
    printf("%s feels the love.\n", self->name.text);
}

HR_HANDLERS(Creature, (PhysicalDamage, creature_hit), (FireDamage, creature_burn),
            (LoveMessage, creature_love));
HR_OBJECT(Creature, .on = Creature_on, .ignore_missing = true);

HR_STRUCT(Door);

static void door_hit(HR_UNUSED Door *self, HR_UNUSED hr_context *ctx,
                     const PhysicalDamage *damage) {
    printf("Door sustains %d points of damage.\n", damage->points);
}

static void door_burn(HR_UNUSED Door *self, HR_UNUSED hr_context *ctx, const FireDamage *damage) {
    printf("Door is burned for %d points, and catches fire!\n", damage->points * 3 / 2);
}

HR_HANDLERS(Door, (PhysicalDamage, door_hit), (FireDamage, door_burn));
HR_OBJECT(Door, .on = Door_on, .ignore_missing = true);

static void explode(hr_context *ctx) {
    hr_action explosion = {0};
    hr_send(ctx, &explosion, PhysicalDamage, .points = 2);
    hr_send(ctx, &explosion, FireDamage, .points = 10);

    hr_perform(ctx, explosion, hr_all("things"));
}

static void apologize(hr_context *ctx) {
    hr_action apology = {0};
    hr_send(ctx, &apology, LoveMessage, .text = hr_name("Sorry!"));

    hr_perform(ctx, apology, hr_all("things"));
}

HR_STRUCT(Room, (int, moment));

static void room_init(HR_UNUSED Room *self, hr_context *ctx) {
    puts("Start...");
    hr_spawn(ctx, "things", Creature, Creature, .name = hr_name("Neil"));
    hr_spawn(ctx, "things", Door);
}

static void room_tick(Room *self, hr_context *ctx) {
    switch (self->moment++) {
    case 0: explode(ctx); break;
    case 1: apologize(ctx); break;
    case 2: puts("Done"); break;
    }
}

HR_OBJECT(Room, .init = room_init, .tick = room_tick, .groups = HR_GROUPS({.name = "things"}));
HR_GAME(explosion_story, .scenes = HR_SCENES(HR_SCENE("room", Room)));

// The story needs only a world and three ticks. Options such as --trace need a whole game.
int main(int argc, char **argv) {
    if (argc > 1) return hr_run(&explosion_story, argc, argv);

    hr_world *world = hr_world_create(&(hr_world_options){.root = HR_TYPE(Room)});
    for (int moment = 0; moment < 3; moment++) hr_world_tick(world);
    bool failed = hr_world_error(world);
    if (failed) fprintf(stderr, "%s\n", hr_world_error(world));
    hr_world_free(world);
    return failed;
}
