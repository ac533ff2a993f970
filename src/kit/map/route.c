// A* over a square lattice of points, which serves every orientation. Whether a step is possible is
// asked of the same casts that move a body, and costs are whole numbers.
#include "kit/map/stairs.h"

#include <herald/bulk.h>
#include <herald/route.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

HR_DEFINE_ARRAY(hr_route, hr_vec2);

enum { STRAIGHT = 70, DIAGONAL = 99, START = -1 };
/// How many steps from the lattice the walker and the goal are joined to it, how far from a solid
/// goal a free point is sought, and how many steps one straight line may replace.
enum { JOIN_REACH = 2, FREE_REACH = 16, LONGEST_SHORTCUT = 48 };

typedef struct node {
    hr_map_cell cell;
    int cost, parent;
    bool closed;
} node;

typedef struct entry {
    int estimate, remaining, node;
} entry;

typedef struct finder {
    hr_context *ctx;
    hr_map_level level;
    hr_bodies solids;
    hr_body body;
    hr_vec2 goal;
    hr_map_cell goal_cell;
    float step;
    node *nodes;
    entry *heap;
    /// A hash table of one more than each node's index. Its size is a power of two.
    int *slots;
    int node_count, heap_count, heap_capacity, slot_count;
} finder;

static hr_vec2 point_of(const finder *search, hr_map_cell cell) {
    return hr_scale(hr_vec2(cell.x, cell.y), search->step);
}

static hr_map_cell cell_near(const finder *search, hr_vec2 point) {
    const float far = 1 << 22;
    return (hr_map_cell){(int)floorf(hr_clamp(point.x / search->step, -far, far) + 0.5f),
                         (int)floorf(hr_clamp(point.y / search->step, -far, far) + 0.5f)};
}

typedef struct stairs_offer {
    const finder *search;
    hr_search *query;
} stairs_offer;

/// Stairs are in the way unless the walker starts or ends on them.
static void offer_stairs(void *user, const hr_map_object *stairs) {
    const stairs_offer *offer = user;
    const finder *search = offer->search;
    hr_body body = hr_body_of_rect(stairs->bounds);
    if (!hr_rect_contains(stairs->bounds, search->goal) &&
        !hr_body_overlaps(body, search->body, NULL))
        hr_search_offer(offer->query, &(hr_collider){.body = body, .index = -1 - stairs->id});
}

static void offer_obstacles(const void *data, const hr_context *ctx, hr_search *query) {
    const finder *search = data;
    hr_bodies solids = hr_map_solids_of(&search->level);
    solids.offer(solids.data, ctx, query);
    hr_visit_stairs(search->level, hr_search_area(query), offer_stairs,
                    &(stairs_offer){search, query});
}

static bool is_clear(const finder *search, hr_vec2 from, hr_vec2 to) {
    hr_body body = search->body;
    body.at = from;
    return !hr_cast_body(search->ctx, body, to, search->solids).found;
}

/// Whether nothing at all lies within a step, which spares a cast for each neighbour.
static bool is_in_the_open(const finder *search, hr_vec2 at) {
    hr_body body = search->body;
    body.at = at;
    body.size = hr_add(body.size, hr_vec2(2 * search->step, 2 * search->step));
    return !hr_cast_body(search->ctx, body, at, search->solids).found;
}

static int distance_between(hr_map_cell a, hr_map_cell b) {
    int x = abs(a.x - b.x), y = abs(a.y - b.y);
    return STRAIGHT * (x > y ? x : y) + (DIAGONAL - STRAIGHT) * (x > y ? y : x);
}

static int *slot_of(const finder *search, hr_map_cell cell) {
    uint64_t key = ((uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y) * 0x9e3779b97f4a7c15u;
    for (uint32_t i = (uint32_t)(key >> 40);; i++) {
        int *slot = &search->slots[i & (uint32_t)(search->slot_count - 1)];
        if (!*slot) return slot;
        hr_map_cell held = search->nodes[*slot - 1].cell;
        if (held.x == cell.x && held.y == cell.y) return slot;
    }
}

static void make_room_for_node(finder *search) {
    if (search->node_count * 2 < search->slot_count) return;
    search->slot_count = search->slot_count ? search->slot_count * 2 : 1024;
    size_t slots = (size_t)search->slot_count;
    search->nodes = hr_scratch(search->ctx, search->nodes, slots / 2 * sizeof(node));
    search->slots = hr_scratch(search->ctx, search->slots, slots * sizeof(int));
    memset(search->slots, 0, slots * sizeof(int));
    for (int i = 0; i < search->node_count; i++) *slot_of(search, search->nodes[i].cell) = i + 1;
}

static bool comes_first(entry a, entry b) {
    if (a.estimate != b.estimate) return a.estimate < b.estimate;
    return a.remaining != b.remaining ? a.remaining < b.remaining : a.node < b.node;
}

static void push(finder *search, entry added) {
    if (search->heap_count == search->heap_capacity) {
        search->heap_capacity = search->heap_capacity * 2 + 256;
        search->heap =
            hr_scratch(search->ctx, search->heap, (size_t)search->heap_capacity * sizeof(entry));
    }
    int i = search->heap_count++;
    for (; i && comes_first(added, search->heap[(i - 1) / 2]); i = (i - 1) / 2)
        search->heap[i] = search->heap[(i - 1) / 2];
    search->heap[i] = added;
}

static entry pop(finder *search) {
    entry *heap = search->heap, top = heap[0], last = heap[--search->heap_count];
    int i = 0;
    for (int child; (child = 2 * i + 1) < search->heap_count; i = child) {
        child += child + 1 < search->heap_count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], last)) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return top;
}

static hr_vec2 place_of(const finder *search, int index) {
    return index == START ? search->body.at : point_of(search, search->nodes[index].cell);
}

static void try_step(finder *search, int parent, hr_map_cell cell, int cost, bool is_known_clear) {
    make_room_for_node(search);
    int *slot = slot_of(search, cell);
    if (*slot && (search->nodes[*slot - 1].closed || search->nodes[*slot - 1].cost <= cost)) return;
    if (!is_known_clear && !is_clear(search, place_of(search, parent), point_of(search, cell)))
        return;
    if (!*slot) *slot = ++search->node_count;
    search->nodes[*slot - 1] = (node){cell, cost, parent, false};
    int remaining = distance_between(cell, search->goal_cell);
    push(search, (entry){cost + remaining, remaining, *slot - 1});
}

static void join_start(finder *search) {
    hr_map_cell near = cell_near(search, search->body.at);
    for (int y = near.y - JOIN_REACH; y <= near.y + JOIN_REACH; y++) {
        for (int x = near.x - JOIN_REACH; x <= near.x + JOIN_REACH; x++) {
            hr_map_cell cell = {x, y};
            float steps = hr_distance(search->body.at, point_of(search, cell)) / search->step;
            try_step(search, START, cell, hr_to_int(hr_min(steps, 1000) * STRAIGHT), false);
        }
    }
}

static void expand(finder *search, int index) {
    node from = search->nodes[index];
    bool is_open = is_in_the_open(search, point_of(search, from.cell));
    for (int i = 0; i < 9; i++) {
        hr_map_cell cell = {from.cell.x + i % 3 - 1, from.cell.y + i / 3 - 1};
        if (i != 4)
            try_step(search, index, cell, from.cost + distance_between(from.cell, cell), is_open);
    }
}

/// Gives the node that the goal can be walked to from, or else the nearest to it.
static int search_lattice(finder *search, bool *arrives) {
    int best = START;
    float nearest = hr_distance(search->body.at, search->goal);
    join_start(search);
    while (search->heap_count && search->node_count < HR_MAX_ROUTE_SEARCH) {
        entry next = pop(search);
        if (search->nodes[next.node].closed) continue;
        search->nodes[next.node].closed = true;
        hr_vec2 at = place_of(search, next.node);
        *arrives = next.remaining <= JOIN_REACH * DIAGONAL && is_clear(search, at, search->goal);
        if (*arrives) return next.node;
        if (hr_distance(at, search->goal) < nearest) {
            nearest = hr_distance(at, search->goal);
            best = next.node;
        }
        expand(search, next.node);
    }
    return best;
}

/// Moves a goal that lies in something solid to the nearest free point, since a search for a point
/// that cannot be reached covers all that can. Of two as near, it takes that nearer the walker.
static void free_goal(finder *search) {
    hr_vec2 wanted = search->goal, best = wanted;
    hr_map_cell near = cell_near(search, wanted);
    float nearest = INFINITY;
    for (int ring = 0; ring <= FREE_REACH && (float)(ring - 1) * search->step < nearest; ring++) {
        for (int y = -ring; y <= ring; y++) {
            for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring) {
                hr_vec2 point = point_of(search, (hr_map_cell){near.x + x, near.y + y});
                float away = hr_distance(point, wanted) + hr_distance(point, search->body.at) / 256;
                if (away >= nearest || !is_clear(search, point, point)) continue;
                nearest = away;
                best = point;
            }
        }
    }
    search->goal = best;
}

/// The corners of the way from the start to a node, and on to the goal if it `arrives`.
static hr_route straighten(const finder *search, int last, bool arrives) {
    hr_context *ctx = search->ctx;
    int count = arrives;
    for (int i = last; i != START; i = search->nodes[i].parent) count++;
    hr_vec2 *points = hr_scratch(ctx, NULL, ((size_t)count + 1) * sizeof *points);
    int place = count;
    if (arrives) points[place--] = search->goal;
    for (int i = last; i != START; i = search->nodes[i].parent)
        points[place--] = place_of(search, i);
    points[0] = search->body.at;

    hr_route route = {0};
    for (int from = 0, to; from < count; from = to) {
        to = from + LONGEST_SHORTCUT < count ? from + LONGEST_SHORTCUT : count;
        while (to > from + 1 && !is_clear(search, points[from], points[to])) to--;
        hr_route_push(ctx, &route, points[to]);
    }
    hr_scratch_release(ctx, points);
    return route;
}

hr_route hr_route_find_with(hr_context *ctx, const hr_map *map, hr_body body,
                            const hr_route_options *options) {
    finder search = {ctx, {map, options->level}, .body = body, .goal = options->to};
    search.solids = (hr_bodies){offer_obstacles, &search, .target = options->avoid};
    search.step =
        options->step > 0 ? options->step : hr_min(map->cell_size.x, map->cell_size.y) / 2;
    // A walker that starts in a wall is pushed out when it first moves, so the route starts there.
    hr_bodies walls = hr_map_solids_of(&search.level);
    walls.target = options->avoid;
    hr_body_slide(ctx, &search.body, &(hr_vec2){0}, walls);

    if (!is_clear(&search, search.goal, search.goal)) {
        if (options->exact) return (hr_route){0};
        free_goal(&search);
    }
    search.goal_cell = cell_near(&search, search.goal);
    bool arrives = distance_between(cell_near(&search, search.body.at), search.goal_cell) <=
                       LONGEST_SHORTCUT * 4 * STRAIGHT &&
                   is_clear(&search, search.body.at, search.goal);
    int last = arrives ? START : search_lattice(&search, &arrives);
    hr_route route =
        arrives || !options->exact ? straighten(&search, last, arrives) : (hr_route){0};
    hr_scratch_release(ctx, search.nodes);
    hr_scratch_release(ctx, search.slots);
    hr_scratch_release(ctx, search.heap);
    return route;
}

hr_vec2 hr_route_steer(hr_context *ctx, hr_route *route, hr_vec2 at, float speed) {
    const float near_enough = 0.125f;
    while (hr_route_count(ctx, *route)) {
        hr_vec2 way = hr_sub(hr_route_get(ctx, *route, 0), at);
        float distance = hr_length(way);
        if (distance > near_enough) return hr_scale(way, hr_min(speed / distance, 1 / ctx->dt));
        hr_route_remove(ctx, route, 0);
    }
    return hr_vec2(0, 0);
}
