#include "opencl/session.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool query_formats(struct session *session, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < 4; i++) {
        const cl_mem_object_type type =
            i / 2 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE1D_BUFFER;
        const cl_mem_flags access = i % 2 ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
        struct format_list *list = &session->image_formats[i / 2][i % 2];
        ok = CL_CALL(error, clGetSupportedImageFormats, session->context, access, type, 0, NULL,
                     &list->count);
        list->formats = allocate(list->count, sizeof *list->formats);
        ok = ok && (list->count == 0 || CL_CALL(error, clGetSupportedImageFormats, session->context,
                                                access, type, list->count, list->formats, NULL));
    }
    return ok;
}

bool session_open(struct session *session, const struct device *device, struct error *error)
{
    *session = (struct session){.device = device};
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)device->platform_id, 0};
    cl_int status = CL_SUCCESS;
    session->context = clCreateContext(properties, 1, &device->id, NULL, NULL, &status);
    if (!cl_ok(status, "clCreateContext", error))
        return false;
    session->queue =
        clCreateCommandQueue(session->context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
    return cl_ok(status, "clCreateCommandQueue", error) &&
           (!device->has_images || query_formats(session, error));
}

void session_close(struct session *session)
{
    CL_RELEASE(clReleaseCommandQueue, session->queue);
    CL_RELEASE(clReleaseContext, session->context);
    for (size_t i = 0; i < 4; i++)
        free(session->image_formats[i / 2][i % 2].formats);
}

static void add_build_log(const struct session *session, cl_program program, struct error *error)
{
    const struct error failure = *error;
    size_t log_B = 0;
    if (!CL_CALL(error, clGetProgramBuildInfo, program, session->device->id, CL_PROGRAM_BUILD_LOG,
                 0, NULL, &log_B)) {
        error_prefix(error, "%s", failure.text);
        return;
    }
    char *log = allocate(log_B + 1, 1);
    if (CL_CALL(error, clGetProgramBuildInfo, program, session->device->id, CL_PROGRAM_BUILD_LOG,
                log_B, log, NULL)) {
        char *trimmed = text_trimmed(log, strlen(log));
        error_set(error, "the compiler says:\n%s", trimmed);
        free(trimmed);
    }
    error_prefix(error, "%s", failure.text);
    free(log);
}

cl_program session_build(const struct session *session, const char *text, struct error *error)
{
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(session->context, 1, &text, NULL, &status);
    if (!cl_ok(status, "clCreateProgramWithSource", error))
        return NULL;

    if (CL_CALL(error, clBuildProgram, program, 1, &session->device->id, "", NULL, NULL))
        return program;
    add_build_log(session, program, error);
    CL_RELEASE(clReleaseProgram, program);
    return NULL;
}

static bool read_timestamps(cl_event event, struct timestamps *times, struct error *error)
{
    return CL_CALL(error, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START,
                   sizeof times->start_ns, &times->start_ns, NULL) &&
           CL_CALL(error, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END,
                   sizeof times->end_ns, &times->end_ns, NULL);
}

bool session_run(const struct session *session, cl_kernel kernel, const size_t global[2],
                 const size_t *local, struct timestamps *times, struct error *error)
{
    cl_event event = NULL;
    const double started_s = clock_now_s();
    bool ok = CL_CALL(error, clEnqueueNDRangeKernel, session->queue, kernel, 2, NULL, global, local,
                      0, NULL, &event) &&
              CL_CALL(error, clWaitForEvents, 1, &event);
    if (ok && times) {
        times->wall_ns = (uint64_t)((clock_now_s() - started_s) * 1e9);
        ok = read_timestamps(event, times, error);
    }
    CL_RELEASE(clReleaseEvent, event);
    return ok;
}
