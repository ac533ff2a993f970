#include "verlet.h"

#include <math.h>
#include <stdlib.h>

enum { GRAVITY = 1400, PASSES = 8 };

struct verlet_world {
    verlet_point *points;
    int count;
};

verlet_world *verlet_create(void) {
    return calloc(1, sizeof(verlet_world));
}

void verlet_destroy(verlet_world *world) {
    free(world->points);
    free(world);
}

bool verlet_add(verlet_world *world, verlet_point point) {
    verlet_point *grown = realloc(world->points, (size_t)(world->count + 1) * sizeof point);
    if (!grown) return false;
    world->points = grown;
    world->points[world->count++] = point;
    return true;
}

int verlet_count(const verlet_world *world) {
    return world->count;
}

verlet_point verlet_get(const verlet_world *world, int index) {
    return world->points[index];
}

/// Moves a point a share of the way to that distance from (x, y), unless it is pinned.
static void keep_at(verlet_point *point, float x, float y, float wanted, float share) {
    float dx = point->x - x, dy = point->y - y, distance = sqrtf(dx * dx + dy * dy);
    if (point->link == 0 || distance == 0) return;
    point->x += dx * share * (wanted - distance) / distance;
    point->y += dy * share * (wanted - distance) / distance;
}

void verlet_push(verlet_world *world, float x, float y, float radius) {
    for (verlet_point *point = world->points; point < world->points + world->count; point++) {
        float dx = point->x - x, dy = point->y - y;
        if (dx * dx + dy * dy < radius * radius) keep_at(point, x, y, radius, 1);
    }
}

static void fall(verlet_point *point, float dt) {
    verlet_point old = *point;
    point->last_x = old.x;
    point->last_y = old.y;
    point->x += (old.x - old.last_x) * 0.995f;
    point->y += (old.y - old.last_y) * 0.995f + GRAVITY * dt * dt;
}

void verlet_step(verlet_world *world, float dt) {
    for (int i = 0; i < world->count; i++)
        if (world->points[i].link != 0) fall(&world->points[i], dt);
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 1; i < world->count; i++) {
            verlet_point *point = &world->points[i], *above = point - 1, old = *point;
            if (old.link == 0) continue;
            keep_at(point, above->x, above->y, old.link, 0.5f);
            keep_at(above, old.x, old.y, old.link, 0.5f);
        }
    }
}
