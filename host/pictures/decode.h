/* A PNG file's stored values. */
#ifndef TILELAB_DECODE_H
#define TILELAB_DECODE_H

#include "base/error.h"
#include "base/extent.h"

struct decoded_png {
    struct extent size;
    uint16_t *rgba;   /* the caller frees it, whether or not decoding succeeds */
    uint32_t largest; /* a value's range in the file; here all are scaled to 16 bits */
};

bool decode_png(const char *path, struct decoded_png *decoded, struct error *error);

#endif
