/* The search for a fast launch shape. It knows nothing of storages, so each gets the same one. */
#ifndef TILELAB_TUNER_H
#define TILELAB_TUNER_H

#include "workload/launch.h"

#include <stddef.h>

enum {
    MOST_CANDIDATES = 128,
    MOST_TRIALS = 15,
};

struct search_space {
    struct extent output_size;
    uint32_t pixel_B;         /* of the output */
    uint32_t streamable_rows; /* the tallest block that may use streaming stores */
    bool does_arithmetic; /* unrolling that many times over would take long to compile, and spill */
    struct extent first_local_size; /* the as-written one, which every device takes */
    struct extent fixed_local_size; /* 0x0 to search */
    struct extent fixed_block;      /* 0x0 to search */
};

struct candidate {
    struct launch launch;
    double trials_ns[MOST_TRIALS];
    size_t trial_count; /* 0 if the search never reached it */
};

struct search {
    struct candidate candidates[MOST_CANDIDATES];
    size_t count;
};

typedef bool (*time_launch_fn)(void *context, const struct launch *launch, double *time_ns);

/* Lists the candidates. The caller may remove some, keeping their order and at least one. */
void search_init(struct search *search, const struct search_space *space);

/* False as soon as `time_launch` fails. */
bool search_run(struct search *search, time_launch_fn time_launch, void *context,
                struct launch *winner);

double candidate_time_ns(const struct candidate *candidate);

#endif
