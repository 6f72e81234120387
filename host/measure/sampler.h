/* Times several things in turn until their ratios are known well enough. */
#ifndef TILELAB_SAMPLER_H
#define TILELAB_SAMPLER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MOST_SAMPLES = 1000
};

struct sample {
    double device_ns;
    double wall_ns;
};

/* Sample i of every series is from round i. */
struct series {
    double device_ns[MOST_SAMPLES];
    double wall_ns[MOST_SAMPLES];
    size_t count;
};

struct subject {
    void *context;
    struct series *series;
    bool dropped; /* set by the caller to leave it out, or by the sampler when it fails */
};

struct sampling {
    bool (*take)(void *context, struct sample *sample);
    double precision;
    double budget_s; /* passed only to reach FEWEST_SAMPLES */
    uint64_t seed;
};

/* The first subject is the baseline. Without it, each median must be precise on its own. */
void sample_in_turn(struct subject *subjects, size_t count, const struct sampling *sampling);

#endif
