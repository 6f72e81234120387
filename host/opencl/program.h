/* One workload compiled for one storage, in every launch shape that may be tried. */
#ifndef TILELAB_PROGRAM_H
#define TILELAB_PROGRAM_H

#include "opencl/codegen.h"

struct program_entry {
    struct launch launch;
    cl_kernel kernel;
    size_t max_work_group_size;
};

struct program {
    const struct session *session;
    struct kernel_spec spec;
    cl_program handle;
    struct program_entry *entries;
    size_t entry_count;
};

/* One pixel per work-item in 64x1 work-groups, or as near as a small device gets. */
struct launch program_as_written_launch(const struct device *device);

/* Release the program whether or not this succeeds. */
bool program_build(struct program *program, const struct session *session,
                   const struct kernel_spec *spec, const struct launch *launches, size_t count,
                   struct error *error);
void program_release(struct program *program);

/* Whether the device takes this work-group for this kernel; if not, the limit. */
bool program_accepts(const struct program *program, const struct launch *launch,
                     struct error *reason);

/* Runs one of the launches it was built for. `times` may be NULL. */
bool program_run(const struct program *program, const struct launch *launch,
                 struct timestamps *times, struct error *error);

#endif
