/// Random input, as from a restless player. It is a function of the seed and the tick alone, so a
/// run that is resumed gets what the unbroken one would have.
#ifndef HERALD_RUN_MONKEY_H
#define HERALD_RUN_MONKEY_H

#include <herald/event.h>

typedef struct hr_monkey_events {
    hr_event items[24];
    int count;
} hr_monkey_events;

/// The events to deliver before that tick. Each press is released within a second or so.
hr_monkey_events hr_monkey_play(uint64_t seed, uint64_t tick, hr_vec2 screen);

#endif
