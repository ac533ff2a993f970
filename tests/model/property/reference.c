// The rules of docs/messages.md in the plainest code that follows them, with no thought for speed.
#include "rules.h"

#include "base/memory.h"

#include <string.h>

typedef struct letter {
    int sender, receiver;
    note message;
} letter;

typedef HR_VECTOR(letter) letters;

typedef struct group {
    HR_VECTOR(int) members;
    letters pending;
} group;

typedef struct object {
    int parent, group, born;
    uint32_t mood;
    bool alive, paused, tags[TAGS];
    group groups[GROUPS];
    letters inbox;
} object;

/// Object 0 is the outside, whose first group holds the root.
static struct reference {
    play *play;
    object objects[MOST_OBJECTS];
    int event;
    letters deferred;
    HR_VECTOR(int) leaving;
} world;

typedef struct caller {
    int self;
    letter handling;
} caller;

static object *at(int id) {
    return &world.objects[id];
}

static bool is_parent(int id) {
    return world.play->kinds[id] >= PARENT;
}

static bool call(caller from, occasion why, int value, int fuel) {
    return behave(&(turn){world.play, &from, from.self, from.handling.sender, &at(from.self)->mood},
                  why, value, fuel);
}

static letters take(letters *queue) {
    letters taken = *queue;
    *queue = (letters){0};
    return taken;
}

static void send_up(int from, letter sent) {
    sent.receiver = at(from)->parent;
    *hr_vector_add(&at(sent.receiver)->inbox) = sent;
}

static void deliver(letter sent) {
    int id = sent.receiver;
    if (!id) return;
    note message = sent.message;
    if (message.topic == ALARM && (!at(id)->alive || world.play->kinds[id] != GUARD))
        send_up(id, sent);
    else if (!at(id)->alive)
        return;
    else if (message.topic == NUDGE)
        nudge(&at(id)->mood, message.value);
    else
        call((caller){id, sent}, message.topic == NOTE ? ON_NOTE : ON_ALARM, message.value,
             message.fuel);
}

static void settle(int id);

static void deliver_rounds(group *members) {
    while (members->pending.count) {
        letters round = take(&members->pending);
        for (size_t m = 0; m < members->members.count; m++) {
            for (size_t i = 0; i < round.count; i++) {
                if (round.items[i].receiver != members->members.items[m]) continue;
                deliver(round.items[i]);
                settle(round.items[i].receiver);
            }
        }
        free(round.items);
    }
}

/// Steps 4 and 5.
static void settle(int id) {
    group *groups = at(id)->groups;
    while (groups[0].pending.count || groups[1].pending.count) {
        deliver_rounds(&groups[1]);
        deliver_rounds(&groups[0]);
    }
    letters inbox = take(&at(id)->inbox);
    for (size_t i = 0; i < inbox.count; i++) {
        deliver(inbox.items[i]);
        settle(id);
    }
    free(inbox.items);
}

static void settle_upward(int id) {
    for (; id; id = at(id)->parent) settle(id);
    settle(0);
}

/// The object whose group a caller means, when it names one.
static int host_of(int self) {
    return is_parent(self) ? self : at(self)->parent;
}

static int list(void *from, address which, int *objects) {
    int self = ((caller *)from)->self;
    bool siblings = which.route == TO_SIBLINGS;
    const group *members = siblings ? &at(at(self)->parent)->groups[at(self)->group]
                                    : &at(host_of(self))->groups[which.group];
    int count = 0;
    for (size_t i = 0; i < members->members.count; i++) {
        int id = members->members.items[i];
        if (at(id)->alive && !(siblings && id == self) &&
            (which.route != TO_TAGGED || at(id)->tags[which.tag]))
            objects[count++] = id;
    }
    return count;
}

static void send_to(int self, int id, note message, bool after_event) {
    letter sent = {self, id, message};
    if (!at(id)->alive) return;
    int host = at(id)->parent;
    if (!after_event && id == at(self)->parent)
        send_up(self, sent);
    else if (!after_event && (host == self || host == at(self)->parent))
        *hr_vector_add(&at(host)->groups[at(id)->group].pending) = sent;
    else
        *hr_vector_add(&world.deferred) = sent;
}

static void send(void *from, address to, note message) {
    static int members[MOST_OBJECTS];
    int self = ((caller *)from)->self;
    if (to.route == TO_PARENT) {
        send_up(self, (letter){self, 0, message});
    } else if (to.route <= TO_OBJECT_AFTER_EVENT) {
        send_to(self, to.object, message, to.route == TO_OBJECT_AFTER_EVENT);
    } else {
        for (int i = 0, count = list(from, to, members); i < count; i++)
            send_to(self, members[i], message, false);
    }
}

static bool add(int spawner, int parent, int in, int id, uint32_t mood, int fuel) {
    if (parent && !at(parent)->alive) return false;
    *at(id) =
        (object){.parent = parent, .group = in, .born = world.event, .mood = mood, .alive = true};
    *hr_vector_add(&at(parent)->groups[in].members) = id;
    call((caller){id, {.sender = spawner}}, ON_INIT, 0, fuel);
    settle(id);
    return true;
}

static bool spawn(void *from, int in, HR_UNUSED species kind, int id, int fuel) {
    int self = ((caller *)from)->self;
    return add(self, in < 0 ? at(self)->parent : host_of(self), in < 0 ? at(self)->group : in, id,
               (uint32_t)id, fuel);
}

static void destroy(void *from, int id) {
    if (!at(id)->alive) return;
    at(id)->alive = false;
    for (int g = 0; g < GROUPS; g++) {
        for (size_t i = 0; i < at(id)->groups[g].members.count; i++)
            destroy(from, at(id)->groups[g].members.items[i]);
    }
    if (world.play->kinds[id] != LEAF) *hr_vector_add(&world.leaving) = id;
}

static void set_tag(void *from, int tag, bool present) {
    at(((caller *)from)->self)->tags[tag] = present;
}

static void pause_child(HR_UNUSED void *from, int child, bool paused) {
    at(child)->paused = paused;
}

static void pass_on(void *from) {
    send_up(((caller *)from)->self, ((caller *)from)->handling);
}

static bool is_due(int id, happening what) {
    return at(id)->alive && at(id)->born != world.event && (!at(id)->paused || what == RELEASE);
}

static bool run_steps(int id, happening what);

static bool run_group(group *members, happening what) {
    for (size_t i = 0; what == TICK && i < members->members.count; i++) {
        int id = members->members.items[i];
        if (is_due(id, what) && world.play->kinds[id] == MOVER) nudge(&at(id)->mood, 1);
    }
    bool blocked = false;
    for (size_t i = members->members.count; !blocked && i-- > 0;) {
        if (is_due(members->members.items[i], what))
            blocked = run_steps(members->members.items[i], what);
    }
    deliver_rounds(members);
    return blocked;
}

static bool run_steps(int id, happening what) {
    caller self = {.self = id};
    bool blocked = false;
    if (what == TICK)
        call(self, ON_TICK, 0, 3);
    else if (is_parent(id))
        blocked = call(self, ON_CAPTURE, 0, 2) && what == PRESS;
    for (int g = GROUPS; !blocked && g-- > 0;) blocked = run_group(&at(id)->groups[g], what);
    if (what != TICK && !blocked && at(id)->alive)
        blocked = call(self, ON_INPUT, 0, 2) && what == PRESS;
    if (what == TICK && is_parent(id) && at(id)->alive) call(self, ON_DISTRIBUTE, 0, 3);
    settle(id);
    return blocked;
}

static void finish_event(void) {
    settle(0);
    size_t left = 0;
    for (size_t delivered = 0; left < world.leaving.count || delivered < world.deferred.count;) {
        int id = left < world.leaving.count ? world.leaving.items[left]
                                            : world.deferred.items[delivered].receiver;
        if (left < world.leaving.count)
            call((caller){.self = world.leaving.items[left++]}, ON_LEAVE, 0, 1);
        else
            deliver(world.deferred.items[delivered++]);
        settle_upward(id);
    }
    world.leaving.count = world.deferred.count = 0;
    world.event++;
}

void play_on_reference(play *result, uint32_t seed, int events) {
    static const engine reference = {send, spawn, destroy, set_tag, pause_child, pass_on, list};
    memset(&world, 0, sizeof world);
    world.play = result;
    result->engine = &reference;
    add(0, 0, 0, 1, seed, 3);
    finish_event();
    for (int event = 0; event < events; event++) {
        run_group(&at(0)->groups[0], happening_of(event));
        finish_event();
    }
    for (int id = 0; id <= result->spawned; id++) {
        for (int g = 0; g < GROUPS; g++) free(at(id)->groups[g].members.items);
    }
    free(world.deferred.items);
    free(world.leaving.items);
}
