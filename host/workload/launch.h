/* How a workload is cut up. It changes the speed, never the result. */
#ifndef TILELAB_LAUNCH_H
#define TILELAB_LAUNCH_H

#include "base/extent.h"

struct launch {
    struct extent local_size; /* work-items in a work-group */
    struct extent block;      /* pixels that one work-item computes */
    bool streaming;           /* stores go past the cache */
};

enum {
    CACHE_LINE_B = 64
};

#define AS_WRITTEN_LAUNCH ((struct launch){.local_size = {64, 1}, .block = {1, 1}})

static inline bool launch_same_block(const struct launch *a, const struct launch *b)
{
    return extent_equal(a->block, b->block) && a->streaming == b->streaming;
}

static inline bool launch_equal(const struct launch *a, const struct launch *b)
{
    return launch_same_block(a, b) && extent_equal(a->local_size, b->local_size);
}

#endif
