#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

void *or_exit(void *allocation)
{
    if (!allocation) {
        fputs("tilelab: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return allocation;
}

void *allocate(size_t count, size_t item_B)
{
    return or_exit(calloc(count ? count : 1, item_B));
}
