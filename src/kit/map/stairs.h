/// The stairs of a room, which path finding must know of too.
#ifndef HERALD_KIT_MAP_STAIRS_H
#define HERALD_KIT_MAP_STAIRS_H

#include <herald/map.h>

/// Visits the stairs of a level whose bounds reach an area.
void hr_visit_stairs(hr_map_level level, hr_rect area,
                     void (*visit)(void *user, const hr_map_object *stairs), void *user);

#endif
