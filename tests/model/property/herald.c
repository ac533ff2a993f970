// The same rules as Herald objects, on the public API.
#include "rules.h"
#include "support/test.h"

HR_STRUCT(Note, (int, value), (int, fuel));
HR_STRUCT(Nudge, (int, value));
HR_SYSTEM_MESSAGE(Alarm, (int, value), (int, fuel));
HR_STRUCT(Being, (int, id), (uint32_t, mood), (int, fuel));

static const char *const group_names[GROUPS] = {"first", "second"};
static const char *const tag_names[TAGS] = {"red", "blue"};

static play *game;
static hr_handle handles[MOST_OBJECTS];
/// By a handle's index, which is enough to name a sender within an event.
static int ids[MOST_OBJECTS];

static bool call(Being *self, hr_context *ctx, occasion why, int value, int fuel) {
    handles[self->id] = ctx->self;
    ids[ctx->self.index] = self->id;
    return behave(&(turn){game, ctx, self->id, ids[ctx->sender.index], &self->mood}, why, value,
                  fuel);
}

#define CALLBACK(T, name, why, fuel)                                    \
    HR_UNUSED static void T##_##name(struct T *self, hr_context *ctx) { \
        call(&self->base, ctx, why, 0, fuel);                           \
    }
#define INPUT(T, name, why)                                             \
    HR_UNUSED static bool T##_##name(struct T *self, hr_context *ctx,   \
                                     HR_UNUSED const hr_event *event) { \
        return call(&self->base, ctx, why, 0, 2);                       \
    }
#define HANDLER(T, Message, why)                                         \
    HR_UNUSED static void T##_##Message(struct T *self, hr_context *ctx, \
                                        const struct Message *message) { \
        call(&self->base, ctx, why, message->value, message->fuel);      \
    }

// clang-format off
#define SPECIES(T)                                                     \
    HR_STRUCT(T, (Being, base));                                       \
    CALLBACK(T, init, ON_INIT, self->base.fuel)                        \
    CALLBACK(T, tick, ON_TICK, 3)                                      \
    CALLBACK(T, distribute, ON_DISTRIBUTE, 3)                          \
    CALLBACK(T, leave, ON_LEAVE, 1)                                    \
    INPUT(T, capture, ON_CAPTURE)                                      \
    INPUT(T, input, ON_INPUT)                                          \
    HANDLER(T, Note, ON_NOTE)                                          \
    HANDLER(T, Alarm, ON_ALARM)                                        \
    static void T##_Nudge(struct T *self, const Nudge *message) {      \
        nudge(&self->base.mood, message->value);                       \
    }                                                                  \
    HR_PP_END
// clang-format on
#define AS_ANY(T) .init = T##_init, .tick = T##_tick, .input = T##_input, .on = T##_on
#define AS_PARENT(T)                                                                     \
    AS_ANY(T), .distribute = T##_distribute, .capture = T##_capture, .leave = T##_leave, \
               .groups = HR_GROUPS({.name = "first"}, {.name = "second"})

SPECIES(Leaf);
SPECIES(Mover);
SPECIES(Parent);
SPECIES(Guard);

static void mover_move(Mover *self, HR_UNUSED float dt) {
    nudge(&self->base.mood, 1);
}

HR_HANDLERS(Leaf, (Note, Leaf_Note), (Nudge, Leaf_Nudge));
HR_HANDLERS(Mover, (Note, Mover_Note), (Nudge, Mover_Nudge));
HR_HANDLERS(Parent, (Note, Parent_Note), (Nudge, Parent_Nudge));
HR_HANDLERS(Guard, (Note, Guard_Note), (Nudge, Guard_Nudge), (Alarm, Guard_Alarm));
HR_OBJECT(Leaf, AS_ANY(Leaf));
HR_OBJECT(Mover, AS_ANY(Mover), .move = mover_move, .leave = Mover_leave);
HR_OBJECT(Parent, AS_PARENT(Parent));
HR_OBJECT(Guard, AS_PARENT(Guard));

static hr_target target_of(address which) {
    switch (which.route) {
    case TO_PARENT: return HR_PARENT;
    case TO_SIBLINGS: return HR_SIBLINGS;
    case TO_GROUP: return hr_all(group_names[which.group]);
    default: return hr_tagged(group_names[which.group], tag_names[which.tag]);
    }
}

static void send(void *ctx, address to, note message) {
    hr_handle object = handles[to.object];
    if (to.route == TO_OBJECT_AFTER_EVENT)
        hr_defer(ctx, object, Note, message.value, message.fuel);
    else if (to.route == TO_OBJECT && message.topic == NUDGE)
        hr_send(ctx, object, Nudge, message.value);
    else if (to.route == TO_OBJECT)
        hr_send(ctx, object, Note, message.value, message.fuel);
    else if (message.topic == NUDGE)
        hr_send(ctx, target_of(to), Nudge, message.value);
    else if (message.topic == ALARM)
        hr_send(ctx, target_of(to), Alarm, message.value, message.fuel);
    else
        hr_send(ctx, target_of(to), Note, message.value, message.fuel);
}

static bool spawn(void *ctx, int group, species kind, int object, int fuel) {
    const hr_type *types[] = {HR_TYPE(Leaf), HR_TYPE(Mover), HR_TYPE(Parent), HR_TYPE(Guard)};
    return hr_spawn_type(ctx, group < 0 ? HR_OWN_GROUP : group_names[group], types[kind],
                         hr_message(Being, object, (uint32_t)object, fuel))
        .index;
}

static void destroy(void *ctx, int object) {
    hr_destroy(ctx, handles[object]);
}

static void set_tag(void *caller, int tag, bool present) {
    hr_context *ctx = caller;
    (present ? hr_object_add_tag : hr_object_remove_tag)(ctx, ctx->self, tag_names[tag]);
}

static void pause_child(void *ctx, int child, bool paused) {
    hr_object_set_paused(ctx, handles[child], paused);
}

static void pass_on(void *ctx) {
    hr_pass_on(ctx);
}

static int list(void *caller, address which, int *objects) {
    const hr_context *ctx = caller;
    int count = 0;
    HR_EACH (ctx, it, target_of(which)) objects[count++] = hr_base(ctx, it.handle, Being)->id;
    assert_int_equal(hr_count(ctx, target_of(which)), count);
    return count;
}

void play_on_herald(play *result, uint32_t seed, int events) {
    static const engine herald = {send, spawn, destroy, set_tag, pause_child, pass_on, list};
    memset(handles, 0, sizeof handles);
    game = result;
    game->engine = &herald;
    hr_world *world = hr_world_create(
        &(hr_world_options){.root = HR_TYPE(Parent), .init = hr_message(Being, 1, seed, 3)});
    for (int event = 0; event < events; event++) {
        happening what = happening_of(event);
        if (what == TICK)
            hr_world_tick(world);
        else
            hr_world_input(
                world, &(hr_event){.kind = what == PRESS ? HR_EVENT_KEY_DOWN : HR_EVENT_KEY_UP});
    }
    if (hr_world_error(world)) fail_msg("%s", hr_world_error(world));
    hr_world_free(world);
}
