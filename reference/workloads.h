/* The workloads on the CPU. They are the check on the kernels, so they share no code with them. */
#ifndef TILEREF_WORKLOADS_H
#define TILEREF_WORKLOADS_H

#include "image.h"

struct tileref_job {
    const struct tileref_image *source;
    const struct tileref_image *output;
    uint32_t seed;
};

struct tileref_point {
    int64_t x;
    int64_t y;
};

struct tileref_workload {
    const char *name;
    /* The source pixel that an output pixel copies. Outside the source it clamps to the edge. */
    struct tileref_point (*origin)(const struct tileref_job *job, struct tileref_point at);
};

/* NULL if there is no CPU version. */
const struct tileref_workload *tileref_workload_named(const char *name);

/* Fills the job's output. */
void tileref_compute(const struct tileref_workload *workload, const struct tileref_job *job);

#endif
