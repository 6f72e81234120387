/* The ways to hold pixels on a device. */
#ifndef TILELAB_STORAGE_H
#define TILELAB_STORAGE_H

#include "base/extent.h"
#include "image.h"
#include "opencl/session.h"
#include "opencl/storage_names.h"
#include "tileref.h"

struct surface_request {
    const char *storage;
    const struct tileref_format *format;
    struct extent size;
    bool raw; /* kernels move its bits without converting them */
    bool is_output;
};

/* Pixels in one storage on the device. */
struct surface {
    struct surface_request request;
    const struct storage *storage;
    struct tileref_surface layout; /* linear for an image, whose real layout is the driver's */
    cl_mem memory;
};

struct storage {
    const char *name; /* one that ends in a colon is followed by a layout */
    const char *summary;
    const char *accessor; /* the file in kernels/ that reads it */
    bool is_image;
    /* False, with the limit that is in the way. NULL if a plain buffer's limits are all. */
    bool (*supported)(const struct session *, const struct surface *, struct error *);
    bool (*create)(const struct session *, struct surface *, struct error *);
    bool (*upload)(const struct session *, const struct surface *, const struct tileref_image *,
                   struct error *);
    bool (*download)(const struct session *, const struct surface *, const struct tileref_image *,
                     struct error *);
};

/* Lays a surface out without allocating it. False if the device cannot hold it, with the reason. */
bool surface_plan(const struct session *session, const struct surface_request *request,
                  struct surface *surface, struct error *reason);

void surface_release(struct surface *surface);

#endif
