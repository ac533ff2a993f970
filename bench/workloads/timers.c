#include "workloads/timers.h"

#include <herald/herald.h>
#include <stdlib.h>

BENCH_WORKLOAD(timers, .name = "timers", .sizes = {1000, 1000000}, .peers = {"std::priority_queue"},
               .rounds = 6);

HR_ARRAY(AlarmNumbers, uint32_t);
HR_ARRAY(AlarmTimers, hr_timer);
HR_STRUCT(Alarm, (uint32_t, number));
HR_STRUCT(Alarms, (AlarmTimers, timers), (AlarmNumbers, delays), (AlarmNumbers, victims),
          (uint32_t, starts), (uint32_t, cancels), (uint64_t, checksum));
HR_STRUCT(AlarmPlan, (uint64_t, size), (uint64_t, seed));

static hr_timer start_alarm(Alarms *self, hr_context *ctx, uint32_t number) {
    uint32_t ticks = AlarmNumbers_items(ctx, self->delays)[self->starts++ % TIMERS_INPUTS];
    return hr_timer_after(ctx, ticks * (1 / 60.0), Alarm, number);
}

static void alarms_plan(Alarms *self, hr_context *ctx, const AlarmPlan *plan) {
    AlarmNumbers_resize(ctx, &self->delays, TIMERS_INPUTS);
    AlarmNumbers_resize(ctx, &self->victims, TIMERS_INPUTS);
    timers_draw_inputs(&(bench_job){.size = plan->size, .seed = plan->seed},
                       AlarmNumbers_at(ctx, self->delays, 0),
                       AlarmNumbers_at(ctx, self->victims, 0));
    for (uint32_t number = 0; number < plan->size; number++)
        AlarmTimers_push(ctx, &self->timers, start_alarm(self, ctx, number));
}

static void alarms_ring(Alarms *self, hr_context *ctx, const Alarm *alarm) {
    self->checksum = timers_note_firing(self->checksum, alarm->number);
    hr_timer next = start_alarm(self, ctx, alarm->number);
    *AlarmTimers_at(ctx, self->timers, (int)alarm->number) = next;
}

static void alarms_tick(Alarms *self, hr_context *ctx) {
    hr_timer *timers = AlarmTimers_at(ctx, self->timers, 0);
    const uint32_t *victims = AlarmNumbers_items(ctx, self->victims);
    for (uint32_t i = timers_cancels_in_a_tick((size_t)AlarmTimers_count(ctx, self->timers));
         i--;) {
        uint32_t number = victims[self->cancels++ % TIMERS_INPUTS];
        hr_timer_cancel(ctx, timers[number]);
        timers[number] = start_alarm(self, ctx, number);
    }
}

HR_HANDLERS(Alarms, (AlarmPlan, alarms_plan), (Alarm, alarms_ring));
HR_OBJECT(Alarms, .tick = alarms_tick, .on = Alarms_on);

typedef struct side {
    hr_world *world;
    int ticks;
} side;

static const Alarms *alarms_of(const side *state) {
    return hr_world_peek(state->world, hr_world_root(state->world), Alarms);
}

static void *start(const bench_job *job) {
    side *state = malloc(sizeof *state);
    if (!state) return NULL;
    state->world = hr_world_create(&(hr_world_options){
        .root = HR_TYPE(Alarms), .init = hr_message(AlarmPlan, job->size, job->seed)});
    state->ticks = timers_ticks_in_a_round(job->size);
    return state;
}

static size_t run(void *argument) {
    const side *state = argument;
    uint32_t before = alarms_of(state)->starts;
    for (int i = 0; i < state->ticks; i++) hr_world_tick(state->world);
    return alarms_of(state)->starts - before;
}

static uint64_t checksum(void *state) {
    return alarms_of(state)->checksum;
}

static void stop(void *state) {
    hr_world_free(((side *)state)->world);
    free(state);
}

BENCH_SIDE(timers, .workload = "timers", .name = BENCH_HERALD, .start = start, .run = run,
           .checksum = checksum, .stop = stop);
