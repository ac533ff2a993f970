/// How a recording names an object. A handle would not do: every later one changes when a new build
/// spawns one more object of its own.
#ifndef HERALD_RUN_ADDRESS_H
#define HERALD_RUN_ADDRESS_H

#include <herald/world.h>

typedef struct hr_address {
    /// Empty for nobody.
    const char *type;
    /// How many of that type come before it, parents first and in list order.
    uint32_t rank;
} hr_address;

hr_address hr_address_of(const hr_world *world, hr_handle object);
/// Nobody if there is no such object.
hr_handle hr_address_find(const hr_world *world, hr_address address);

#endif
