/* The storages' names, for code that needs no OpenCL. */
#ifndef TILELAB_STORAGE_NAMES_H
#define TILELAB_STORAGE_NAMES_H

#include <stddef.h>

/* The names in turn, one "tiled:LAYOUT" for each tiled layout, and NULL after the last. */
const char *storage_name_at(size_t index);
const char *storage_summary(const char *name);

#endif
