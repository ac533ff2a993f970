/// A magic system, as a sub-component. Anything whose base data is a `Body` can host one: it keeps
/// the level, the mana and the spells learned, and runs and draws the spells' effects.
#ifndef DUEL_MAGIC_H
#define DUEL_MAGIC_H

#include <herald/herald.h>

HR_STRUCT(Body, (hr_vec2, at), (hr_vec2, velocity), (float, radius));

HR_ENUM(Spell, FIREBOLT, WARD, FROST, COMET);
enum { SPELL_COUNT = COMET + 1, TOP_LEVEL = 3, FULL_MANA = 100 };

typedef struct SpellRules {
    const char *name;
    int level, mana, missiles, damage;
    /// `homing` is how fast a missile turns toward its target.
    float speed, radius, homing;
    uint32_t rgb;
} SpellRules;
extern const SpellRules spell_rules[SPELL_COUNT];

/// The base data of `Magic`. `ward` is how many seconds the ward still holds.
HR_STRUCT(Powers, (int, level), (float, mana), (bool, knows, SPELL_COUNT), (float, ward));
HR_DECLARE(Magic);

/// Whether the spell is learned, and the level and the mana are enough.
bool can_cast(const Powers *powers, Spell spell);

// From the host. A spell that cannot be cast is ignored.
HR_STRUCT(Learn, (Spell, spell));
HR_STRUCT(Cast, (Spell, spell), (hr_handle, target));
/// To the host.
HR_STRUCT(LevelGained, (int, level));
/// To a target that is struck.
HR_STRUCT(Hurt, (int, damage));

// Between `Magic` and its missiles.
HR_DECLARE(Missile);
HR_STRUCT(Launch, (Spell, spell), (hr_handle, target), (hr_vec2, at), (hr_vec2, velocity));
HR_STRUCT(Landed, (Spell, spell), (hr_vec2, at));

#endif
