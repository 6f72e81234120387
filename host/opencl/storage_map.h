/* Transfers that map a surface, copy every pixel on the CPU, and unmap it. For any storage. */
#ifndef TILELAB_STORAGE_MAP_H
#define TILELAB_STORAGE_MAP_H

#include "opencl/storage.h"

bool mapped_write(const struct session *session, const struct surface *surface,
                  const struct tileref_image *from, struct error *error);
bool mapped_read(const struct session *session, const struct surface *surface,
                 const struct tileref_image *to, struct error *error);

#endif
