/* A workload is one OpenCL C file. Lines of the form "// @word ..." describe it to the host. */
#ifndef TILELAB_WORKLOAD_H
#define TILELAB_WORKLOAD_H

#include "base/error.h"
#include "base/extent.h"

#include <stddef.h>

struct workload {
    char *name;
    char *path; /* as compiler messages should give it */
    char *text;
    char *summary;
    bool transposes;   /* the output is height x width */
    bool reads_inside; /* it never reads past an edge, so a buffer needs no clamp */
    bool only_moves;   /* it does no arithmetic on pixels, so they need no conversion */
};

/* The built-in workloads in turn, and NULL after the last. */
const struct workload *workload_at(size_t index);
const char *workload_name_at(size_t index);
const struct workload *workload_named(const char *name);

struct extent workload_output_size(const struct workload *workload, struct extent source);

#endif
