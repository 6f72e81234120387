/* A case laid out on a device: who takes part, with which surfaces. Allocates no pixels. */
#ifndef TILELAB_CONTEST_H
#define TILELAB_CONTEST_H

#include "measure/entrant.h"

/* It points into itself, so it stays where contest_plan() put it. */
struct contest {
    struct lab *lab;
    const struct settings *settings;
    struct fixture fixture;
    struct entrant entrants[MOST_STORAGES];
    /* Unless output_storage is "same", all share the first, so that only the read path differs. */
    struct surface outputs[MOST_STORAGES];
    size_t count;
    uint64_t evicted_B;
    uint64_t device_B;
    uint64_t host_B;
    struct case_outcome outcome;
};

/* Marks what the device cannot do as unsupported. */
struct contest *contest_plan(struct lab *lab, const struct settings *settings);

/* Frees all but the outcome, which it returns. */
struct case_outcome contest_close(struct contest *contest);

size_t contest_count_ok(const struct contest *contest);

/* For those that are still ok. */
void contest_fail_all(const struct contest *contest, enum status status,
                      const struct error *reason);

#endif
