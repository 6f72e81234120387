#include "image.h"

#include <math.h>
#include <string.h>

static const struct tileref_format formats[] = {
    {"r8", 1, 1, TILEREF_UNORM, 0, NULL},      {"rg8", 2, 1, TILEREF_UNORM, 0, NULL},
    {"rgba8", 4, 1, TILEREF_UNORM, 0, NULL},   {"r16", 1, 2, TILEREF_UNORM, 0, NULL},
    {"rg16", 2, 2, TILEREF_UNORM, 0, NULL},    {"r16f", 1, 2, TILEREF_FLOAT, 0, NULL},
    {"rgba16f", 4, 2, TILEREF_FLOAT, 0, NULL}, {"r32f", 1, 4, TILEREF_FLOAT, 0, NULL},
    {"rg32f", 2, 4, TILEREF_FLOAT, 0, NULL},   {"rgba32f", 4, 4, TILEREF_FLOAT, 0, NULL},
    {"r32ui", 1, 4, TILEREF_UINT, 0, NULL},    {"nv12", 1, 1, TILEREF_UNORM, 0, "rg8"},
    {"p010", 1, 2, TILEREF_UNORM, 6, "rg16"},
};

const struct tileref_format *tileref_format_at(size_t index)
{
    return index < sizeof formats / sizeof *formats ? &formats[index] : NULL;
}

const struct tileref_format *tileref_format_named(const char *name)
{
    for (size_t i = 0; tileref_format_at(i); i++) {
        if (strcmp(formats[i].name, name) == 0)
            return &formats[i];
    }
    return NULL;
}

const struct tileref_format *tileref_wide_format(const struct tileref_format *format)
{
    const enum tileref_encoding encoding =
        format->encoding == TILEREF_UINT ? TILEREF_UINT : TILEREF_FLOAT;
    for (size_t i = 0; tileref_format_at(i); i++) {
        if (formats[i].channels == format->channels && formats[i].channel_B == 4 &&
            formats[i].encoding == encoding)
            return &formats[i];
    }
    return NULL;
}

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_FRACTION_BITS = 10,
    HALF_STEPS = 1 << HALF_FRACTION_BITS, /* codes for each power of two */
};

union single {
    float value;
    uint32_t code;
};

static double decode_half(uint32_t code)
{
    const uint32_t magnitude = code & (HALF_SIGN - 1);
    const uint32_t exponent = magnitude >> HALF_FRACTION_BITS;
    const uint32_t fraction = magnitude % HALF_STEPS;
    double value = fraction ? NAN : INFINITY;
    if (magnitude < HALF_INFINITY) {
        const uint64_t steps =
            exponent ? (uint64_t)(HALF_STEPS + fraction) << (exponent - 1) : fraction;
        value = (double)steps * 0x1p-24;
    }
    return code & HALF_SIGN ? -value : value;
}

static uint32_t encode_half(double value)
{
    if (isnan(value))
        return HALF_NAN;
    const uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    const double magnitude = fabs(value);
    if (magnitude >= 0x1p16)
        return sign | HALF_INFINITY;
    /* A fraction that rounds up to the next power of two carries into the exponent. */
    const int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    const uint32_t steps = (uint32_t)lrint(ldexp(magnitude, HALF_FRACTION_BITS - exponent));
    return sign | ((uint32_t)(exponent + 14) * HALF_STEPS + steps);
}

double tileref_decode(const struct tileref_format *format, uint32_t code)
{
    if (format->encoding == TILEREF_UINT)
        return code;
    if (format->encoding == TILEREF_UNORM)
        return (double)code / tileref_largest_code(format);
    return format->channel_B == 2 ? decode_half(code) : (union single){.code = code}.value;
}

uint32_t tileref_encode(const struct tileref_format *format, double value)
{
    if (format->encoding == TILEREF_FLOAT)
        return format->channel_B == 2 ? encode_half(value)
                                      : (union single){.value = (float)value}.code;
    const uint32_t largest = tileref_largest_code(format);
    const double steps = format->encoding == TILEREF_UNORM ? value * largest : value;
    if (steps >= largest)
        return largest;
    return steps > 0 ? (uint32_t)llrint(steps) : 0;
}
