/// The index from a group and a tag to the members that have it.
#ifndef HERALD_MODEL_TAGS_H
#define HERALD_MODEL_TAGS_H

#include "model/tree.h"

typedef struct hr_tag_set {
    const hr_list *list;
    struct hr_tag_set *next_in_bucket;
    uint64_t hash;
    hr_name name;
    /// May hold objects that have since gone or lost the tag. None before `start` has it.
    HR_HEAP_VECTOR(hr_handle) members;
    uint32_t start;
    uint32_t living, links;
    /// No member lies beyond this position in the list.
    uint32_t last_position;
    /// Counts the times that `members` was rearranged.
    uint32_t version;
    /// How many more members may be put straight in their place. Reading the set renews it.
    uint8_t insertions_left;
    bool unsorted, emptied;
} hr_tag_set;

typedef struct hr_tag_link {
    struct hr_tag_link *next;
    hr_tag_set *set;
} hr_tag_link;

typedef struct hr_tag_index {
    hr_tag_set **buckets;
    uint32_t bucket_count, set_count;
} hr_tag_index;

/// Null if no member of the list has had the tag lately.
hr_tag_set *hr_tags_find(const hr_world *world, const hr_list *list, const char *tag);
/// Moves a cursor to the next member of its set.
bool hr_tags_next(hr_cursor *cursor);
/// Takes a destroyed object out of its sets' counts.
void hr_tags_forget(hr_node *node);
void hr_tags_release(hr_world *world, hr_node *node);
/// Frees the sets that lost their last member in this event.
void hr_tags_tidy(hr_world *world);

#endif
