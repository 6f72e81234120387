#include "content.h"

#include <string.h>

static size_t row_elements(const struct tileref_image *image)
{
    return (size_t)image->width_px * image->format->channels;
}

/* Floats are multiples of the format's step below 1: exact, finite and never subnormal. */
static uint32_t noise_code(const struct tileref_format *format, uint64_t bits)
{
    if (format->encoding != TILEREF_FLOAT)
        return (uint32_t)bits;
    return tileref_encode(format, format->channel_B == 2 ? (double)(bits >> 53) * 0x1p-11
                                                         : (double)(bits >> 40) * 0x1p-24);
}

static void fill_noise(const struct tileref_image *image, uint32_t y, uint64_t seed)
{
    const size_t count = row_elements(image);
    for (size_t element = y * count; element < (y + 1) * count; element++)
        tileref_set_code(image, element, noise_code(image->format, tileref_random(seed, element)));
}

/* Integer formats have no natural 1, so they get a 16-bit range. */
static uint32_t level_code(const struct tileref_format *format, double level)
{
    return tileref_encode(format, format->encoding == TILEREF_UINT ? level * UINT16_MAX : level);
}

static void fill_constant(const struct tileref_image *image, uint32_t y, uint64_t seed)
{
    (void)seed;
    const size_t count = row_elements(image);
    const uint32_t channels = image->format->channels;
    for (uint32_t channel = 0; channel < channels; channel++) {
        const uint32_t code = level_code(image->format, 0.2 * (channel + 1));
        for (size_t i = channel; i < count; i += channels)
            tileref_set_code(image, y * count + i, code);
    }
}

/* Each channel slopes its own way, so that swapped channels or axes show. */
static void fill_gradient(const struct tileref_image *image, uint32_t y, uint64_t seed)
{
    (void)seed;
    size_t element = y * row_elements(image);
    const double down = (y + 0.5) / image->height_px;
    for (uint32_t x = 0; x < image->width_px; x++) {
        const double across = (x + 0.5) / image->width_px;
        for (uint32_t channel = 0; channel < image->format->channels; channel++) {
            const double share = 0.2 * (channel + 1);
            const double level = (1 - share) * across + share * down;
            tileref_set_code(image, element++, level_code(image->format, level));
        }
    }
}

static void fill_index_hash(const struct tileref_image *image, uint32_t y, uint64_t seed)
{
    (void)seed;
    size_t element = y * row_elements(image);
    for (uint32_t x = 0; x < image->width_px; x++) {
        const uint32_t hash = (y * image->width_px + x) * 2654435761U >> 16;
        const uint32_t code = level_code(image->format, (double)hash / UINT16_MAX);
        for (uint32_t channel = 0; channel < image->format->channels; channel++)
            tileref_set_code(image, element++, code);
    }
}

static const struct tileref_content contents[] = {
    {"noise", "seeded random values, which no GPU can compress", fill_noise},
    {"constant", "one flat colour", fill_constant},
    {"gradient", "a smooth ramp in x and y", fill_gradient},
    {"index_hash", "pixel i is (i * 2654435761 mod 2^32) >> 16", fill_index_hash},
};

const struct tileref_content *tileref_content_at(size_t index)
{
    return index < sizeof contents / sizeof *contents ? &contents[index] : NULL;
}

const struct tileref_content *tileref_content_named(const char *name)
{
    for (size_t i = 0; tileref_content_at(i); i++) {
        if (strcmp(contents[i].name, name) == 0)
            return &contents[i];
    }
    return NULL;
}

void tileref_fill(const struct tileref_image *image, const struct tileref_content *content,
                  uint64_t seed)
{
#pragma omp parallel for
    for (uint32_t y = 0; y < image->height_px; y++)
        content->fill_row(image, y, seed);
}

void tileref_clear_low_bits(const struct tileref_image *image, uint32_t bits)
{
    const size_t count = bits ? tileref_element_count(image) : 0;
    for (size_t i = 0; i < count; i++)
        tileref_set_code(image, i, tileref_code_at(image, i) >> bits << bits);
}
