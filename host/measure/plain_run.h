#ifndef TILELAB_PLAIN_RUN_H
#define TILELAB_PLAIN_RUN_H

#include "measure/fixture.h"

/* For a workload without a CPU reference: fills the expected output from the plainest launch there
 * is, on linear buffers. It takes none of the shortcuts that the header allows, so that a wrong
 * claim there shows as a mismatch. */
bool plain_run(const struct fixture *fixture, const struct session *session, struct error *error);

#endif
