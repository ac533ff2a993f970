/// What a player is, for player.c and commands.c.
#ifndef MUD_PLAYER_H
#define MUD_PLAYER_H

#include "mud.h"

/// `effort` grows with each deed that others notice, and falls by one a second.
HR_STRUCT(Player, (Thing, base), (uint32_t, client), (int, health), (hr_handle, carried),
          (float, effort));

void show(const Player *self, hr_context *ctx, const char *text);
/// Tells the room: "Ann arrives."
void act(const Player *self, hr_context *ctx, const char *deed);
void arrive(Player *self, hr_context *ctx, hr_name room);
void obey(Player *self, hr_context *ctx, const char *line);

#endif
