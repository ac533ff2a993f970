// Tags, `match` and broadcasts. The size is that of the group, except in `tags-on-one`.
#include "trial.h"

static hr_handle anyone(trial *self) {
    return self->objects[bench_random_below(&self->seed, (size_t)self->size)];
}

static void tag_all(void *self, hr_context *ctx) {
    trial_spawn_units(self, ctx);
    HR_EACH (ctx, it, hr_all("objects")) hr_object_add_tag(ctx, it.handle, "burning");
}

/// Tags an object at random, and untags another; after all of that, the set is read once.
static void change_tags(trial *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) {
        hr_object_add_tag(ctx, anyone(self), "burning");
        hr_object_remove_tag(ctx, anyone(self), "burning");
    }
    self->sum += hr_first(ctx, hr_tagged("objects", "burning")).index;
}
EVENT_TRIAL("tags-change", tag_all, change_tags, 100, 10000, 100000);

static void change_between_reads(trial *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) {
        hr_object_add_tag(ctx, anyone(self), "burning");
        hr_object_remove_tag(ctx, anyone(self), "burning");
        if (i % 100 == 0) self->sum += hr_first(ctx, hr_tagged("objects", "burning")).index;
    }
}
EVENT_TRIAL("tags-between-reads", tag_all, change_between_reads, 100, 10000, 100000);

static void read_tagged(trial *self, hr_context *ctx) {
    HR_EACH (ctx, it, hr_tagged("objects", "burning"))
        self->sum += hr_object_has_tag(ctx, it.handle, "burning");
}
EVENT_TRIAL("tags-read", tag_all, read_tagged, 100, 10000, 100000);

static void send_to_tagged(HR_UNUSED trial *self, hr_context *ctx) {
    hr_send(ctx, hr_tagged("objects", "burning"), Poke, 1);
}
EVENT_TRIAL("tags-send", tag_all, send_to_tagged, 100, 10000, 100000);

/// Spawns and tags an object, and destroys an old one.
static void replace_tagged(trial *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) {
        hr_handle *object = &self->objects[bench_random_below(&self->seed, (size_t)self->size)];
        hr_destroy(ctx, *object);
        *object = hr_spawn(ctx, "objects", Unit);
        hr_object_add_tag(ctx, *object, "burning");
    }
}
EVENT_TRIAL("tags-churn", tag_all, replace_tagged, 100, 10000, 100000);

static hr_name numbered(int number) {
    hr_name name = hr_name("tag-");
    for (char *digit = name.text + strlen(name.text); number; number /= 10)
        *digit++ = (char)('0' + number % 10);
    return name;
}

/// Gives an object a tag of its own, finds it by that, and takes it away.
static void use_own_tags(trial *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) hr_object_add_tag(ctx, self->objects[i], numbered(i).text);
    for (int i = 0; i < self->size; i++) {
        hr_name tag = numbered(i);
        hr_object_remove_tag(ctx, hr_first(ctx, hr_tagged("objects", tag.text)), tag.text);
    }
}
EVENT_TRIAL("tags-unique", trial_spawn_units, use_own_tags, 100, 10000, 100000);

/// Adds one of many tags to the same object, asks for it, and removes it.
static void tag_one(trial *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) hr_object_add_tag(ctx, ctx->self, numbered(i).text);
    for (int i = self->size; i-- > 0;) {
        self->sum += hr_object_has_tag(ctx, ctx->self, numbered(i).text);
        hr_object_remove_tag(ctx, ctx->self, numbered(i).text);
    }
}
EVENT_TRIAL("tags-on-one", NULL, tag_one, 4, 1000, 10000);

/// An operation is one member judged. A tenth of them match.
static void send_to_matching(HR_UNUSED trial *self, hr_context *ctx) {
    hr_send(ctx, hr_match("objects", Team, 3), Poke, 1);
}
EVENT_TRIAL("match", trial_spawn_units, send_to_matching, 100, 10000, 100000);

static void send_to_all(HR_UNUSED trial *self, hr_context *ctx) {
    hr_send(ctx, hr_all("objects"), Poke, 1);
}
EVENT_TRIAL("broadcast", trial_spawn_units, send_to_all, 100, 10000, 100000);

static void poke_siblings(HR_UNUSED void *self, hr_context *ctx) {
    hr_send(ctx, HR_SIBLINGS, Poke, 1);
}

static void send_to_siblings(trial *self) {
    hr_world_call(self->runner.world, self->objects[0], poke_siblings, NULL);
}
TRIAL("siblings", trial_spawn_units, send_to_siblings, 100, 10000, 100000);

static void visit_all(trial *self, hr_context *ctx) {
    HR_EACH (ctx, it, hr_all("objects")) self->sum += it.handle.index;
}
EVENT_TRIAL("each", trial_spawn_units, visit_all, 100, 10000, 100000);
