/* Writes the OpenCL C program for one workload on one set of surfaces. */
#ifndef TILELAB_CODEGEN_H
#define TILELAB_CODEGEN_H

#include "opencl/storage.h"
#include "workload/launch.h"
#include "workload/workload.h"

struct kernel_spec {
    const struct workload *workload;
    const double *values; /* of the workload's parameters and constants */
    const struct surface *sources;
    const struct surface *output;
    uint32_t seed;
    bool clamps; /* even if the workload says that it reads inside */
};

/* A program with a kernel for each of the launches. The caller frees it. */
char *codegen_program(const struct kernel_spec *spec, const struct launch *launches, size_t count);

/* Launches that need the same code have the same name. The caller frees it. */
char *codegen_kernel_name(const struct kernel_spec *spec, const struct launch *launch);

/* Work-items along each side, in whole work-groups as OpenCL 1.2 requires. */
void codegen_global_size(const struct kernel_spec *spec, const struct launch *launch,
                         size_t global[2]);

/* The tallest block that can be written as whole, aligned cache lines; 0 if none can. */
uint32_t codegen_streamable_rows(const struct surface *output);

#endif
