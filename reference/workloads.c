#include "workloads.h"

#include <string.h>

static struct tileref_point row_major(const struct tileref_job *job, struct tileref_point at)
{
    (void)job;
    return at;
}

static struct tileref_point vertical(const struct tileref_job *job, struct tileref_point at)
{
    (void)job;
    return (struct tileref_point){at.y, at.x};
}

static struct tileref_point rotate90(const struct tileref_job *job, struct tileref_point at)
{
    return (struct tileref_point){at.y, job->source->height_px - 1 - at.x};
}

/* The constants are those of Chris Wellons's lowbias32. */
static uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

static struct tileref_point random_pixel(const struct tileref_job *job, struct tileref_point at)
{
    const uint32_t first =
        scramble((uint32_t)at.x + (uint32_t)at.y * 0x9e3779b9U + scramble(job->seed));
    const uint32_t second = scramble(first + 1);
    return (struct tileref_point){(int64_t)((uint64_t)first * job->source->width_px >> 32),
                                  (int64_t)((uint64_t)second * job->source->height_px >> 32)};
}

static const struct tileref_workload workloads[] = {
    {"row_major", row_major},
    {"vertical", vertical},
    {"rotate90", rotate90},
    {"random", random_pixel},
};

const struct tileref_workload *tileref_workload_named(const char *name)
{
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    }
    return NULL;
}

static size_t clamp_to_edge(int64_t coordinate, uint32_t size_px)
{
    if (coordinate < 0)
        return 0;
    return coordinate < size_px ? (size_t)coordinate : size_px - 1;
}

/* Squares keep a transposing workload's reads in the cache. */
enum {
    SQUARE_PX = 32
};

static void compute_square(const struct tileref_workload *workload, const struct tileref_job *job,
                           uint32_t left, uint32_t top)
{
    const struct tileref_image *source = job->source;
    const struct tileref_image *output = job->output;
    const size_t pixel_B = tileref_pixel_B(source->format);
    for (uint32_t y = top; y < top + SQUARE_PX && y < output->height_px; y++) {
        /* Addresses first and copies after, so that cache misses overlap. */
        const uint8_t *origins[SQUARE_PX];
        size_t count = 0;
        for (uint32_t x = left; x < left + SQUARE_PX && x < output->width_px; x++) {
            const struct tileref_point from = workload->origin(job, (struct tileref_point){x, y});
            const size_t index = clamp_to_edge(from.y, source->height_px) * source->width_px +
                                 clamp_to_edge(from.x, source->width_px);
            origins[count++] = (const uint8_t *)source->pixels + index * pixel_B;
        }
        uint8_t *row = (uint8_t *)output->pixels + ((size_t)y * output->width_px + left) * pixel_B;
        for (size_t i = 0; i < count; i++)
            memcpy(row + i * pixel_B, origins[i], pixel_B);
    }
}

void tileref_compute(const struct tileref_workload *workload, const struct tileref_job *job)
{
#pragma omp parallel for collapse(2)
    for (uint32_t top = 0; top < job->output->height_px; top += SQUARE_PX) {
        for (uint32_t left = 0; left < job->output->width_px; left += SQUARE_PX)
            compute_square(workload, job, left, top);
    }
}
