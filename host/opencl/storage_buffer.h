/* The operations of the storages that are buffers. */
#ifndef TILELAB_STORAGE_BUFFER_H
#define TILELAB_STORAGE_BUFFER_H

#include "opencl/storage.h"

bool buffer_create(const struct session *session, struct surface *surface, struct error *error);
bool buffer_upload(const struct session *session, const struct surface *surface,
                   const struct tileref_image *from, struct error *error);
bool buffer_download(const struct session *session, const struct surface *surface,
                     const struct tileref_image *to, struct error *error);

#endif
