// One run of a spell, from its source to the messages that it names. This shows what the sandbox
// and the checks cost, beside plain Lua that has neither.
#include "scenario.h"
#include "script_inputs.h"

HR_STRUCT(Scorch, (int, points));
HR_STRUCT(SpellParams, (int, power), (int, size));
HR_STRUCT(Sorcerer, (SpellParams, params));

static void sorcerer_job(Sorcerer *self, const Job *job) {
    self->params = (SpellParams){(int)(job->seed % 100), job->size};
}

static void sorcerer_tick(Sorcerer *self, hr_context *ctx) {
    self->params.power++;
    hr_script_result spell = hr_script_run(ctx, "spell", .text = SPELL,
                                           .params = {HR_SCHEMA(SpellParams), &self->params});
    if (spell.error) hr_fail(ctx, "%s", spell.error);
    for (int i = 0; i < hr_action_count(ctx, spell.action); i++) {
        const Scorch *scorch = hr_message_as(hr_action_step(ctx, spell.action, i), Scorch);
        hr_common(ctx, Checksum)->sum += scorch ? (uint64_t)scorch->points : 1;
    }
}

HR_HANDLERS(Sorcerer, (Job, sorcerer_job));
HR_OBJECT(Sorcerer, .tick = sorcerer_tick, .on = Sorcerer_on,
          .groups = HR_GROUPS({.name = "objects"}), .common = HR_SCHEMA(Checksum));

static void *start(const bench_job *job) {
    return scenario_start(HR_TYPE(Sorcerer), job, false);
}

static size_t run(void *state) {
    scenario_tick(state, SPELLS_IN_A_ROUND);
    return SPELLS_IN_A_ROUND;
}

BENCH_WORKLOAD(scripts, .name = "scripts", .sizes = {1, 10000},
               .peers = {"Lua, a new state", "Lua, compiled once"});
BENCH_SIDE(scripts, .workload = "scripts", .name = BENCH_HERALD, .start = start, .run = run,
           .checksum = scenario_checksum, .stop = scenario_stop);
