/* Small allocations, which end the program if they fail. Pixels are allocated with malloc and
 * checked by their caller, so that one oversized case does not end a run. */
#ifndef TILELAB_MEMORY_H
#define TILELAB_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(__typeof__(*(array))))

/* Returns its argument, or exits with "out of memory" if that is NULL. */
void *or_exit(void *allocation) __attribute__((returns_nonnull));

/* Zeroed. */
void *allocate(size_t count, size_t item_B) __attribute__((returns_nonnull));

#endif
