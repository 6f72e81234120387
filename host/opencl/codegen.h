/* Writes the OpenCL C program for one workload on one set of surfaces. */
#ifndef TILELAB_CODEGEN_H
#define TILELAB_CODEGEN_H

#include "opencl/storage.h"
#include "workload/launch.h"
#include "workload/workload.h"

struct kernel_spec {
    const struct workload *workload;
    const struct surface *source;
    const struct surface *output;
    uint32_t seed;
};

/* A program with a kernel for each of the launches. The caller frees it. */
char *codegen_program(const struct kernel_spec *spec, const struct launch *launches, size_t count);

/* Launches that need the same code have the same name. The caller frees it. */
char *codegen_kernel_name(const struct kernel_spec *spec, const struct launch *launch);

/* Whether rows of the output can be written as whole, aligned cache lines. */
bool codegen_can_stream(const struct surface *output);

#endif
