/// A portable decoration. It knows only these messages, so each group that hosts one translates its
/// own: fight.c turns wounds into `Flare`, and banner.c turns mana into `Burn`.
#ifndef DUEL_FLAME_H
#define DUEL_FLAME_H

#include <herald/herald.h>

HR_DECLARE(Flame);
/// The init message.
HR_STRUCT(Kindle, (hr_vec2, at), (float, size), (hr_color, color));
/// Sets how strongly it burns; it starts at 1.
HR_STRUCT(Burn, (float, strength));
/// Adds strength that soon dies down.
HR_STRUCT(Flare, (float, strength));

#endif
