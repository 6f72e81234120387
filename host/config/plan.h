/* The cases of a resolved config: its lists, multiplied out. */
#ifndef TILELAB_PLAN_H
#define TILELAB_PLAN_H

#include "base/json.h"
#include "config/settings.h"

struct plan {
    struct settings *cases; /* at least one */
    size_t count;
    cJSON *experiments; /* holds the cases' strings */
    cJSON *input_sizes; /* by path, so that each picture is opened once */
};

/* Free the plan whether or not this succeeds. */
bool plan_make(struct plan *plan, const cJSON *config, struct error *error);
void plan_free(struct plan *plan);

#endif
