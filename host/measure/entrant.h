/* One storage's part in a case. A step that fails sets the result's status and reason. */
#ifndef TILELAB_ENTRANT_H
#define TILELAB_ENTRANT_H

#include "measure/fixture.h"
#include "measure/lab.h"
#include "measure/verify.h"
#include "opencl/program.h"

struct entrant {
    struct lab *lab;
    const struct fixture *fixture;
    struct surface *output; /* may be shared */
    struct surface sources[MOST_SOURCES];
    struct tolerance tolerance;
    struct program program;
    struct result *result;
    const struct launch *sampled; /* what entrant_sample() runs */
};

static inline bool entrant_is_ok(const struct entrant *entrant)
{
    return entrant->result->status == STATUS_OK;
}

/* Uploads the sources, compiles, verifies the as-written launch, tunes, and verifies the winner.
 * A `given` launch takes the place of tuning. */
void entrant_prepare(struct entrant *entrant, const struct launch *given);

void entrant_time_transfers(struct entrant *entrant);

/* One timed launch, after putting the caches in the state that the case asks for. */
bool entrant_sample(void *entrant, struct sample *sample);

void entrant_release(struct entrant *entrant);

#endif
