// The walls: where they stand, what they hide, and the way round them.
#include "tank.h"

// The left half of each map. `#` is steel, and `=` brick.
// clang-format off
static const char *const maps[][ROWS] = {
    {"..........", "..........", "..==..#...", "..==..=..=", "......=..=",
     "#.........", "...#==...#", "..........", ".==...==..", ".........."},
    {"..........", ".##....==.", ".#........", "....=#=...", "==..=.=..#",
     "....=....#", "..#.......", "..#==..#==", "..........", "....=....."},
    {".....=....", "..#..=....", "..=.....##", "..=..#....", ".....===..",
     "##...=...=", ".....#...=", "..==......", "..=#...#..", ".........."},
};
// clang-format on

void tank_field_load(TankField *field, int wave) {
    const char *const *map = maps[(size_t)wave % HR_COUNT(maps)];
    for (int cell = 0; cell < CELLS; cell++) {
        int column = cell % COLUMNS;
        char sign = map[cell / COLUMNS][column < COLUMNS / 2 ? column : COLUMNS - 1 - column];
        field->cells[cell] = sign == '#' ? STEEL : sign == '=' ? BRICK : GROUND;
    }
}

int tank_cell_at(hr_vec2 point) {
    if (!hr_rect_contains(hr_rect(0, TOP, WIDTH, HEIGHT - TOP), point)) return -1;
    return hr_to_int(point.x) / CELL + (hr_to_int(point.y) - TOP) / CELL * COLUMNS;
}

hr_vec2 tank_cell_center(int cell) {
    int x = cell % COLUMNS * CELL + CELL / 2, y = cell / COLUMNS * CELL + CELL / 2;
    return hr_vec2(x, TOP + y);
}

TankCell tank_field_at(const TankField *field, hr_vec2 point) {
    int cell = tank_cell_at(point);
    return cell < 0 ? STEEL : field->cells[cell];
}

bool tank_field_is_clear(const TankField *field, hr_vec2 from, hr_vec2 to) {
    int steps = hr_to_int(hr_distance(from, to) / 8);
    for (int i = 1; i < steps; i++) {
        if (tank_field_at(field, hr_vec2_lerp(from, to, (float)i / (float)steps))) return false;
    }
    return true;
}

// A flood from the goal, in which each cell learns which neighbour reached it first.
hr_vec2 tank_field_next_step(const TankField *field, hr_vec2 from, hr_vec2 goal) {
    static const hr_vec2 sides[] = {{CELL, 0}, {-CELL, 0}, {0, CELL}, {0, -CELL}};
    int start = tank_cell_at(from), count = 1;
    int queue[CELLS] = {tank_cell_at(goal)};
    if (queue[0] < 0) return goal;
    bool is_reached[CELLS] = {false};
    is_reached[queue[0]] = true;
    for (int next = 0; next < count; next++) {
        hr_vec2 center = tank_cell_center(queue[next]);
        for (size_t side = 0; side < HR_COUNT(sides); side++) {
            int cell = tank_cell_at(hr_add(center, sides[side]));
            if (cell < 0 || is_reached[cell] || field->cells[cell] == STEEL) continue;
            if (cell == start) return center;
            is_reached[cell] = true;
            queue[count++] = cell;
        }
    }
    return goal;
}

void tank_draw_field(const TankField *field, const hr_context *ctx) {
    static const char *const images[] = {
        [CRACKED] = "cracked", [BRICK] = "brick", [STEEL] = "steel"};
    const hr_vec2 size = {CELL, CELL};
    for (int cell = 0; cell < CELLS; cell++) {
        hr_vec2 at = tank_cell_center(cell);
        hr_draw_sprite(ctx, "ground", .at = at, .size = size, .z = -3, .flip_x = cell % 3 == 0,
                       .flip_y = cell % 7 < 3);
        if (!field->cells[cell]) continue;
        hr_draw_rect(ctx, hr_rect_around(hr_add(at, hr_vec2(6, 8)), size),
                     .color = hr_rgba(0x201408, 0.3f), .z = -2);
        hr_draw_sprite(ctx, images[field->cells[cell]], .at = at, .size = size, .z = -1);
    }
}
