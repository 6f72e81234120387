/* The pixels of one case on the host: what goes in, and what must come out. */
#ifndef TILELAB_FIXTURE_H
#define TILELAB_FIXTURE_H

#include "config/settings.h"
#include "opencl/storage.h"
#include "workload/workload.h"

struct fixture {
    const struct settings *settings;
    const struct workload *workload;
    bool raw;
    struct tileref_image source;
    struct tileref_image expected;
    struct tileref_image scratch; /* poison on its way in, and output on its way back */
};

/* Sets formats and sizes, and allocates nothing. */
void fixture_plan(struct fixture *fixture, const struct settings *settings);

/* Makes the source and the expected output. Free the fixture whether or not this succeeds. */
bool fixture_fill(struct fixture *fixture, struct error *error);
void fixture_free(struct fixture *fixture);

uint64_t fixture_host_B(const struct fixture *fixture);

struct surface_request fixture_source_request(const struct fixture *fixture, const char *storage);
struct surface_request fixture_output_request(const struct fixture *fixture);

#endif
