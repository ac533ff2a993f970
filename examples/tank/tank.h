/// Tank: one or two players hold a field against waves of tanks that hunt, aim and run away.
#ifndef TANK_H
#define TANK_H

#include <herald/herald.h>

enum { WIDTH = 1280, HEIGHT = 720, PLAYERS = 2, WAVES = 6 };
/// The field lies below a bar of height TOP.
enum { CELL = 64, COLUMNS = 20, ROWS = 10, CELLS = COLUMNS * ROWS, TOP = 80, RADIUS = 23 };

/// A shell turns a brick into a cracked one, and that into ground.
HR_ENUM(TankCell, GROUND, CRACKED, BRICK, STEEL);
/// A battle's common data. `lives` are the spare tanks that the players share.
HR_STRUCT(TankField, (TankCell, cells, CELLS), (int, lives));
HR_STRUCT(TankSaved, (int, best));

/// The base data of every tank. `was` is where it was a tick ago; `heading` and `aim` are the
/// angles of its hull and its gun. Nothing hits or hunts one that has no health.
HR_STRUCT(TankBody, (hr_vec2, at), (hr_vec2, was), (float, heading), (float, aim), (int, health),
          (float, flash));

HR_ENUM(TankKind, SCOUT, GUNNER, HEAVY);

// Init messages.
HR_STRUCT(TankCrew, (int, players));
HR_STRUCT(TankEnlists, (int, player));
HR_STRUCT(TankArrives, (TankKind, kind), (hr_vec2, at));

HR_STRUCT(TankHit);
HR_STRUCT(TankRepair);
/// These two go to the battle.
HR_STRUCT(TankWrecked, (hr_vec2, at), (int, points));
HR_STRUCT(TankLost);

HR_DECLARE(TankMenu);
HR_DECLARE(TankBattle);
HR_DECLARE(TankPause);
HR_DECLARE(TankPlayer);
HR_DECLARE(TankEnemy);

extern hr_game tank;

// field.c
void tank_field_load(TankField *field, int wave);
/// The cell that a point is in, or -1 outside the field.
int tank_cell_at(hr_vec2 point);
hr_vec2 tank_cell_center(int cell);
/// Outside the field, that is steel.
TankCell tank_field_at(const TankField *field, hr_vec2 point);
bool tank_field_is_clear(const TankField *field, hr_vec2 from, hr_vec2 to);
/// The next cell's centre on the shortest way, which may be through bricks.
hr_vec2 tank_field_next_step(const TankField *field, hr_vec2 from, hr_vec2 goal);
void tank_draw_field(const TankField *field, const hr_context *ctx);

// body.c
/// How far `from` must turn to reach `to`, the short way round.
float tank_turn_between(float from, float to);
float tank_angle_to(const TankBody *body, hr_vec2 point);
void tank_turn_gun(TankBody *body, const hr_context *ctx, float angle);
/// Starts a tick for a tank, moving or not.
void tank_settle(TankBody *body, hr_context *ctx);
/// Turns toward `wish`, and moves as far as it already faces that way.
void tank_drive(TankBody *body, hr_context *ctx, hr_vec2 wish, float speed);
/// Takes one health. True if that wrecks it.
bool tank_take_hit(TankBody *body, hr_context *ctx);
void tank_draw_body(const TankBody *body, const hr_context *ctx, hr_color color, float scale);

// shell.c, crate.c
void tank_fire(const TankBody *body, hr_context *ctx, bool at_players, float speed);
void tank_drop_crate(hr_context *ctx, hr_vec2 at);

// look.c
hr_color tank_player_color(int player);
/// Panned to where it happens.
void tank_play(hr_context *ctx, const char *sound, hr_vec2 at);
void tank_throw_sparks(hr_context *ctx, hr_vec2 at, int count, hr_color color);
void tank_explode(hr_context *ctx, hr_vec2 at);
void tank_draw_line_of_text(const hr_context *ctx, const char *text, hr_vec2 at, float size,
                            hr_color color);
void tank_draw_banner(const hr_context *ctx, const char *title, const char *detail);

#endif
