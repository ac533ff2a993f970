/// Random but repeatable behaviour, written once and played on two engines: Herald, and a plain
/// reference. Objects are known by the order of their spawning, from 1.
#ifndef PROPERTY_RULES_H
#define PROPERTY_RULES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_OBJECTS = 6000, DEEPEST = 4, GROUPS = 2, TAGS = 2 };

/// Only parents have groups. A guard is a parent that also handles alarms.
typedef enum species { LEAF, MOVER, PARENT, GUARD, SPECIES } species;

/// A nudge's handler takes no context, and an alarm is a system message.
typedef enum topic { NOTE, NUDGE, ALARM } topic;

typedef struct note {
    topic topic;
    int value;
    /// How many more messages in a row it may cause.
    int fuel;
} note;

typedef enum occasion {
    ON_INIT,
    ON_TICK,
    ON_DISTRIBUTE,
    ON_CAPTURE,
    ON_INPUT,
    ON_NOTE,
    ON_ALARM,
    ON_LEAVE
} occasion;

typedef enum route {
    TO_OBJECT,
    TO_OBJECT_AFTER_EVENT,
    TO_PARENT,
    TO_SIBLINGS,
    TO_GROUP,
    TO_TAGGED
} route;

typedef struct address {
    route route;
    int object;
    /// One of the sender's own groups or, for a leaf, of its parent's.
    int group, tag;
} address;

/// What an engine does for the object whose callback is running.
typedef struct engine {
    void (*send)(void *caller, address to, note message);
    /// A group of -1 is the caller's own. The object is to be numbered `object`.
    bool (*spawn)(void *caller, int group, species kind, int object, int fuel);
    void (*destroy)(void *caller, int object);
    void (*set_tag)(void *caller, int tag, bool present);
    void (*pause)(void *caller, int child, bool paused);
    void (*pass_on)(void *caller);
    /// The members of a group or a tag, in order. Returns how many.
    int (*list)(void *caller, address which, int *objects);
} engine;

typedef struct record {
    int occasion, object, sender;
    uint32_t mood;
} record;

/// One run on one engine.
typedef struct play {
    const engine *engine;
    int spawned;
    int depth[MOST_OBJECTS];
    species kinds[MOST_OBJECTS];
    record *log;
    size_t log_count, log_capacity;
} play;

typedef struct turn {
    play *play;
    void *caller;
    int self, sender;
    /// All of the object's state.
    uint32_t *mood;
} turn;

/// Logs the callback and acts on it. Returns whether to block, for input.
bool behave(const turn *now, occasion why, int value, int fuel);
void nudge(uint32_t *mood, int value);

/// Each plays a game of ticks and input from the seed, filling in `result`.
void play_on_herald(play *result, uint32_t seed, int events);
void play_on_reference(play *result, uint32_t seed, int events);

/// What an event is: a tick, input that can be blocked, or a release.
typedef enum happening { TICK, PRESS, RELEASE } happening;
happening happening_of(int event);

#endif
