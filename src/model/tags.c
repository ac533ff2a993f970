#include "base/hash.h"
#include "model/state.h"

/// About how many members can be moved aside for the cost of sorting one.
enum { INSERTIONS_FOR_A_SORT = 64 };

static uint64_t hash_of(const hr_list *list, const char *tag) {
    return hr_hash_bytes(tag, strlen(tag), (uintptr_t)list);
}

static hr_tag_set **bucket_of(const hr_tag_index *index, uint64_t hash) {
    return &index->buckets[hash & (index->bucket_count - 1)];
}

hr_tag_set *hr_tags_find(const hr_world *world, const hr_list *list, const char *tag) {
    if (!world->state.tags.set_count) return NULL;
    hr_tag_set *set = *bucket_of(&world->state.tags, hash_of(list, tag));
    while (set && !(set->list == list && hr_name_is(&set->name, tag))) set = set->next_in_bucket;
    return set;
}

static void file_set(hr_tag_index *index, hr_tag_set *set) {
    hr_tag_set **bucket = bucket_of(index, set->hash);
    set->next_in_bucket = *bucket;
    *bucket = set;
}

static void grow_index(hr_heap *heap, hr_tag_index *index) {
    hr_tag_index old = *index;
    index->bucket_count = old.bucket_count ? old.bucket_count * 2 : 16;
    index->buckets = hr_heap_alloc(heap, index->bucket_count * sizeof(hr_tag_set *));
    for (uint32_t i = 0; i < old.bucket_count; i++) {
        while (old.buckets[i]) {
            hr_tag_set *set = old.buckets[i];
            old.buckets[i] = set->next_in_bucket;
            file_set(index, set);
        }
    }
    hr_heap_release(heap, old.buckets, old.bucket_count * sizeof(hr_tag_set *));
}

static hr_tag_set *set_for(const hr_context *ctx, const hr_list *list, const char *tag) {
    hr_world *world = ctx->world;
    hr_tag_set *set = hr_tags_find(world, list, tag);
    if (set) return set;
    hr_tag_index *index = &world->state.tags;
    if (index->set_count++ == index->bucket_count) grow_index(&world->heap, index);
    set = hr_heap_alloc(&world->heap, sizeof *set);
    *set = (hr_tag_set){.list = list, .hash = hash_of(list, tag), .name = hr_name_from(ctx, tag)};
    file_set(index, set);
    return set;
}

/// The link to a node's tag, or the null at the end of its tags.
static hr_tag_link **link_to(hr_node *node, const char *tag) {
    hr_tag_link **link = &node->tags;
    while (*link && !hr_name_is(&(*link)->set->name, tag)) link = &(*link)->next;
    return link;
}

/// The member's slot, if it lives and still has the tag.
static const hr_slot *member_slot(const hr_world *world, const hr_tag_set *set, hr_handle member) {
    const hr_slot *slot = hr_living_slot(world, member);
    const hr_tag_link *link = slot ? hr_place_node(hr_slot_place(slot))->tags : NULL;
    while (link && link->set != set) link = link->next;
    return link ? slot : NULL;
}

/// Drops the members that have gone, and puts the rest in list order.
static void tidy_set(hr_world *world, hr_tag_set *set) {
    hr_queue *sorted = hr_queue_take(&world->mail);
    for (uint32_t i = set->start; i < set->members.count; i++) {
        const hr_slot *slot = member_slot(world, set, set->members.items[i]);
        if (slot)
            *hr_vector_add(&sorted->entries) =
                (hr_entry){slot->position, set->members.items[i].index, NULL};
    }
    hr_queue_sort(&world->mail, sorted, set->list->length);
    set->members.count = set->start = set->last_position = 0;
    for (size_t i = 0; i < sorted->entries.count; i++) {
        hr_entry entry = sorted->entries.items[i];
        bool tagged_twice = i && entry.position == set->last_position;
        if (!tagged_twice)
            set->members.items[set->members.count++] =
                hr_place_handle(hr_place_at(world, entry.receiver));
        set->last_position = entry.position;
    }
    hr_queue_give_back(&world->mail, sorted);
    set->unsorted = false;
    set->version++;
}

static bool is_mostly_stale(const hr_tag_set *set) {
    return set->members.count > 2 * set->living + 8;
}

/// In a sorted set, the index that parts the living before `position` from the rest.
static uint32_t index_for(const hr_world *world, const hr_tag_set *set, uint32_t position) {
    uint32_t low = set->start, high = set->members.count;
    while (position && low < high) {
        uint32_t middle = low + (high - low) / 2, next = middle;
        const hr_slot *slot = NULL;
        while (!slot && next < high) slot = hr_living_slot(world, set->members.items[next++]);
        if (slot && slot->position < position)
            low = next;
        else
            high = middle;
    }
    return low;
}

/// Sorting waits for the next reader, unless reading and tagging are taking turns.
static void add_member(hr_world *world, hr_tag_set *set, hr_handle object) {
    uint32_t position = world->slots.items[object.index].position;
    uint32_t index = set->members.count;
    if (!index || position > set->last_position) {
        set->last_position = position;
    } else if (set->insertions_left) {
        index = index_for(world, set, position);
        set->insertions_left--;
        set->version++;
    } else {
        set->unsorted = true;
    }
    (void)hr_heap_vector_add(&world->heap, &set->members);
    hr_handle *member = &set->members.items[index];
    memmove(member + 1, member, (set->members.count - 1 - index) * sizeof *member);
    *member = object;
}

bool hr_tags_next(hr_cursor *cursor) {
    hr_world *world = cursor->ctx->world;
    hr_tag_set *set = cursor->set;
    if (set->unsorted || is_mostly_stale(set)) tidy_set(world, set);
    set->insertions_left = INSERTIONS_FOR_A_SORT;
    if (cursor->offset != set->version) cursor->index = index_for(world, set, cursor->position);
    if (cursor->index < set->start) cursor->index = set->start;
    cursor->offset = set->version;
    while (cursor->index < set->members.count) {
        hr_handle member = set->members.items[cursor->index++];
        const hr_slot *slot = member_slot(world, set, member);
        if (!slot && cursor->index - 1 == set->start) set->start++;
        if (!slot || slot->position < cursor->position) continue;
        cursor->handle = member;
        cursor->position = slot->position + 1;
        return slot->position < cursor->end;
    }
    return false;
}

void hr_object_add_tag(hr_context *ctx, hr_handle object, const char *tag) {
    hr_world *world = ctx->world;
    hr_place place = hr_place_of_self_or_child(ctx, object, "hr_object_add_tag");
    if (!place.segment) return;
    hr_tag_link **link = link_to(hr_node_of(world, place), tag);
    if (*link) return;
    hr_tag_set *set = set_for(ctx, place.segment->list, tag);
    if (is_mostly_stale(set)) tidy_set(world, set);
    *link = hr_heap_alloc(&world->heap, sizeof **link);
    (*link)->set = set;
    set->links++;
    set->living++;
    add_member(world, set, object);
}

static void unlink_tag(hr_world *world, hr_tag_link **link) {
    hr_tag_link *removed = *link;
    hr_tag_set *set = removed->set;
    *link = removed->next;
    hr_heap_release(&world->heap, removed, sizeof *removed);
    if (--set->links || set->emptied) return;
    set->emptied = true;
    *hr_vector_add(&world->chores.emptied_tags) = set;
}

void hr_object_remove_tag(hr_context *ctx, hr_handle object, const char *tag) {
    hr_place place = hr_place_of_self_or_child(ctx, object, "hr_object_remove_tag");
    hr_node *node = place.segment ? hr_place_node(place) : NULL;
    hr_tag_link **link = node ? link_to(node, tag) : NULL;
    if (!link || !*link) return;
    (*link)->set->living--;
    unlink_tag(ctx->world, link);
}

bool hr_object_has_tag(const hr_context *ctx, hr_handle object, const char *tag) {
    const hr_slot *slot = hr_recent_slot(ctx->world, object);
    hr_node *node = slot ? hr_place_node(hr_slot_place(slot)) : NULL;
    return node && *link_to(node, tag);
}

void hr_tags_forget(hr_node *node) {
    for (hr_tag_link *link = node->tags; link; link = link->next) link->set->living--;
}

void hr_tags_release(hr_world *world, hr_node *node) {
    while (node->tags) unlink_tag(world, &node->tags);
}

void hr_tags_tidy(hr_world *world) {
    while (world->chores.emptied_tags.count) {
        hr_tag_set *set = world->chores.emptied_tags.items[--world->chores.emptied_tags.count];
        set->emptied = false;
        if (set->links) continue;
        hr_tag_set **link = bucket_of(&world->state.tags, set->hash);
        while (*link != set) link = &(*link)->next_in_bucket;
        *link = set->next_in_bucket;
        world->state.tags.set_count--;
        hr_heap_vector_release(&world->heap, &set->members);
        hr_heap_release(&world->heap, set, sizeof *set);
    }
}
