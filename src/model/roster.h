/// Some of a list's objects, kept in list order however they come and go. They lie in short sorted
/// pages, so a change moves few of them.
#ifndef HERALD_MODEL_ROSTER_H
#define HERALD_MODEL_ROSTER_H

#include "model/tree.h"

typedef struct hr_roster_entry {
    /// The object's position in its list, when the roster was last used.
    uint32_t position;
    uint32_t slot;
    struct hr_tag_link *link;
} hr_roster_entry;

/// Never empty.
typedef struct hr_roster_page {
    hr_roster_entry *items;
    uint32_t count, capacity;
    /// The positions of earlier pages lie below it, and this one's do not. The first ignores it.
    uint32_t start;
} hr_roster_page;

/// Zero is empty.
typedef struct hr_roster {
    HR_HEAP_VECTOR(hr_roster_page) pages;
    uint32_t count;
} hr_roster;

bool hr_roster_has(const hr_world *world, hr_roster *roster, uint32_t slot);
/// The object must not be there yet.
void hr_roster_add(hr_world *world, hr_roster *roster, uint32_t slot, struct hr_tag_link *link);
/// Returns the link of the object, which must be there. It has to leave before the end of the event
/// that destroys it.
struct hr_tag_link *hr_roster_remove(hr_world *world, hr_roster *roster, uint32_t slot);
void hr_roster_clear(hr_heap *heap, hr_roster *roster);

/// Moves a cursor to the first object at or after its `position`. Its `index` and `offset` are only
/// a guess at where that is, so the roster may change between calls.
bool hr_roster_next(hr_roster *roster, hr_cursor *cursor);

#endif
