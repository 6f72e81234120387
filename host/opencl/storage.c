#include "opencl/storage.h"

#include "base/memory.h"
#include "base/text.h"
#include "opencl/storage_buffer.h"
#include "opencl/storage_image.h"

#include <inttypes.h>
#include <string.h>

static const struct storage storages[] = {
    {"buffer", "a linear buffer", "storage/buffer.cl", false, NULL, buffer_create, buffer_upload,
     buffer_download},
    {"image", "an image2d_t, read through a sampler", "storage/image.cl", true, image_supported,
     image_create, image_upload, NULL},
    {"tiled:", "a buffer in that layout, addressed by the kernel", "storage/buffer.cl", false, NULL,
     buffer_create, buffer_upload, buffer_download},
};

static const char linear[] = "linear";

static bool takes_layout(const struct storage *storage)
{
    return strchr(storage->name, ':');
}

const char *storage_name_at(size_t index)
{
    static const char **names;
    static size_t count;
    if (!names) {
        size_t layouts = 0;
        while (tileref_layout_at(layouts))
            layouts++;
        names = allocate(COUNT_OF(storages) * layouts, sizeof *names);
        for (const struct storage *row = storages; row < storages + COUNT_OF(storages); row++) {
            if (!takes_layout(row))
                names[count++] = row->name;
            for (size_t i = 0; takes_layout(row) && i < layouts; i++) {
                if (strcmp(tileref_layout_at(i)->name, linear) != 0)
                    names[count++] = text_format("%s%s", row->name, tileref_layout_at(i)->name);
            }
        }
    }
    return index < count ? names[index] : NULL;
}

static const struct storage *storage_named(const char *name)
{
    for (const struct storage *row = storages; row < storages + COUNT_OF(storages); row++) {
        if (takes_layout(row) ? text_starts_with(name, row->name) : strcmp(name, row->name) == 0)
            return row;
    }
    return NULL;
}

const char *storage_summary(const char *name)
{
    return storage_named(name)->summary;
}

bool surface_plan(const struct session *session, const struct surface_request *request,
                  struct surface *surface, struct error *reason)
{
    const struct storage *storage = storage_named(request->storage);
    *surface = (struct surface){.request = *request, .storage = storage};
    const struct tileref_surface_request layout = {
        .layout = takes_layout(storage) ? request->storage + strlen(storage->name) : linear,
        .element_B = tileref_pixel_B(request->format),
        .width_el = request->size.width,
        .height_el = request->size.height,
    };
    const enum tileref_status status = tileref_surface_init(&surface->layout, &layout);
    if (status != TILEREF_OK)
        return FAIL(reason, "%s", tileref_status_text(status));
    if (storage->supported && !storage->supported(session, surface, reason))
        return false;
    if (surface->layout.size_B > session->device->max_allocation_B)
        return FAIL(reason,
                    "%" PRIu64 " bytes are past the device's limit of %" PRIu64
                    " for one object (CL_DEVICE_MAX_MEM_ALLOC_SIZE)",
                    surface->layout.size_B, session->device->max_allocation_B);
    /* Kernels index pixels with an int, as fast code does. */
    if (surface->layout.size_B / layout.element_B > INT32_MAX)
        return FAIL(reason, "past tilelab's limit of %d pixels in one surface", INT32_MAX);
    return true;
}

void surface_release(struct surface *surface)
{
    CL_RELEASE(clReleaseMemObject, surface->memory);
    surface->memory = NULL;
}
