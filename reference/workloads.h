/* The workloads on the CPU. They are the check on the kernels, so they share no code with them. */
#ifndef TILEREF_WORKLOADS_H
#define TILEREF_WORKLOADS_H

#include "image.h"

#include <stdbool.h>

struct tileref_job {
    const struct tileref_image *source;
    const struct tileref_image *chroma; /* a video frame's second plane, else NULL */
    const struct tileref_image *output;
    uint32_t seed;
    double parameter; /* the radius, angle or scale, in a workload that has one */
};

struct tileref_point {
    int64_t x;
    int64_t y;
};

struct tileref_colour {
    double channel[4];
};

struct tileref_context;

/* A workload has either `origin` or `colour`. */
struct tileref_workload {
    const char *name;
    /* The source pixel that an output pixel copies. Outside the source it clamps to the edge. */
    struct tileref_point (*origin)(const struct tileref_job *job, struct tileref_point at);
    /* An output pixel's exact value. */
    struct tileref_colour (*colour)(const struct tileref_context *context, struct tileref_point at);
    /* How far single-precision arithmetic can stray from `colour`, in units of 2^-23 of the value
     * or of 1, whichever is larger. */
    double (*float_error)(const struct tileref_job *job);
};

/* NULL if there is no CPU version. */
const struct tileref_workload *tileref_workload_named(const char *name);

/* Fills the job's output. False if memory runs out. */
bool tileref_compute(const struct tileref_workload *workload, const struct tileref_job *job);

#endif
