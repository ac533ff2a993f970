// Starting, pausing, firing and ending timers.
#include "model/state.h"

HR_DEFINE(hr_timer);

enum { PREFETCH_DISTANCE = 8, LEAST_ENTRIES_TO_PURGE = 1024 };

static double tick_rate(const hr_world *world) {
    return world->options.tick_rate ? world->options.tick_rate : 60;
}

double hr_timers_seconds(const hr_world *world, int64_t time) {
    return (double)time / (double)HR_ONE_TICK / tick_rate(world);
}

/// To the nearest tick.
HR_INLINE int32_t ticks_left(const hr_timers *timers, const hr_timer_record *record) {
    return (int32_t)((hr_timer_time_left(timers, record) + HR_ONE_TICK / 2) / HR_ONE_TICK);
}

HR_INLINE void schedule(hr_world *world, uint32_t index) {
    hr_timers *timers = &world->state.timers;
    const hr_timer_record *record = &timers->records.items[index];
    int32_t ticks = ticks_left(timers, record);
    hr_wheel_entry entry = {timers->wheel.now + (uint32_t)(ticks < 1 ? 1 : ticks), index,
                            record->order};
    hr_wheel_add(&timers->wheel, &world->heap, entry);
}

static uint32_t add_record(const hr_context *ctx, const hr_schema *schema) {
    hr_timers *timers = &ctx->world->state.timers;
    if (timers->records.count > HR_MAX_TIMERS)
        hr_fail(ctx,
                "cannot start a timer for %s: the world is at its limit of %d timers; cancel those "
                "that are done",
                schema->name, HR_MAX_TIMERS);
    timers->records.count += !timers->records.count;
    hr_heap_vector_reserve(&ctx->world->heap, &timers->records, timers->records.count + 1);
    return timers->records.count++;
}

HR_INLINE void join_owner(hr_world *world, uint32_t index, uint32_t owner) {
    hr_timers *timers = &world->state.timers;
    if (owner >= timers->owners.count) {
        hr_heap_vector_reserve(&world->heap, &timers->owners, owner + 1);
        timers->owners.count = owner + 1;
    }
    hr_owned_timers *owned = &timers->owners.items[owner];
    timers->records.items[index].position = owned->count;
    *hr_heap_vector_add(&world->heap, owned) = index;
}

/// A copy of a size that the compiler knows needs no call.
HR_INLINE void copy_message(void *to, const void *from, size_t size) {
    if (size == sizeof(uint32_t))
        memcpy(to, from, sizeof(uint32_t));
    else
        memcpy(to, from, size);
}

HR_INLINE void keep_message(hr_world *world, hr_timer_record *record, hr_message message) {
    const hr_schema *schema = record->schema = message.schema;
    if (!hr_timer_holds_in_place(schema))
        record->message.block = hr_heap_alloc(&world->heap, schema->size);
    void *data = hr_timer_data(record);
    copy_message(data, message.data, schema->size);
    if (schema->owns) hr_store_unshare(&world->state.store, schema, data);
}

HR_NORETURN static void fail_for_time(const hr_context *ctx, double seconds, bool repeats,
                                      const hr_schema *schema, const char *where) {
    hr_fail(ctx, "the timer for %s, started at %s, has a %s of %g seconds; give it from %g to %.0f",
            schema->name, where, repeats ? "period" : "delay", seconds,
            repeats ? HR_MIN_TIMER_PERIOD : 0, HR_MAX_TIMER_TICKS / tick_rate(ctx->world) - 0.5);
}

hr_timer hr_timer_start(hr_context *ctx, double seconds, bool repeats, hr_message message,
                        const char *where) {
    hr_world *world = ctx->world;
    hr_timers *timers = &world->state.timers;
    double ticks = seconds * tick_rate(world);
    if (!message.schema) hr_fail(ctx, "the message of the timer started at %s is empty", where);
    if (!(seconds >= (repeats ? HR_MIN_TIMER_PERIOD : 0) && ticks <= HR_MAX_TIMER_TICKS))
        fail_for_time(ctx, seconds, repeats, message.schema, where);
    if (message.schema->size > HR_MAX_MESSAGE_SIZE) hr_letter_start(ctx, message.schema, where);
    const hr_slot *slot = hr_living_slot(world, ctx->self);
    if (!slot) return (hr_timer){0};

    uint32_t index = timers->first_free ? timers->first_free : add_record(ctx, message.schema);
    hr_timer_record *record = &timers->records.items[index];
    timers->first_free = record->position;
    timers->pending++;
    uint64_t delay = (uint64_t)(int64_t)(ticks * (double)HR_ONE_TICK + 0.5);
    bool paused =
        hr_place_is_paused(hr_slot_place(slot)) || hr_place_is_below_paused(hr_slot_place(slot));
    record->where = where;
    record->time = delay + (paused ? 0 : (uint64_t)timers->wheel.now << 32);
    record->period = repeats ? delay : 0;
    record->order = ++timers->started;
    record->owner = ctx->self.index;
    record->paused = paused;
    keep_message(world, record, message);
    join_owner(world, index, ctx->self.index);
    if (!paused) schedule(world, index);
    return (hr_timer){index, record->generation};
}

void *hr_timers_revive(hr_world *world, uint32_t index, hr_timer_record stored) {
    hr_timers *timers = &world->state.timers;
    hr_place place = hr_place_at(world, stored.owner);
    stored.paused = hr_place_is_paused(place) || hr_place_is_below_paused(place);
    if (!stored.paused) stored.time += (uint64_t)timers->wheel.now << 32;
    if (!hr_timer_holds_in_place(stored.schema))
        stored.message.block = hr_heap_alloc(&world->heap, stored.schema->size);
    timers->records.items[index] = stored;
    timers->pending++;
    join_owner(world, index, stored.owner);
    if (!stored.paused) schedule(world, index);
    return hr_timer_data(&timers->records.items[index]);
}

HR_INLINE void end(hr_world *world, uint32_t index) {
    hr_timers *timers = &world->state.timers;
    hr_timer_record *records = timers->records.items;
    hr_timer_record *record = &records[index];
    if (!hr_timer_holds_in_place(record->schema))
        hr_heap_release(&world->heap, record->message.block, record->schema->size);
    // The owner's last timer fills the gap. It is a recent one, so it is likely to be in the cache.
    hr_owned_timers *owned = &timers->owners.items[record->owner];
    uint32_t last = owned->items[--owned->count];
    owned->items[record->position] = last;
    records[last].position = record->position;
    record->schema = NULL;
    record->order = 0;
    timers->pending--;
    // A record whose generations have run out is retired, so that no handle is used twice.
    if (++record->generation == UINT32_MAX) return;
    record->position = timers->first_free;
    timers->first_free = index;
}

/// Null unless the timer has yet to end. Its owner may have been destroyed during this event.
HR_INLINE const hr_timer_record *record_of(const hr_world *world, hr_timer timer) {
    if (timer.index >= world->state.timers.records.count) return NULL;
    const hr_timer_record *record = &world->state.timers.records.items[timer.index];
    return record->generation == timer.generation && record->schema ? record : NULL;
}

void hr_timer_cancel(hr_context *ctx, hr_timer timer) {
    if (record_of(ctx->world, timer)) end(ctx->world, timer.index);
}

bool hr_timer_is_pending(const hr_context *ctx, hr_timer timer) {
    const hr_timer_record *record = record_of(ctx->world, timer);
    return record && hr_slot_is_alive(&ctx->world->slots.items[record->owner]);
}

float hr_timer_remaining(const hr_context *ctx, hr_timer timer) {
    if (!hr_timer_is_pending(ctx, timer)) return 0;
    int64_t left = hr_timer_time_left(&ctx->world->state.timers, record_of(ctx->world, timer));
    return left > 0 ? (float)hr_timers_seconds(ctx->world, left) : 0;
}

HR_INLINE const hr_letter *write_letter(hr_context *ctx, hr_timer_record *record) {
    hr_mail *mail = &ctx->world->mail;
    const hr_schema *schema = record->schema;
    if (schema->owns || mail->notes_causes || !hr_page_has_room(mail, schema)) {
        // The timer before this one is not its cause.
        ctx->letter = NULL;
        return hr_letter_write(ctx, (hr_message){schema, hr_timer_data(record)}, record->where);
    }
    hr_letter *letter = hr_letter_place(mail, schema, record->where, ctx->self);
    copy_message(letter->data, hr_timer_data(record), schema->size);
    return letter;
}

/// Fires the entry's timer as often as it is due in this tick, which is never if it has been
/// cancelled or paused since it was filed.
HR_INLINE void fire(hr_context *ctx, hr_wheel_entry entry) {
    hr_world *world = ctx->world;
    hr_timers *timers = &world->state.timers;
    for (bool again = true; again;) {
        hr_timer_record *record = &timers->records.items[entry.index];
        if (record->order != entry.order || record->paused || ticks_left(timers, record) > 0)
            return;
        const hr_slot *slot = &world->slots.items[record->owner];
        if (!hr_slot_is_alive(slot)) return;
        hr_place place = hr_slot_place(slot);
        ctx->self = (hr_handle){record->owner, hr_slot_generation(slot)};
        const hr_letter *letter = write_letter(ctx, record);
        again = false;
        if (record->period) {
            record->time += record->period;
            entry.order = record->order = ++timers->started;
            again = ticks_left(timers, record) <= 0;
            if (!again) schedule(world, entry.index);
        } else {
            end(world, entry.index);
        }
        hr_deliver(ctx, place, letter);
        hr_settle_upward(world, place);
    }
}

/// Another timer may resume one of these, which must then wait for the next tick, as it would if it
/// had been paused long ago or read from a file.
static void disarm_paused(const hr_timers *timers, hr_wheel_bucket *due) {
    for (uint32_t i = 0; i < due->count; i++)
        if (timers->records.items[due->items[i].index].paused) due->items[i].order = UINT64_MAX;
}

bool hr_timers_fire(hr_world *world) {
    hr_timers *timers = &world->state.timers;
    hr_wheel_bucket *due = hr_wheel_advance(&timers->wheel, &world->heap);
    if (due && timers->has_paused_due) disarm_paused(timers, due);
    timers->has_paused_due = false;
    if (!due) return false;
    hr_context ctx = hr_context_for(world, (hr_handle){0});
    for (uint32_t i = 0; i < due->count; i++) {
        if (i + PREFETCH_DISTANCE < due->count) {
            const hr_timer_record *later =
                &timers->records.items[due->items[i + PREFETCH_DISTANCE].index];
            __builtin_prefetch(&later->schema);
            __builtin_prefetch(&later->message);
        }
        fire(&ctx, due->items[i]);
    }
    hr_wheel_finish(&timers->wheel, &world->heap, due);
    return true;
}

static uint32_t count_owned(const hr_timers *timers, uint32_t slot) {
    return slot < timers->owners.count ? timers->owners.items[slot].count : 0;
}

/// For the object and all below it, but for those that are paused on their own account.
static void set_timers_paused(hr_world *world, hr_place place, bool paused) {
    hr_timers *timers = &world->state.timers;
    uint64_t now = (uint64_t)timers->wheel.now << 32;
    uint32_t slot = hr_place_handle(place).index;
    for (uint32_t i = 0; i < count_owned(timers, slot); i++) {
        uint32_t index = timers->owners.items[slot].items[i];
        hr_timer_record *record = &timers->records.items[index];
        record->paused = paused;
        record->time += paused ? -now : now;
        timers->has_paused_due |= paused && ticks_left(timers, record) <= 0;
        if (!paused) schedule(world, index);
    }
    const hr_node *node = hr_place_node(place);
    for (uint32_t i = 0; node && i < node->list_count; i++) {
        for (hr_walk walk = {.list = &node->lists[i]}; hr_walk_next(&walk);) {
            if (!hr_place_is_paused(walk.place)) set_timers_paused(world, walk.place, paused);
        }
    }
}

void hr_timers_follow_pause(hr_world *world, hr_place place) {
    if (world->state.timers.pending && !hr_place_is_below_paused(place))
        set_timers_paused(world, place, hr_place_is_paused(place));
}

/// Files every running timer afresh, once most of the wheel's entries are left-overs.
static void purge_wheel(hr_world *world) {
    hr_timers *timers = &world->state.timers;
    size_t most = timers->pending ? 4 * (size_t)timers->records.count + LEAST_ENTRIES_TO_PURGE : 0;
    if (timers->wheel.count <= most) return;
    hr_wheel_clear(&timers->wheel, &world->heap);
    for (uint32_t index = 1; timers->pending && index < timers->records.count; index++) {
        const hr_timer_record *record = &timers->records.items[index];
        if (record->schema && !record->paused) schedule(world, index);
    }
}

void hr_timers_tidy(hr_world *world) {
    const hr_timers *timers = &world->state.timers;
    for (size_t i = 0; timers->pending && i < world->chores.dead_slots.count; i++) {
        uint32_t slot = world->chores.dead_slots.items[i];
        for (uint32_t left = count_owned(timers, slot); left-- > 0;)
            end(world, timers->owners.items[slot].items[left]);
    }
    purge_wheel(world);
}
