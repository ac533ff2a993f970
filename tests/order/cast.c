#include "cast.h"

#include <stdlib.h>

HR_STRUCT(Value, (int, x));
HR_SYSTEM_MESSAGE(SystemValue, (int, x));

HR_STRUCT(Identity, (int, id));
HR_STRUCT(Actor, (Identity, base), (int, state), (Rules, rules));
HR_STRUCT(Director, (hr_handle, newest));

static hr_name tag_name(int tag) {
    hr_name name;
    snprintf(name.text, sizeof name.text, "tag %d", tag);
    return name;
}

static hr_handle actor_with_id(const hr_context *ctx, int id) {
    HR_EACH (ctx, actor, hr_all("actors")) {
        if (hr_base(ctx, actor.handle, Identity)->id == id) return actor.handle;
    }
    return (hr_handle){0};
}

static void send_value(hr_context *ctx, Route route, int target, int x) {
    hr_name tag = tag_name(target);
    switch (route) {
    case TO_ID: hr_send(ctx, actor_with_id(ctx, target), Value, .x = x); break;
    case TO_TAG: hr_send(ctx, hr_tagged("actors", tag.text), Value, .x = x); break;
    case TO_PARENT: hr_send(ctx, HR_PARENT, Value, .x = x); break;
    case TO_SYSTEM: hr_send(ctx, HR_PARENT, SystemValue, .x = x); break;
    }
}

static void note_pair(hr_context *ctx, Numbers *log, int first, int second) {
    Numbers_push(ctx, log, first);
    Numbers_push(ctx, log, second);
}

/// Returns whether a rule that fired blocks.
static bool fire_rules(const Actor *self, hr_context *ctx, bool on_event, int x) {
    bool blocks = false;
    for (int r = 0; r < Rules_count(ctx, self->rules); r++) {
        Rule rule = Rules_get(ctx, self->rules, r);
        if (rule.on_event != on_event || x < rule.low || x > rule.high) continue;
        blocks |= rule.blocks;
        for (int s = 0; s < Sends_count(ctx, rule.sends); s++) {
            Send send = Sends_get(ctx, rule.sends, s);
            int64_t value = (int64_t)send.a * x + send.b + send.c * self->state;
            if (llabs(value) > UINT16_MAX)
                hr_fail(ctx, "the value %lld does not fit in 16 bits", (long long)value);
            send_value(ctx, send.route, send.target, (int)value);
        }
    }
    return blocks;
}

static bool actor_input(Actor *self, hr_context *ctx, const hr_event *event) {
    Numbers_push(ctx, &hr_common(ctx, Observed)->visit, self->base.id);
    return fire_rules(self, ctx, true, event->finger);
}

static void actor_value(Actor *self, hr_context *ctx, const Value *value) {
    note_pair(ctx, &hr_common(ctx, Observed)->recv, self->base.id, value->x);
    fire_rules(self, ctx, false, value->x);
    self->state = (5 * self->state + abs(value->x) + 1) % 13;
}

static void actor_add_rule(Actor *self, hr_context *ctx, const AddRule *add) {
    Rules_push(ctx, &self->rules, add->rule);
}

static void actor_add_send(Actor *self, hr_context *ctx, const AddSend *add) {
    int count = Rules_count(ctx, self->rules);
    if (!count) hr_fail(ctx, "a send needs a `msg` or `evt` line before it");
    Sends_push(ctx, &Rules_at(ctx, self->rules, count - 1)->sends, add->send);
}

HR_HANDLERS(Actor, (Value, actor_value), (AddRule, actor_add_rule), (AddSend, actor_add_send));
HR_OBJECT(Actor, .input = actor_input, .on = Actor_on);

static void director_add_actor(Director *self, hr_context *ctx, const AddActor *add) {
    self->newest = hr_spawn(ctx, "actors", Actor, Identity, .id = add->id);
    for (int i = 0; i < Numbers_count(ctx, add->tags); i++) {
        hr_name tag = tag_name(Numbers_get(ctx, add->tags, i));
        hr_object_add_tag(ctx, self->newest, tag.text);
    }
}

static void director_missing(Director *self, hr_context *ctx, hr_message message) {
    if (!self->newest.index) hr_fail(ctx, "a rule needs an `obj` line before it");
    hr_forward(ctx, self->newest, message);
}

static void director_batch(HR_UNUSED Director *self, hr_context *ctx, const Batch *batch) {
    const int *numbers = Numbers_items(ctx, batch->triples);
    for (int i = 0; i + 2 < Numbers_count(ctx, batch->triples); i += 3)
        send_value(ctx, numbers[i] ? TO_TAG : TO_ID, numbers[i + 1], numbers[i + 2]);
    hr_common(ctx, Observed)->reached_parent = true;
}

static void director_value(HR_UNUSED Director *self, hr_context *ctx, const Value *value) {
    note_pair(ctx, &hr_common(ctx, Observed)->out, 0, value->x);
}

static void director_system_value(HR_UNUSED Director *self, hr_context *ctx,
                                  const SystemValue *value) {
    note_pair(ctx, &hr_common(ctx, Observed)->out, 1, value->x);
}

static bool director_input(HR_UNUSED Director *self, hr_context *ctx,
                           HR_UNUSED const hr_event *event) {
    hr_common(ctx, Observed)->reached_parent = true;
    return false;
}

HR_HANDLERS(Director, (AddActor, director_add_actor), (Batch, director_batch),
            (Value, director_value), (SystemValue, director_system_value));
HR_OBJECT(Director, .input = director_input, .missing = director_missing, .on = Director_on,
          .groups = HR_GROUPS({.name = "actors", .base = HR_SCHEMA(Identity)}),
          .common = HR_SCHEMA(Observed));
