-- Hurts everything in the room, the caster too. What can burn goes on burning.
Tell "An explosion rocks the room!"
PhysicalDamage(2)
FireDamage(10)
