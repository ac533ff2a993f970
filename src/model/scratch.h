/// The blocks behind `hr_scratch`. They are kept for reuse, so a steady game allocates none.
#ifndef HERALD_MODEL_SCRATCH_H
#define HERALD_MODEL_SCRATCH_H

#include "base/memory.h"

typedef struct hr_scratch_block hr_scratch_block;

typedef struct hr_scratch_pool {
    HR_VECTOR(hr_scratch_block *) lent;
    /// By the power of two that they hold.
    hr_scratch_block *spare[31];
    /// The free end of the block that `hr_format` is filling.
    char *text;
    size_t text_room;
} hr_scratch_pool;

/// Takes back every block.
void hr_scratch_pool_reclaim(hr_scratch_pool *pool);
void hr_scratch_pool_release(hr_scratch_pool *pool);

#endif
