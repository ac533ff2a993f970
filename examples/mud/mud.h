/// What the things in the keep share, and say to one another.
#ifndef MUD_H
#define MUD_H

#include <herald/herald.h>

HR_DECLARE(Keep);
HR_DECLARE(Scribe);
HR_DECLARE(Player);
HR_DECLARE(Door);
HR_DECLARE(Key);

/// The keep's common data.
HR_STRUCT(Landmarks, (hr_handle, chat), (hr_handle, door), (hr_handle, key));

/// The base data of all in the group "things". Each has its room as a tag, unless it is carried.
HR_STRUCT(Thing, (hr_name, name), (hr_name, room), (hr_name, state), (bool, bars_the_way));

/// "" is nowhere.
void move_to(hr_context *ctx, Thing *thing, hr_name room);
/// To the others in the caller's room.
void announce(hr_context *ctx, const Thing *thing, hr_string text);

HR_STRUCT(Connect, (uint32_t, client));
HR_STRUCT(Typed, (hr_string, text));
HR_STRUCT(Tell, (hr_string, text));

/// For the door and the key.
HR_STRUCT(Unlock, (hr_handle, key));
HR_STRUCT(Take, (hr_action, when_taken));
HR_STRUCT(Carry, (hr_handle, thing));
HR_STRUCT(Drop, (hr_name, room));

/// What spells are made of.
HR_STRUCT(PhysicalDamage, (int, points));
HR_STRUCT(FireDamage, (int, points));
HR_STRUCT(Heal, (int, points));
HR_STRUCT(Douse);

// rooms.c

#define HALL hr_name("hall")

const char *describe_room(const hr_name *room);
/// The language that a visitor picks up there, or "".
hr_name language_of(const hr_name *room);
/// "" if there is no such way.
hr_name room_beyond(const hr_name *room, const hr_name *way);

#endif
