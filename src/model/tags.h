/// The index from a group and a tag to the members that have it.
#ifndef HERALD_MODEL_TAGS_H
#define HERALD_MODEL_TAGS_H

#include "model/roster.h"

typedef struct hr_tag_set {
    const hr_list *list;
    struct hr_tag_set *next_in_bucket;
    uint64_t hash;
    hr_name name;
    /// Those that live.
    hr_roster members;
    /// These count the objects that were destroyed in this event too.
    uint32_t links;
    bool emptied;
} hr_tag_set;

/// An object's tags are in the order that they were added. The first's `previous` is the last.
typedef struct hr_tag_link {
    struct hr_tag_link *next, *previous;
    hr_tag_set *set;
} hr_tag_link;

typedef struct hr_tag_index {
    hr_tag_set **buckets;
    uint32_t bucket_count, set_count;
} hr_tag_index;

/// Null if no member of the list has had the tag lately.
hr_tag_set *hr_tags_find(const hr_world *world, const hr_list *list, const char *tag);
/// Takes a destroyed object out of its sets. It keeps its tags until they are released.
void hr_tags_forget(hr_world *world, hr_node *node);
void hr_tags_release(hr_world *world, hr_node *node);
/// Frees the sets that lost their last member in this event.
void hr_tags_tidy(hr_world *world);

#endif
