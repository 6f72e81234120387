/* One workload of one experiment, with a value or a list for every option. */
#ifndef TILELAB_SWEEP_H
#define TILELAB_SWEEP_H

#include "config/settings.h"

struct sweep {
    const struct workload *workload;
    cJSON *options;
};

/* Checks that the options agree with each other and with the workload. */
bool sweep_check(const struct sweep *sweep, struct error *error);

/* A double, because the product of a few lists can pass any integer. */
double sweep_case_count(const struct sweep *sweep);

/* The size is not set if the case has an input. */
struct settings sweep_case_at(const struct sweep *sweep, size_t index);

/* A scalar counts as a list of one. */
size_t value_count(const cJSON *value);
const cJSON *value_at(const cJSON *value, size_t index);

#endif
