// Limits of values, objects, messages and timers.
#include "limits/limit.h"
#include "support/world.h"

static void make_name(hr_context *ctx) {
    assert_int_equal(strlen(hr_name_from(ctx, repeated("n", amount)).text), amount);
}

HR_ARRAY(Octets, uint8_t);

/// The last push finds the array full, where its room would usually double.
static void grow_array(hr_context *ctx) {
    Octets octets = {0};
    Octets_resize(ctx, &octets, HR_MAX_OWNED_SIZE / 4 * 3);
    Octets_resize(ctx, &octets, (int)amount - 1);
    Octets_push(ctx, &octets, 7);
    assert_int_equal(Octets_get(ctx, octets, (int)amount - 1), 7);
    assert_in_range(hr_world_size(ctx->world), amount, 2 * amount);
}

static void make_string(hr_context *ctx) {
    hr_string text = hr_string_format(ctx, "%*s", (int)amount - 1, "");
    assert_int_equal(strlen(hr_string_text(ctx, text)), amount - 1);
}

static void take_scratch(hr_context *ctx) {
    ((char *)hr_scratch(ctx, NULL, (size_t)amount))[amount - 1] = 1;
}

/// Has the next one spawned, until `left` is 1. `manner` says when.
HR_STRUCT(Link, (int, left), (int, manner));
HR_DECLARE(Link);

enum { IN_INIT = 'i', IN_TICK = 't', IN_LEAVE = 'l' };
static int links;

static void spawn_link(hr_context *ctx, const char *group, int left, int manner) {
    if (!left) return;
    links++;
    hr_handle link = hr_spawn(ctx, group, Link, Link, left, manner);
    if (manner == IN_LEAVE) hr_destroy(ctx, link);
}

static void link_init(Link *self, hr_context *ctx) {
    if (self->manner == IN_INIT) spawn_link(ctx, HR_OWN_GROUP, self->left - 1, IN_INIT);
    if (self->manner == IN_TICK) hr_object_catch_up(ctx, ctx->self);
}

static void link_tick(Link *self, hr_context *ctx) {
    if (self->manner == IN_TICK) spawn_link(ctx, HR_OWN_GROUP, self->left - 1, IN_TICK);
}

static void link_leave(Link *self, hr_context *ctx) {
    if (self->manner == IN_LEAVE) spawn_link(ctx, HR_OWN_GROUP, self->left - 1, IN_LEAVE);
}

HR_OBJECT(Link, .init = link_init, .tick = link_tick, .leave = link_leave);

static void start_chain(hr_context *ctx) {
    spawn_link(ctx, "a", (int)amount, *tried->variant);
}

static const char *chain_spawns(void) {
    hr_world *world = start_world();
    hr_world_tick(world);
    const char *error = as_root(world, start_chain);
    return *error ? error : held_to(links);
}

HR_STRUCT(Mote, (int, count));
HR_STRUCT(Small, (int64_t, number));
HR_STRUCT(Middling, (uint8_t, bytes, 1000));
HR_STRUCT(Largest, (uint8_t, bytes, HR_MAX_MESSAGE_SIZE));

static int64_t arrivals;

static void mote_tick(HR_UNUSED Mote *self, HR_UNUSED hr_context *ctx) {
    arrivals++;
}

static void mote_missing(Mote *self, hr_context *ctx, HR_UNUSED hr_message message) {
    mote_tick(self, ctx);
}

HR_OBJECT(Mote, .tick = mote_tick, .missing = mote_missing);

static void spawn_all_but_the_root(hr_context *ctx) {
    for (int i = 1; i < amount; i++) hr_spawn(ctx, "a", Mote);
    hr_send(ctx, hr_all("a"), Small);
}

static const char *fill_world(void) {
    hr_world *world = start_world();
    if (*as_root(world, spawn_all_but_the_root) || !hr_world_tick(world)) return error_of(world);
    assert_int_equal(arrivals, 2 * (amount - 1));
    assert_true(hr_world_close(world));
    return "";
}

static void send_copies(hr_context *ctx, const hr_schema *schema, int64_t count) {
    static const Largest zeros;
    hr_handle mote = hr_spawn(ctx, "a", Mote);
    for (int i = 0; i < count; i++) hr_forward(ctx, mote, ((hr_message){schema, &zeros}));
}

static void send_small(hr_context *ctx) {
    send_copies(ctx, HR_SCHEMA(Small), amount);
}

static void send_middling(hr_context *ctx) {
    send_copies(ctx, HR_SCHEMA(Middling), amount / (int64_t)(sizeof(Middling) + 48));
}

static void send_largest(hr_context *ctx) {
    send_copies(ctx, HR_SCHEMA(Largest), amount / (int64_t)(sizeof(Largest) + 48));
}

static void start_timers(hr_context *ctx) {
    for (int i = 0; i < amount; i++) hr_timer_after(ctx, (1 + i % 4) / 60.0, Small, i);
}

static const char *fill_timers(void) {
    hr_world *world = start_world_with((hr_world_options){.root = HR_TYPE(Mote)});
    if (*as_root(world, start_timers)) return error_of(world);
    for (int i = 0; i < 6; i++) assert_true(hr_world_tick(world));
    return held_to((double)arrivals - 6);
}

static void wait_ticks(hr_context *ctx) {
    hr_timer timer = hr_timer_after(ctx, (double)amount / 60, Small);
    assert_float_equal(hr_timer_remaining(ctx, timer), (float)amount / 60, 4);
}

static void repeat_in_microseconds(hr_context *ctx) {
    assert_true(hr_timer_is_pending(ctx, hr_timer_every(ctx, (double)amount / 1e6, Small)));
}

const limit model_limits[] = {
    {"name", HR_MAX_NAME_LENGTH, "the limit is 47", .callback = make_name},
    {"array", HR_MAX_OWNED_SIZE, "0 to 1073741824 bytes", .callback = grow_array, .megabytes = 3072,
     .is_costly = true},
    {"string", HR_MAX_OWNED_SIZE, "under 1073741824 bytes", .callback = make_string,
     .megabytes = 1024, .is_costly = true},
    {"scratch", HR_MAX_SCRATCH_SIZE, "the limit is 1073741824", .callback = take_scratch,
     .megabytes = 1024},
    {"spawns in init", HR_MAX_DEPTH, "nested 128 deep", .attempt = chain_spawns, .variant = "init"},
    {"spawns in catch-up ticks", 1000, "latest of 1000 objects", .attempt = chain_spawns,
     .variant = "tick"},
    {"spawns in leave", 100000, "more than 100000 new objects", .attempt = chain_spawns,
     .variant = "leave"},
    {"objects", HR_MAX_OBJECTS, "limit of 16777216 objects", .attempt = fill_world,
     .megabytes = 1536, .is_costly = true},
    {"mail of small messages", 10000000, "passed 512 MiB", .callback = send_small, .step = 2000000,
     .megabytes = 1024, .is_costly = true},
    {"mail of middling messages", HR_MAX_MAIL_SIZE, "passed 512 MiB", .callback = send_middling,
     .step = 8 * MIB, .megabytes = 1024, .is_costly = true},
    {"mail of the largest messages", HR_MAX_MAIL_SIZE, "passed 512 MiB", .callback = send_largest,
     .step = MIB, .megabytes = 1024, .is_costly = true},
    {"timers", HR_MAX_TIMERS, "limit of 16777216 timers", .attempt = fill_timers, .megabytes = 4096,
     .is_costly = true},
    {"timer delay", HR_MAX_TIMER_TICKS, "from 0 to 17895697", .callback = wait_ticks},
    {"timer period", (int64_t)(HR_MIN_TIMER_PERIOD * 1e6), "from 0.001",
     .callback = repeat_in_microseconds, .step = -1},
    {0}};
