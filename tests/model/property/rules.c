#include "rules.h"

#include "base/memory.h"

void nudge(uint32_t *mood, int value) {
    *mood = *mood * 31 + (uint32_t)value;
}

happening happening_of(int event) {
    return event % 3 != 1 ? TICK : event % 2 ? PRESS : RELEASE;
}

static int roll(const turn *now, int sides) {
    *now->mood = *now->mood * 1664525 + 1013904223;
    return (int)((*now->mood >> 8) % (uint32_t)sides);
}

static address some_members(const turn *now) {
    address which = {.route = roll(now, 2) ? TO_GROUP : TO_TAGGED};
    which.group = roll(now, GROUPS);
    which.tag = roll(now, TAGS);
    return which;
}

/// Looking at the members also puts queries to the test, since the answer colours the mood.
static int some_member(const turn *now) {
    static int members[MOST_OBJECTS];
    int count = now->play->engine->list(now->caller, some_members(now), members);
    nudge(now->mood, count);
    return count ? members[roll(now, count)] : now->self;
}

static void spawn_some(const turn *now, int count, int fuel) {
    play *game = now->play;
    bool has_groups = game->kinds[now->self] >= PARENT;
    int group = now->self == 1 || roll(now, 4) ? roll(now, GROUPS) : -1;
    int depth = game->depth[now->self] + (has_groups && group >= 0);
    bool mixed = roll(now, 2);
    for (int i = 0; i < count && game->spawned + 1 < MOST_OBJECTS; i++) {
        species kind =
            mixed ? (species)roll(now, depth < DEEPEST && count < 10 ? SPECIES : PARENT) : LEAF;
        int object = ++game->spawned;
        game->kinds[object] = kind;
        game->depth[object] = depth;
        nudge(now->mood,
              game->engine->spawn(now->caller, group, kind, object, count < 10 ? fuel : 0));
    }
}

static void destroy_some(const turn *now, int count) {
    for (int i = 0; i < count; i++) {
        int object = roll(now, 8) ? some_member(now) : 1 + roll(now, now->play->spawned);
        if (object != 1) now->play->engine->destroy(now->caller, object);
    }
}

static void send_to_members(const turn *now, int count, note message) {
    for (int i = 0; i < count; i++) {
        message.value = roll(now, 100);
        now->play->engine->send(now->caller, (address){.object = some_member(now)}, message);
    }
}

static void act(const turn *now, int fuel) {
    const engine *on = now->play->engine;
    bool is_parent = now->play->kinds[now->self] >= PARENT;
    note message = {NOTE, roll(now, 100), fuel - 1};
    int anyone = 1 + roll(now, now->play->spawned);
    switch (roll(now, 16)) {
    case 0: on->send(now->caller, (address){.object = anyone}, message); break;
    case 1:
        on->send(now->caller, (address){.route = TO_OBJECT_AFTER_EVENT, .object = anyone}, message);
        break;
    case 2: on->send(now->caller, (address){.route = TO_PARENT}, message); break;
    case 3:
        on->send(now->caller, (address){.route = TO_PARENT},
                 (note){ALARM, message.value, message.fuel});
        break;
    case 4:
        on->send(now->caller, (address){.route = TO_SIBLINGS}, (note){NUDGE, message.value, 0});
        break;
    case 5:
        on->send(now->caller, some_members(now),
                 (note){is_parent ? NOTE : NUDGE, message.value, 0});
        break;
    case 6: send_to_members(now, 2, message); break;
    case 7:
        send_to_members(now, is_parent ? 40 : 1, (note){roll(now, 2) ? NUDGE : NOTE, 0, 0});
        break;
    case 8:
    case 9: spawn_some(now, is_parent ? 3 : 1, fuel - 1); break;
    case 10: spawn_some(now, is_parent && roll(now, 4) == 0 ? 150 : 0, 0); break;
    case 11: destroy_some(now, is_parent && roll(now, 3) == 0 ? 100 : 1); break;
    case 12: destroy_some(now, 1); break;
    case 13:
    case 14: on->set_tag(now->caller, anyone % TAGS, roll(now, 3)); break;
    default: {
        int child = some_member(now);
        if (is_parent && child != now->self) on->pause(now->caller, child, anyone % 2);
    }
    }
}

bool behave(const turn *now, occasion why, int value, int fuel) {
    play *game = now->play;
    nudge(now->mood, value);
    if (game->log_count == game->log_capacity)
        game->log = hr_vector_grow(game->log, &game->log_capacity, 2 * game->log_count + 1,
                                   sizeof *game->log);
    game->log[game->log_count++] = (record){(int)why, now->self, now->sender, *now->mood};

    bool is_busy = game->kinds[now->self] >= PARENT || why == ON_NOTE || why == ON_INIT;
    if (why == ON_INIT && now->self == 1) spawn_some(now, 9, fuel);
    for (int actions = fuel <= 0 ? 0
                       : is_busy ? roll(now, 3)
                                 : roll(now, 6) == 0;
         actions > 0; actions--)
        act(now, fuel);
    if (why == ON_ALARM && roll(now, 2)) game->engine->pass_on(now->caller);
    return roll(now, 60) == 0;
}
