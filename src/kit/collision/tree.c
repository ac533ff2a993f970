#include "kit/collision/tree.h"

HR_DEFINE(hr_space_node);

static const hr_bounds nothing = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static uint32_t nodes_for(uint32_t slots) {
    return (slots + HR_FAN - 1) / HR_FAN;
}

hr_levels hr_levels_for(uint32_t count, int least_top) {
    hr_levels levels = {0};
    for (count = nodes_for(count); count > 1 || levels.top < least_top; count = nodes_for(count)) {
        levels.starts[levels.top + 1] = levels.starts[levels.top] + count;
        levels.top++;
    }
    return levels;
}

HR_INLINE void set_slot(hr_space_node *level, uint32_t slot, hr_bounds box) {
    hr_space_node *node = &level[slot / HR_FAN];
    node->left[slot % HR_FAN] = box.left;
    node->top[slot % HR_FAN] = box.top;
    node->right[slot % HR_FAN] = box.right;
    node->bottom[slot % HR_FAN] = box.bottom;
}

static void empty_the_rest(hr_space_node *level, uint32_t slot) {
    for (; slot % HR_FAN; slot++) set_slot(level, slot, nothing);
}

HR_INLINE float least(const float *v) {
    return hr_min(hr_min(hr_min(v[0], v[1]), hr_min(v[2], v[3])),
                  hr_min(hr_min(v[4], v[5]), hr_min(v[6], v[7])));
}

HR_INLINE float most(const float *v) {
    return hr_max(hr_max(hr_max(v[0], v[1]), hr_max(v[2], v[3])),
                  hr_max(hr_max(v[4], v[5]), hr_max(v[6], v[7])));
}

void hr_tree_fill(hr_space_node *nodes, const hr_levels *levels, hr_gathered all,
                  const uint32_t *order) {
    for (uint32_t i = 0; i < all.count; i++)
        set_slot(nodes, i, hr_bounds_of(&all.colliders[order[i]].body));
    empty_the_rest(nodes, all.count);
    for (int level = 1; level <= levels->top; level++) {
        hr_space_node *above = nodes + levels->starts[level];
        uint32_t slot = 0;
        for (const hr_space_node *n = nodes + levels->starts[level - 1]; n < above; n++)
            set_slot(above, slot++,
                     (hr_bounds){least(n->left), least(n->top), most(n->right), most(n->bottom)});
        empty_the_rest(above, slot);
    }
}
