// A small physics library that knows nothing of Herald. Like most, it hides a world behind a
// pointer and allocates as it likes.
#ifndef VERLET_H
#define VERLET_H

#include <stdbool.h>

typedef struct verlet_world verlet_world;

typedef struct verlet_point {
    float x, y, last_x, last_y;
    /// How far it hangs from the point that was added before it. Zero pins it where it is.
    float link;
} verlet_point;

/// Null if memory runs out, and `verlet_add` false.
verlet_world *verlet_create(void);
void verlet_destroy(verlet_world *world);
bool verlet_add(verlet_world *world, verlet_point point);

int verlet_count(const verlet_world *world);
verlet_point verlet_get(const verlet_world *world, int index);

/// Moves the points that lie in a circle out to its edge.
void verlet_push(verlet_world *world, float x, float y, float radius);
void verlet_step(verlet_world *world, float dt);

#endif
