#include "measure/verify.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Elements compared at once, before any is looked at alone. */
enum {
    STRETCH = 4096
};

/* Half the range away for integers; for floats all ones, which is a NaN. */
static uint32_t poison_code(const struct tileref_format *format, uint32_t expected)
{
    const uint32_t ones = tileref_largest_code(format);
    return format->encoding == TILEREF_FLOAT ? ones : expected ^ (ones / 2 + 1);
}

/* The poison rule for eight bytes at once: flip some bits, and set others. */
void verify_make_poison(const struct tileref_image *poison, const struct tileref_image *expected)
{
    const struct tileref_format *format = expected->format;
    const uint64_t each_channel = UINT64_MAX / tileref_largest_code(format);
    const uint64_t flipped = each_channel * poison_code(format, 0);
    const uint64_t kept = format->encoding == TILEREF_FLOAT ? 0 : UINT64_MAX;
    const size_t words = tileref_image_B(expected) / sizeof(uint64_t);
    const uint8_t *from = expected->pixels;
    uint8_t *to = poison->pixels;
#pragma omp parallel for firstprivate(from, to, flipped, kept)
    for (size_t i = 0; i < words; i++) {
        uint64_t word = 0;
        memcpy(&word, from + i * sizeof word, sizeof word);
        word = (word & kept) ^ flipped;
        memcpy(to + i * sizeof word, &word, sizeof word);
    }
    for (size_t i = words * sizeof(uint64_t) / format->channel_B;
         i < tileref_element_count(expected); i++)
        tileref_set_code(poison, i, poison_code(format, tileref_code_at(expected, i)));
}

static char *describe_pixel(const struct tileref_image *image, size_t pixel)
{
    const struct tileref_format *format = image->format;
    struct text_builder builder;
    FILE *stream = text_begin(&builder);
    for (uint32_t channel = 0; channel < format->channels; channel++) {
        const uint32_t code = tileref_code_at(image, pixel * format->channels + channel);
        fprintf(stream, "%s%.10g", channel ? ", " : "",
                format->encoding == TILEREF_FLOAT ? tileref_decode(format, code) : code);
    }
    return text_end(&builder);
}

static void describe_mismatch(const struct tileref_image *got, const struct tileref_image *expected,
                              size_t element, size_t bad_count, struct error *error)
{
    const struct tileref_format *format = got->format;
    const size_t pixel = element / format->channels;
    const bool untouched =
        tileref_code_at(got, element) == poison_code(format, tileref_code_at(expected, element));
    char *expected_text = describe_pixel(expected, pixel);
    char *got_text = describe_pixel(got, pixel);
    error_set(
        error,
        "first bad pixel (%zu, %zu): expected (%s), got (%s)%s; %zu of %zu elements are wrong",
        pixel % got->width_px, pixel / got->width_px, expected_text, got_text,
        untouched ? ", which is the poison, as if it was not written" : "", bad_count,
        tileref_element_count(got));
    free(expected_text);
    free(got_text);
}

static uint64_t sum_codes(const struct tileref_image *image, size_t first, size_t end)
{
    uint64_t sum = 0;
    for (size_t i = first; i < end; i++)
        sum += tileref_code_at(image, i);
    return sum;
}

double tolerance_at(struct tolerance tolerance, double expected)
{
    const double size = fabs(expected);
    return tolerance.absolute + tolerance.relative * size +
           tolerance.of_larger * MAX(size, tolerance.unit);
}

/* For two codes that differ. Infinite unless both are numbers, or both NaNs that a kernel made. */
static double distance(const struct tileref_format *format, uint32_t code, uint32_t wanted)
{
    const double value = tileref_decode(format, code);
    const double expected = tileref_decode(format, wanted);
    if (isfinite(value) && isfinite(expected))
        return fabs(value - expected);
    return isnan(value) && isnan(expected) && code != poison_code(format, wanted) ? 0 : INFINITY;
}

static bool is_within(struct tolerance tolerance, double difference, double expected)
{
    const double allowed = tolerance_at(tolerance, isfinite(expected) ? expected : 0);
    return allowed > 0 && difference <= allowed;
}

bool verify_output(const struct tileref_image *got, const struct tileref_image *expected,
                   struct tolerance tolerance, struct verification *verification,
                   struct error *error)
{
    const size_t count = tileref_element_count(expected);
    const size_t element_B = expected->format->channel_B;
    size_t first_bad = count;
    size_t bad_count = 0;
    uint64_t checksum = 0;
    double max_error = 0;
#pragma omp parallel for reduction(min : first_bad) reduction(+ : bad_count, checksum) reduction(max : max_error)
    for (size_t first = 0; first < count; first += STRETCH) {
        const size_t end = MIN(first + STRETCH, count);
        checksum += sum_codes(got, first, end);
        if (memcmp((const uint8_t *)got->pixels + first * element_B,
                   (const uint8_t *)expected->pixels + first * element_B,
                   (end - first) * element_B) == 0)
            continue;
        for (size_t i = first; i < end; i++) {
            const uint32_t code = tileref_code_at(got, i);
            const uint32_t wanted = tileref_code_at(expected, i);
            if (code == wanted)
                continue;
            const double difference = distance(got->format, code, wanted);
            max_error = MAX(max_error, difference);
            if (is_within(tolerance, difference, tileref_decode(got->format, wanted)))
                continue;
            first_bad = MIN(i, first_bad);
            bad_count++;
        }
    }
    *verification = (struct verification){max_error, checksum};
    if (bad_count)
        describe_mismatch(got, expected, first_bad, bad_count, error);
    return bad_count == 0;
}
