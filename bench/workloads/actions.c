// An explosion and an apology, recorded once and performed on every thing in a room: creatures and
// doors, mixed at random. Doors ignore the apology.
#include "scenario.h"

enum { MESSAGES_IN_THE_ACTION = 3, TARGETS_IN_A_ROUND = 100000 };

HR_STRUCT(PhysicalDamage, (int, points));
HR_STRUCT(FireDamage, (int, points));
HR_STRUCT(LoveMessage, (int, warmth));

HR_STRUCT(Wear, (int, dents), (int, burns), (int, love));

static void wear_hit(Wear *wear, const PhysicalDamage *damage) {
    wear->dents += damage->points;
}

static void wear_report(Wear *wear, hr_context *ctx, HR_UNUSED const Report *report) {
    hr_common(ctx, Checksum)->sum += (uint64_t)(wear->dents + 3 * wear->burns + 7 * wear->love);
}

#define WearEvents (PhysicalDamage, wear_hit), (Report, wear_report)

HR_STRUCT(Creature, (Wear, wear));

static void creature_burn(Creature *self, const FireDamage *damage) {
    self->wear.burns += damage->points;
}

static void creature_love(Creature *self, const LoveMessage *love) {
    self->wear.love += love->warmth;
}

HR_HANDLERS(Creature, HR_INCLUDE(wear, WearEvents), (FireDamage, creature_burn),
            (LoveMessage, creature_love));
HR_OBJECT(Creature, .on = Creature_on, .ignore_missing = true);

HR_STRUCT(Door, (Wear, wear));

static void door_burn(Door *self, const FireDamage *damage) {
    self->wear.burns += damage->points * 3 / 2;
}

HR_HANDLERS(Door, HR_INCLUDE(wear, WearEvents), (FireDamage, door_burn));
HR_OBJECT(Door, .on = Door_on, .ignore_missing = true);

HR_STRUCT(BlastRoom, (hr_action, explosion));

static void furnish(BlastRoom *self, hr_context *ctx, const Job *job) {
    uint64_t seed = job->seed;
    for (int i = 0; i < job->size; i++) {
        const hr_type *type = bench_random_below(&seed, 2) ? HR_TYPE(Door) : HR_TYPE(Creature);
        hr_spawn_type(ctx, "objects", type, (hr_message){0});
    }
    hr_send(ctx, &self->explosion, PhysicalDamage, .points = 2);
    hr_send(ctx, &self->explosion, FireDamage, .points = 10);
    hr_send(ctx, &self->explosion, LoveMessage, .warmth = 1);
}

static void explode(BlastRoom *self, hr_context *ctx) {
    hr_perform(ctx, self->explosion, hr_all("objects"));
}

HR_HANDLERS(BlastRoom, (Job, furnish));
HR_OBJECT(BlastRoom, .distribute = explode, .on = BlastRoom_on,
          .groups = HR_GROUPS({.name = "objects"}), .common = HR_SCHEMA(Checksum));

static void *start(const bench_job *job) {
    return scenario_start(HR_TYPE(BlastRoom), job, false);
}

static size_t run(void *state) {
    const scenario *running = state;
    scenario_tick(running, TARGETS_IN_A_ROUND / running->size);
    return (size_t)TARGETS_IN_A_ROUND * MESSAGES_IN_THE_ACTION;
}

BENCH_WORKLOAD(actions, .name = "actions", .sizes = {100, 100000}, .peers = {"Ruby recorder"},
               .rounds = 10);
BENCH_SIDE(actions, .workload = "actions", .name = BENCH_HERALD, .start = start, .run = run,
           .checksum = scenario_checksum, .stop = scenario_stop);
BENCH_SIDE(ruby_actions, .workload = "actions", .name = "Ruby recorder",
           .command = {"ruby", "--yjit", BENCH_DIR "/peers/ruby/actions.rb"});
