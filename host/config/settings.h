/* One case: a single value for every option. The strings belong to the plan it came from. */
#ifndef TILELAB_SETTINGS_H
#define TILELAB_SETTINGS_H

#include "base/extent.h"

#include <stddef.h>

enum {
    MOST_STORAGES = 32
};

struct name_list {
    const char *names[MOST_STORAGES];
    size_t count;
};

struct settings {
    const char *name;
    const char *device;
    const char *workload;
    struct name_list storages; /* the first is the baseline */
    const char *format;
    struct extent size;
    const char *content; /* NULL with an input */
    const char *input;
    bool convert;
    bool tune;
    struct extent local_size; /* 0x0 unless fixed */
    struct extent block;      /* 0x0 unless fixed */
    const char *cache;
    uint64_t evict_B; /* 0 to choose for the device */
    double precision;
    double max_seconds;
    uint64_t seed;
};

#endif
