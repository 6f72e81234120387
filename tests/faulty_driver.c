/* Preloaded between tilelab and the OpenCL loader, to make a sound driver misbehave in the way that
 * $FAULT names. "edit:OLD=>NEW" changes the text of every program that holds OLD. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static const char *fault(void)
{
    const char *name = getenv("FAULT");
    return name ? name : "";
}

static bool fault_is(const char *name)
{
    return strcmp(fault(), name) == 0;
}

/* A copy of the text with every OLD replaced. */
static char *edited(const char *text, const char *edit)
{
    const char *arrow = strstr(edit, "=>");
    char *old = arrow ? strndup(edit, (size_t)(arrow - edit)) : NULL;
    char *result = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&result, &length);
    if (!old || !out)
        abort();
    for (const char *at = strstr(text, old); at; at = strstr(text, old)) {
        fprintf(out, "%.*s%s", (int)(at - text), text, arrow + 2);
        text = at + strlen(old);
    }
    fputs(text, out);
    fclose(out);
    free(old);
    return result;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    static const char prefix[] = "edit:";
    if (strncmp(fault(), prefix, strlen(prefix)) != 0)
        return REAL(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
    char *text = edited(strings[0], fault() + strlen(prefix));
    cl_program program =
        REAL(clCreateProgramWithSource)(context, 1, (const char **)&text, NULL, errcode_ret);
    free(text);
    return program;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    const cl_int status = REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                                param_value_size_ret);
    if (param_name == CL_DEVICE_IMAGE_SUPPORT && fault_is("no_images"))
        *(cl_bool *)param_value = CL_FALSE;
    return status;
}

/* As rusticl 22.3, whose kernels take far less than the device claims. */
cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    const cl_int status = REAL(clGetKernelWorkGroupInfo)(
        kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
    if (param_name == CL_KERNEL_WORK_GROUP_SIZE && fault_is("small_groups"))
        *(size_t *)param_value = 32;
    return status;
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags,
                                  cl_mem_object_type image_type, cl_uint num_entries,
                                  cl_image_format *image_formats, cl_uint *num_image_formats)
{
    const cl_int status = REAL(clGetSupportedImageFormats)(context, flags, image_type, num_entries,
                                                           image_formats, num_image_formats);
    for (cl_uint i = 0; fault_is("only_rgba") && i < num_entries; i++)
        image_formats[i].image_channel_order = CL_RGBA;
    return status;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                     const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret)
{
    if (!fault_is("no_memory_for_images"))
        return REAL(clCreateImage)(context, flags, image_format, image_desc, host_ptr, errcode_ret);
    *errcode_ret = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name,
                               size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    const cl_int status = REAL(clGetEventProfilingInfo)(event, param_name, param_value_size,
                                                        param_value, param_value_size_ret);
    cl_ulong *time_ns = param_value;
    if (fault_is("counting_timer"))
        *time_ns = param_name - CL_PROFILING_COMMAND_QUEUED;
    if (fault_is("backward_timer"))
        *time_ns = ~*time_ns;
    if (fault_is("racing_timer") && param_name == CL_PROFILING_COMMAND_END)
        *time_ns += 60000000000U;
    return status;
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue command_queue, cl_mem src_buffer,
                                  cl_mem dst_image, size_t src_offset, const size_t *dst_origin,
                                  const size_t *region, cl_uint num_events_in_wait_list,
                                  const cl_event *event_wait_list, cl_event *event)
{
    if (fault_is("idle_copy"))
        return CL_SUCCESS;
    return REAL(clEnqueueCopyBufferToImage)(command_queue, src_buffer, dst_image, src_offset,
                                            dst_origin, region, num_events_in_wait_list,
                                            event_wait_list, event);
}
