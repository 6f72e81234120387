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

/* Starts from a zeroed program or one built before. Release it whether or not this succeeds. */
bool program_build(struct program *program, const struct session *session,
                   const struct kernel_spec *spec, const struct launch *launches, size_t count,
                   struct error *error);
void program_release(struct program *program);

/* Whether the device takes this work-group for this kernel; if not, the limit. */
bool program_accepts(const struct program *program, const struct launch *launch,
                     struct error *reason);

/* If the device refuses this launch's row of work-items, shortens it to fit and returns true. The
 * program must then be built again. */
bool program_shorten_group(const struct program *program, struct launch *launch);

/* Runs one of the launches it was built for. `times` may be NULL. */
bool program_run(const struct program *program, const struct launch *launch,
                 struct timestamps *times, struct error *error);

#endif
