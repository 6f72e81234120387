#include "opencl/program.h"

#include "base/memory.h"

#include <stdlib.h>
#include <sys/param.h>

static bool create_kernel(const struct program *program, struct program_entry *entry,
                          struct error *error)
{
    char *name = codegen_kernel_name(&program->spec, &entry->launch);
    cl_int status = CL_SUCCESS;
    entry->kernel = clCreateKernel(program->handle, name, &status);
    free(name);
    bool ok = cl_ok(status, "clCreateKernel", error);
    const struct kernel_spec *spec = &program->spec;
    for (cl_uint i = 0; ok && i <= spec->workload->source_count; i++) {
        cl_mem memory =
            surface_memory(i < spec->workload->source_count ? &spec->sources[i] : spec->output);
        ok = CL_CALL(error, clSetKernelArg, entry->kernel, i, sizeof(cl_mem), &memory);
    }
    return ok && CL_CALL(error, clGetKernelWorkGroupInfo, entry->kernel,
                         program->session->device->id, CL_KERNEL_WORK_GROUP_SIZE,
                         sizeof entry->max_work_group_size, &entry->max_work_group_size, NULL);
}

bool program_build(struct program *program, const struct session *session,
                   const struct kernel_spec *spec, const struct launch *launches, size_t count,
                   struct error *error)
{
    program_release(program);
    /* One program for all the launches: most of a build's time does not depend on its length. */
    char *text = codegen_program(spec, launches, count);
    program->session = session;
    program->spec = *spec;
    program->handle = session_build(session, text, error);
    program->entries = allocate(count, sizeof *program->entries);
    program->entry_count = count;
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

bool program_shorten_group(const struct program *program, struct launch *launch)
{
    struct error unused;
    const struct program_entry *entry = entry_for(program, launch, &unused);
    const size_t longest =
        entry ? MIN(entry->max_work_group_size, program->session->device->max_work_item_sizes[0])
              : 0;
    if (longest == 0 || launch->local_size.width <= longest)
        return false;
    launch->local_size.width = (uint32_t)longest;
    return true;
}

bool program_run(const struct program *program, const struct launch *launch,
                 struct timestamps *times, struct error *error)
{
    const struct program_entry *entry = entry_for(program, launch, error);
    const size_t local[2] = {launch->local_size.width, launch->local_size.height};
    size_t global[2];
    codegen_global_size(&program->spec, launch, global);
    return entry && session_run(program->session, entry->kernel, global, local, times, error);
}
