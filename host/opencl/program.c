#include "opencl/program.h"

#include "base/memory.h"

#include <stdlib.h>

static bool create_kernel(const struct program *program, struct program_entry *entry,
                          struct error *error)
{
    char *name = codegen_kernel_name(&program->spec, &entry->launch);
    cl_int status = CL_SUCCESS;
    entry->kernel = clCreateKernel(program->handle, name, &status);
    free(name);
    return cl_ok(status, "clCreateKernel", error) &&
           CL_CALL(error, clSetKernelArg, entry->kernel, 0, sizeof(cl_mem),
                   &program->spec.source->memory) &&
           CL_CALL(error, clSetKernelArg, entry->kernel, 1, sizeof(cl_mem),
                   &program->spec.output->memory) &&
           CL_CALL(error, clGetKernelWorkGroupInfo, entry->kernel, program->session->device->id,
                   CL_KERNEL_WORK_GROUP_SIZE, sizeof entry->max_work_group_size,
                   &entry->max_work_group_size, NULL);
}

bool program_build(struct program *program, const struct session *session,
                   const struct kernel_spec *spec, const struct launch *launches, size_t count,
                   struct error *error)
{
    /* One program for all the launches: most of a build's time does not depend on its length. */
    char *text = codegen_program(spec, launches, count);
    *program = (struct program){
        .session = session,
        .spec = *spec,
        .handle = session_build(session, text, error),
        .entries = allocate(count, sizeof *program->entries),
        .entry_count = count,
    };
    free(text);
    bool ok = program->handle;
    for (size_t i = 0; ok && i < count; i++) {
        program->entries[i].launch = launches[i];
        ok = create_kernel(program, &program->entries[i], error);
    }
    return ok;
}

void program_release(struct program *program)
{
    for (size_t i = 0; i < program->entry_count; i++)
        CL_RELEASE(clReleaseKernel, program->entries[i].kernel);
    CL_RELEASE(clReleaseProgram, program->handle);
    free(program->entries);
    *program = (struct program){0};
}

static const struct program_entry *entry_for(const struct program *program,
                                             const struct launch *launch, struct error *error)
{
    for (size_t i = 0; i < program->entry_count; i++) {
        if (launch_equal(&program->entries[i].launch, launch))
            return &program->entries[i];
    }
    error_set(error, "the program was not built for this launch shape");
    return NULL;
}

bool program_accepts(const struct program *program, const struct launch *launch,
                     struct error *reason)
{
    const struct program_entry *entry = entry_for(program, launch, reason);
    if (!entry)
        return false;
    const struct extent local = launch->local_size;
    const size_t *sides = program->session->device->max_work_item_sizes;
    if (extent_area(local) > entry->max_work_group_size)
        return FAIL(reason,
                    "a %ux%u work-group is past the device's limit of %zu work-items "
                    "(CL_KERNEL_WORK_GROUP_SIZE)",
                    local.width, local.height, entry->max_work_group_size);
    if (local.width > sides[0] || local.height > sides[1])
        return FAIL(reason,
                    "a %ux%u work-group is past the device's limit of %zux%zu "
                    "(CL_DEVICE_MAX_WORK_ITEM_SIZES)",
                    local.width, local.height, sides[0], sides[1]);
    return true;
}

/* Work-items along one side, in whole work-groups as OpenCL 1.2 requires. */
static size_t global_side(size_t size_px, size_t block_px, size_t local)
{
    const size_t group_px = block_px * local;
    return (size_px + group_px - 1) / group_px * local;
}

bool program_run(const struct program *program, const struct launch *launch,
                 struct timestamps *times, struct error *error)
{
    const struct program_entry *entry = entry_for(program, launch, error);
    const struct extent size = program->spec.output->request.size;
    const size_t local[2] = {launch->local_size.width, launch->local_size.height};
    const size_t global[2] = {global_side(size.width, launch->block.width, local[0]),
                              global_side(size.height, launch->block.height, local[1])};
    return entry && session_run(program->session, entry->kernel, global, local, times, error);
}
