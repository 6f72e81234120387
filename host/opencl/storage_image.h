/* The operations of the storages that are OpenCL images. */
#ifndef TILELAB_STORAGE_IMAGE_H
#define TILELAB_STORAGE_IMAGE_H

#include "opencl/storage.h"

bool image_supported(const struct session *session, const struct surface *surface,
                     struct error *reason);
bool image_create(const struct session *session, struct surface *surface, struct error *error);
bool image_upload(const struct session *session, const struct surface *surface,
                  const struct tileref_image *from, struct error *error);

#endif
