#include "opencl/storage_map.h"

static bool unmap(const struct session *session, cl_mem memory, void *mapped, struct error *error)
{
    return CL_CALL(error, clEnqueueUnmapMemObject, session->queue, memory, mapped, 0, NULL, NULL) &&
           CL_CALL(error, clFinish, session->queue);
}

static bool through_buffer(const struct session *session, const struct surface *surface,
                           void *pixels, cl_map_flags flags, struct error *error)
{
    cl_int status = CL_SUCCESS;
    void *mapped = clEnqueueMapBuffer(session->queue, surface->buffer, CL_TRUE, flags, 0,
                                      surface->layout.size_B, 0, NULL, NULL, &status);
    if (!cl_ok(status, "clEnqueueMapBuffer", error))
        return false;
    if (flags == CL_MAP_READ)
        tileref_detile(&surface->layout, pixels, surface_row_B(surface), mapped);
    else
        tileref_tile(&surface->layout, mapped, pixels, surface_row_B(surface));
    return unmap(session, surface->buffer, mapped, error);
}

static bool through_image(const struct session *session, const struct surface *surface,
                          void *pixels, cl_map_flags flags, struct error *error)
{
    const size_t origin[3] = {0};
    const size_t region[3] = {surface->request.size.width, surface->request.size.height, 1};
    size_t pitch_B = 0;
    cl_int status = CL_SUCCESS;
    void *mapped = clEnqueueMapImage(session->queue, surface->image, CL_TRUE, flags, origin, region,
                                     &pitch_B, NULL, 0, NULL, NULL, &status);
    if (!cl_ok(status, "clEnqueueMapImage", error))
        return false;
    /* Here `layout` describes the host's tight rows, so the mapping's padding is left alone. */
    if (flags == CL_MAP_READ)
        tileref_tile(&surface->layout, pixels, mapped, pitch_B);
    else
        tileref_detile(&surface->layout, mapped, pitch_B, pixels);
    return unmap(session, surface->image, mapped, error);
}

bool mapped_write(const struct session *session, const struct surface *surface,
                  const struct tileref_image *from, struct error *error)
{
    return (surface->buffer ? through_buffer : through_image)(
        session, surface, from->pixels, CL_MAP_WRITE_INVALIDATE_REGION, error);
}

bool mapped_read(const struct session *session, const struct surface *surface,
                 const struct tileref_image *to, struct error *error)
{
    return (surface->buffer ? through_buffer : through_image)(session, surface, to->pixels,
                                                              CL_MAP_READ, error);
}
