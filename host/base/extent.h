/* A width and a height: of a surface or a block in pixels, or of a work-group in work-items. */
#ifndef TILELAB_EXTENT_H
#define TILELAB_EXTENT_H

#include <stdbool.h>
#include <stdint.h>

struct extent {
    uint32_t width;
    uint32_t height;
};

enum {
    LONGEST_SIDE_PX = 1 << 24
};

static inline uint64_t extent_area(struct extent extent)
{
    return (uint64_t)extent.width * extent.height;
}

static inline bool extent_equal(struct extent a, struct extent b)
{
    return a.width == b.width && a.height == b.height;
}

#endif
