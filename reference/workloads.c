#include "reader.h"

#include <math.h>
#include <string.h>

enum {
    TILE_PX = 32
};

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

static struct tileref_point pick(uint32_t seed, struct tileref_point at, uint32_t width,
                                 uint32_t height)
{
    const uint32_t first = scramble((uint32_t)at.x + (uint32_t)at.y * 0x9e3779b9U + scramble(seed));
    const uint32_t second = scramble(first + 1);
    return (struct tileref_point){(int64_t)((uint64_t)first * width >> 32),
                                  (int64_t)((uint64_t)second * height >> 32)};
}

static struct tileref_point random_pixel(const struct tileref_job *job, struct tileref_point at)
{
    return pick(job->seed, at, job->source->width_px, job->source->height_px);
}

static struct tileref_point jitter(const struct tileref_job *job, struct tileref_point at)
{
    const uint32_t radius = (uint32_t)job->parameter;
    const struct tileref_point offset = pick(job->seed, at, 2 * radius + 1, 2 * radius + 1);
    return (struct tileref_point){at.x + offset.x - radius, at.y + offset.y - radius};
}

/* Each step is one-to-one on `bits` bits, and repeating until the result is in range keeps it so.
 */
static uint32_t permute(uint32_t index, uint32_t count, uint32_t seed)
{
    uint32_t bits = 1;
    while ((UINT64_C(1) << bits) < count)
        bits++;
    do {
        for (uint32_t round = 0; round < 3; round++) {
            index = (index * 0x9e3779b1U + scramble(seed + round)) % (1U << bits);
            index ^= index >> (bits + 1) / 2;
        }
    } while (index >= count);
    return index;
}

static struct tileref_colour sum_of(const struct tileref_context *context,
                                    struct tileref_point first, struct tileref_point last)
{
    struct tileref_colour sum = {{0}};
    for (int64_t y = first.y; y <= last.y; y++) {
        for (int64_t x = first.x; x <= last.x; x++)
            accumulate(context, &sum, x, y, 1);
    }
    return sum;
}

static struct tileref_colour sum_around(const struct tileref_context *context, int64_t x, int64_t y)
{
    return sum_of(context, (struct tileref_point){x - 1, y - 1},
                  (struct tileref_point){x + 1, y + 1});
}

static struct tileref_colour divided(struct tileref_colour colour, double divisor)
{
    for (size_t i = 0; i < 4; i++)
        colour.channel[i] /= divisor;
    return colour;
}

static int64_t last_in_tile(int64_t first, uint32_t size_px)
{
    return (first + TILE_PX < size_px ? first + TILE_PX : size_px) - 1;
}

static struct tileref_colour random_tiles(const struct tileref_context *context,
                                          struct tileref_point at)
{
    const struct tileref_job *job = context->job;
    const uint32_t across = (job->source->width_px + TILE_PX - 1) / TILE_PX;
    const uint32_t down = (job->source->height_px + TILE_PX - 1) / TILE_PX;
    const int64_t tile = permute((uint32_t)(at.y * across + at.x), across * down, job->seed);
    const struct tileref_point first = {tile % across * TILE_PX, tile / across * TILE_PX};
    return sum_of(context, first,
                  (struct tileref_point){last_in_tile(first.x, job->source->width_px),
                                         last_in_tile(first.y, job->source->height_px)});
}

static struct tileref_colour rotated_stencil(const struct tileref_context *context,
                                             struct tileref_point at)
{
    return sum_around(context, at.y + 1, (int64_t)context->job->source->height_px - 2 - at.x);
}

static struct tileref_colour box3(const struct tileref_context *context, struct tileref_point at)
{
    return divided(sum_around(context, at.x, at.y), 9);
}

static struct tileref_colour blur(const struct tileref_context *context, struct tileref_point at,
                                  struct tileref_point step)
{
    const int64_t radius = (int64_t)context->job->parameter;
    const double sigma = context->job->parameter / 2;
    struct tileref_colour sum = {{0}};
    accumulate(context, &sum, at.x, at.y, 1);
    double total = 1;
    for (int64_t i = 1; i <= radius; i++) {
        const double weight = exp((double)(-i * i) / (2 * sigma * sigma));
        accumulate(context, &sum, at.x - i * step.x, at.y - i * step.y, weight);
        accumulate(context, &sum, at.x + i * step.x, at.y + i * step.y, weight);
        total += 2 * weight;
    }
    return divided(sum, total);
}

static struct tileref_colour blur_x(const struct tileref_context *context, struct tileref_point at)
{
    return blur(context, at, (struct tileref_point){1, 0});
}

static struct tileref_colour blur_y(const struct tileref_context *context, struct tileref_point at)
{
    return blur(context, at, (struct tileref_point){0, 1});
}

/* OpenCL's linear filter: pixel centres lie at +0.5. */
static struct tileref_colour bilinear(const struct tileref_context *context, double u, double v)
{
    const int64_t x = (int64_t)floor(u - 0.5);
    const int64_t y = (int64_t)floor(v - 0.5);
    const double right = u - 0.5 - (double)x;
    const double lower = v - 0.5 - (double)y;
    struct tileref_colour sum = {{0}};
    accumulate(context, &sum, x, y, (1 - right) * (1 - lower));
    accumulate(context, &sum, x + 1, y, right * (1 - lower));
    accumulate(context, &sum, x, y + 1, (1 - right) * lower);
    accumulate(context, &sum, x + 1, y + 1, right * lower);
    return sum;
}

static struct tileref_colour rotate(const struct tileref_context *context, struct tileref_point at)
{
    const struct tileref_job *job = context->job;
    const double radians = job->parameter * (3.14159265358979323846 / 180);
    const double centre_x = job->source->width_px / 2.0;
    const double centre_y = job->source->height_px / 2.0;
    const double dx = (double)at.x + 0.5 - centre_x;
    const double dy = (double)at.y + 0.5 - centre_y;
    const double cosine = cos(radians);
    const double sine = sin(radians);
    return bilinear(context, centre_x + cosine * dx + sine * dy,
                    centre_y - sine * dx + cosine * dy);
}

static struct tileref_colour resize(const struct tileref_context *context, struct tileref_point at)
{
    const struct tileref_job *job = context->job;
    return bilinear(context, ((double)at.x + 0.5) * job->source->width_px / job->output->width_px,
                    ((double)at.y + 0.5) * job->source->height_px / job->output->height_px);
}

/* On the 8-bit scale, where black is 16 and white 235. */
static double video_level(const struct tileref_image *plane, size_t element)
{
    return tileref_code_at(plane, element) / (plane->format->channel_B == 1 ? 1.0 : 256.0);
}

static struct tileref_colour nv12_to_rgb(const struct tileref_context *context,
                                         struct tileref_point at)
{
    const struct tileref_job *job = context->job;
    const size_t pair = 2 * pixel_index(job->chroma, at.x / 2, at.y / 2);
    const double luma = (video_level(job->source, pixel_index(job->source, at.x, at.y)) - 16) / 219;
    const double cb = (video_level(job->chroma, pair) - 128) / 224;
    const double cr = (video_level(job->chroma, pair + 1) - 128) / 224;
    /* ITU-R BT.709: the shares of red and blue in the luma. */
    const double kr = 0.2126;
    const double kb = 0.0722;
    const double red = luma + 2 * (1 - kr) * cr;
    const double blue = luma + 2 * (1 - kb) * cb;
    return (struct tileref_colour){{red, (luma - kr * red - kb * blue) / (1 - kr - kb), blue, 1}};
}

/* Each addition or product loses half a unit, and reading a normalised channel one and a half. */
static double error_of_a_few_steps(const struct tileref_job *job)
{
    (void)job;
    return 16;
}

static double error_of_a_tile(const struct tileref_job *job)
{
    (void)job;
    return 2 + TILE_PX * TILE_PX / 2.0;
}

/* A weight may be built up by products, i * i / 2 of them for tap i. */
static double error_of_a_blur(const struct tileref_job *job)
{
    return 16 + job->parameter * (job->parameter + 2);
}

/* A float coordinate is rounded in proportion to the picture's size, up to five times on each
 * axis, and neighbouring pixels can differ by the whole range. */
static double error_of_resampling(const struct tileref_job *job)
{
    return 16 + 3.0 * (job->source->width_px + job->source->height_px);
}

static const struct tileref_workload workloads[] = {
    {"row_major", .origin = row_major},
    {"vertical", .origin = vertical},
    {"rotate90", .origin = rotate90},
    {"random", .origin = random_pixel},
    {"jitter", .origin = jitter},
    {"random_tiles", .colour = random_tiles, .float_error = error_of_a_tile},
    {"rotated_stencil", .colour = rotated_stencil, .float_error = error_of_a_few_steps},
    {"box3", .colour = box3, .float_error = error_of_a_few_steps},
    {"blur_x", .colour = blur_x, .float_error = error_of_a_blur},
    {"blur_y", .colour = blur_y, .float_error = error_of_a_blur},
    {"rotate", .colour = rotate, .float_error = error_of_resampling},
    {"resize", .colour = resize, .float_error = error_of_resampling},
    {"nv12_to_rgb", .colour = nv12_to_rgb, .float_error = error_of_a_few_steps},
};

const struct tileref_workload *tileref_workload_named(const char *name)
{
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    }
    return NULL;
}
