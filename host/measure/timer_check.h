/* Whether a driver's timestamps can be believed. The host's clock is the witness. */
#ifndef TILELAB_TIMER_CHECK_H
#define TILELAB_TIMER_CHECK_H

#include "measure/sampler.h"
#include "opencl/session.h"

bool timer_to_sample(const struct timestamps *times, struct sample *sample, struct error *error);
bool timer_check_series(const struct series *series, struct error *error);

#endif
