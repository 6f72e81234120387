#include "opencl/storage_buffer.h"

#include <inttypes.h>
#include <stdlib.h>

bool buffer_create(const struct session *session, struct surface *surface, struct error *error)
{
    cl_int status = CL_SUCCESS;
    const cl_mem_flags flags = surface->request.is_output ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    surface->memory =
        clCreateBuffer(session->context, flags, surface->layout.size_B, NULL, &status);
    return cl_ok(status, "clCreateBuffer", error);
}

static size_t row_B(const struct surface *surface)
{
    return (size_t)surface->layout.width_el * surface->layout.element_B;
}

/* The image's own pixels if they are already laid out as the buffer is, else new memory. */
static void *staging_for(const struct surface *surface, const struct tileref_image *image,
                         struct error *error)
{
    if (surface->layout.tile.rows == 1 && surface->layout.pitch_B == row_B(surface))
        return image->pixels;
    void *staging = malloc(surface->layout.size_B);
    if (!staging)
        error_set(error, "out of host memory for %" PRIu64 " bytes", surface->layout.size_B);
    return staging;
}

bool buffer_upload(const struct session *session, const struct surface *surface,
                   const struct tileref_image *from, struct error *error)
{
    void *staging = staging_for(surface, from, error);
    if (!staging)
        return false;
    if (staging != from->pixels)
        tileref_tile(&surface->layout, staging, from->pixels, row_B(surface));
    const bool ok = CL_CALL(error, clEnqueueWriteBuffer, session->queue, surface->memory, CL_TRUE,
                            0, surface->layout.size_B, staging, 0, NULL, NULL);
    if (staging != from->pixels)
        free(staging);
    return ok;
}

bool buffer_download(const struct session *session, const struct surface *surface,
                     const struct tileref_image *to, struct error *error)
{
    void *staging = staging_for(surface, to, error);
    if (!staging)
        return false;
    const bool ok = CL_CALL(error, clEnqueueReadBuffer, session->queue, surface->memory, CL_TRUE, 0,
                            surface->layout.size_B, staging, 0, NULL, NULL);
    if (staging != to->pixels) {
        if (ok)
            tileref_detile(&surface->layout, to->pixels, row_B(surface), staging);
        free(staging);
    }
    return ok;
}
