/* Runs a CPU workload over a whole output. */
#include "reader.h"

#include <stdlib.h>
#include <string.h>

/* Squares keep a transposing workload's reads in the cache. */
enum {
    SQUARE_PX = 32
};

static void move_pixels(const struct tileref_workload *workload, const struct tileref_job *job,
                        struct tileref_point start, uint32_t count)
{
    const size_t pixel_B = tileref_pixel_B(job->source->format);
    /* Addresses first and copies after, so that cache misses overlap. */
    const uint8_t *origins[SQUARE_PX];
    for (uint32_t i = 0; i < count; i++) {
        const struct tileref_point from =
            workload->origin(job, (struct tileref_point){start.x + i, start.y});
        origins[i] = (const uint8_t *)job->source->pixels +
                     pixel_index(job->source, from.x, from.y) * pixel_B;
    }
    uint8_t *row =
        (uint8_t *)job->output->pixels + pixel_index(job->output, start.x, start.y) * pixel_B;
    for (uint32_t i = 0; i < count; i++)
        memcpy(row + i * pixel_B, origins[i], pixel_B);
}

/* Integers are truncated and wrap, as a kernel's do. */
static uint32_t output_code(const struct tileref_format *format, double value)
{
    return format->encoding == TILEREF_UINT ? (uint32_t)(uint64_t)value
                                            : tileref_encode(format, value);
}

static void compute_pixels(const struct tileref_workload *workload,
                           const struct tileref_context *context, struct tileref_point start,
                           uint32_t count)
{
    const struct tileref_image *output = context->job->output;
    size_t element = pixel_index(output, start.x, start.y) * output->format->channels;
    for (uint32_t i = 0; i < count; i++) {
        const struct tileref_colour colour =
            workload->colour(context, (struct tileref_point){start.x + i, start.y});
        for (uint32_t channel = 0; channel < output->format->channels; channel++)
            tileref_set_code(output, element++,
                             output_code(output->format, colour.channel[channel]));
    }
}

static void compute_squares(const struct tileref_workload *workload,
                            const struct tileref_context *context)
{
    const struct tileref_image *output = context->job->output;
#pragma omp parallel for collapse(2)
    for (uint32_t top = 0; top < output->height_px; top += SQUARE_PX) {
        for (uint32_t left = 0; left < output->width_px; left += SQUARE_PX) {
            const uint32_t rest_px = output->width_px - left;
            const uint32_t count = rest_px < SQUARE_PX ? rest_px : SQUARE_PX;
            for (uint32_t y = top; y < top + SQUARE_PX && y < output->height_px; y++) {
                const struct tileref_point start = {left, y};
                if (workload->colour)
                    compute_pixels(workload, context, start, count);
                else
                    move_pixels(workload, context->job, start, count);
            }
        }
    }
}

bool tileref_compute(const struct tileref_workload *workload, const struct tileref_job *job)
{
    const struct tileref_format *format = job->source->format;
    double *values = NULL;
    if (workload->colour && format->channel_B <= 2) {
        values = calloc(tileref_largest_code(format) + 1, sizeof *values);
        if (!values)
            return false;
        for (uint32_t code = 0; code <= tileref_largest_code(format); code++)
            values[code] = tileref_decode(format, code);
    }
    compute_squares(workload, &(struct tileref_context){job, values});
    free(values);
    return true;
}
