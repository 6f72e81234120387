#include "opencl/storage_image.h"

/* A raw image keeps the format's channels and their width, and calls them integers. */
static cl_image_format cl_format_of(const struct tileref_format *format, bool raw)
{
    static const cl_channel_order orders[] = {[1] = CL_R, [2] = CL_RG, [4] = CL_RGBA};
    static const cl_channel_type types[][5] = {
        [TILEREF_UNORM] = {[1] = CL_UNORM_INT8, [2] = CL_UNORM_INT16},
        [TILEREF_FLOAT] = {[2] = CL_HALF_FLOAT, [4] = CL_FLOAT},
        [TILEREF_UINT] = {[1] = CL_UNSIGNED_INT8, [2] = CL_UNSIGNED_INT16, [4] = CL_UNSIGNED_INT32},
    };
    return (cl_image_format){orders[format->channels],
                             types[raw ? TILEREF_UINT : format->encoding][format->channel_B]};
}

static bool has_format(const struct session *session, cl_image_format wanted)
{
    for (cl_uint i = 0; i < session->readable_format_count; i++) {
        const cl_image_format *offered = &session->readable_formats[i];
        if (offered->image_channel_order == wanted.image_channel_order &&
            offered->image_channel_data_type == wanted.image_channel_data_type)
            return true;
    }
    return false;
}

bool image_supported(const struct session *session, const struct surface *surface,
                     struct error *reason)
{
    const struct device *device = session->device;
    const struct surface_request *request = &surface->request;
    if (!device->has_images)
        return FAIL(reason, "the device has no images (CL_DEVICE_IMAGE_SUPPORT)");
    if (!has_format(session, cl_format_of(request->format, false)))
        return FAIL(reason, "the device has no %s image format", request->format->name);
    if (!has_format(session, cl_format_of(request->format, request->raw)))
        return FAIL(reason, "the device has no integer image format as wide as %s; set convert",
                    request->format->name);
    if (request->size.width > device->max_image_width_px ||
        request->size.height > device->max_image_height_px)
        return FAIL(reason,
                    "%ux%u is past the device's image limit of %zux%zu "
                    "(CL_DEVICE_IMAGE2D_MAX_WIDTH and _HEIGHT)",
                    request->size.width, request->size.height, device->max_image_width_px,
                    device->max_image_height_px);
    return true;
}

bool image_create(const struct session *session, struct surface *surface, struct error *error)
{
    const struct surface_request *request = &surface->request;
    const cl_image_format format = cl_format_of(request->format, request->raw);
    const cl_image_desc description = {
        .image_type = CL_MEM_OBJECT_IMAGE2D,
        .image_width = request->size.width,
        .image_height = request->size.height,
    };
    cl_int status = CL_SUCCESS;
    surface->memory =
        clCreateImage(session->context, CL_MEM_READ_ONLY, &format, &description, NULL, &status);
    return cl_ok(status, "clCreateImage", error);
}

bool image_upload(const struct session *session, const struct surface *surface,
                  const struct tileref_image *from, struct error *error)
{
    const size_t origin[3] = {0};
    const size_t region[3] = {from->width_px, from->height_px, 1};
    return CL_CALL(error, clEnqueueWriteImage, session->queue, surface->memory, CL_TRUE, origin,
                   region, 0, 0, from->pixels, 0, NULL, NULL);
}
