/* Private to libtileref: how the CPU workloads read their sources. */
#ifndef TILEREF_READER_H
#define TILEREF_READER_H

#include "workloads.h"

struct tileref_context {
    const struct tileref_job *job;
    const double *values; /* of each source code, if the channels are narrow enough to list them */
};

static inline size_t clamp_to_edge(int64_t coordinate, uint32_t size_px)
{
    if (coordinate < 0)
        return 0;
    return coordinate < size_px ? (size_t)coordinate : size_px - 1;
}

static inline size_t pixel_index(const struct tileref_image *image, int64_t x, int64_t y)
{
    return clamp_to_edge(y, image->height_px) * image->width_px + clamp_to_edge(x, image->width_px);
}

/* sum += weight * source(x, y) */
static inline void accumulate(const struct tileref_context *context, struct tileref_colour *sum,
                              int64_t x, int64_t y, double weight)
{
    const struct tileref_image *source = context->job->source;
    const uint32_t channels = source->format->channels;
    const size_t first = pixel_index(source, x, y) * channels;
    for (uint32_t i = 0; i < channels; i++) {
        const uint32_t code = tileref_code_at(source, first + i);
        sum->channel[i] += weight * (context->values ? context->values[code]
                                                     : tileref_decode(source->format, code));
    }
}

#endif
