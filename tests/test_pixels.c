/* Formats, contents, and the comparison of two images. */
#include "content.h"
#include "measure/verify.h"
#include "support/check.h"

#include <CL/cl_half.h>

enum {
    WIDTH_PX = 37,
    HEIGHT_PX = 41,
    MOST_WORDS = WIDTH_PX * HEIGHT_PX * 4
};

static uint32_t first_pixels[MOST_WORDS];
static uint32_t second_pixels[MOST_WORDS];

static struct tileref_image filled(const struct tileref_format *format, const char *content,
                                   uint64_t seed, void *pixels)
{
    const struct tileref_image image = {format, WIDTH_PX, HEIGHT_PX, pixels};
    tileref_fill(&image, tileref_content_named(content), seed);
    return image;
}

/* The header shifts a sign bit into an int, which UBSan refuses. */
static float half_value(uint32_t code)
{
    const float magnitude = cl_half_to_float((cl_half)(code & 0x7fff));
    return code & 0x8000 ? -magnitude : magnitude;
}

static void halves_agree_with_the_khronos_header(void **state)
{
    (void)state;
    const struct tileref_format *format = tileref_format_named("rgba16f");
    for (uint32_t code = 0; code <= UINT16_MAX; code++) {
        const float value = half_value(code);
        if (isnan(value)) {
            assert_true(isnan(tileref_decode(format, code)));
            continue;
        }
        assert_true(tileref_decode(format, code) == value);
        assert_int_equal(tileref_encode(format, value), code);
        const float between = (value + half_value(code + 1)) / 2;
        if (isfinite(between))
            assert_int_equal(tileref_encode(format, between),
                             cl_half_from_float(between, CL_HALF_RTE));
    }
}

static void normalised_codes_round_and_saturate(void **state)
{
    (void)state;
    const struct tileref_format *format = tileref_format_named("r8");
    assert_int_equal(tileref_encode(format, 0.25), 64);
    assert_int_equal(tileref_encode(format, 1.5), 255);
    assert_int_equal(tileref_encode(format, -1), 0);
    assert_true(tileref_decode(format, 51) == 0.2);
}

static void noise_is_seeded_and_spans_its_range(void **state)
{
    (void)state;
    for (size_t i = 0; tileref_format_at(i); i++) {
        const struct tileref_format *format = tileref_format_at(i);
        const struct tileref_image image = filled(format, "noise", 1, first_pixels);
        filled(format, "noise", 1, second_pixels);
        assert_memory_equal(first_pixels, second_pixels, tileref_image_B(&image));
        filled(format, "noise", 2, second_pixels);
        assert_memory_not_equal(first_pixels, second_pixels, tileref_image_B(&image));

        const double range = format->encoding == TILEREF_UINT ? tileref_largest_code(format) : 1;
        double sum = 0;
        for (size_t element = 0; element < tileref_element_count(&image); element++) {
            const double level = tileref_decode(format, tileref_code_at(&image, element)) / range;
            assert_true(level >= 0 && (level < 1 || format->encoding != TILEREF_FLOAT));
            sum += level;
        }
        assert_near(sum / (double)tileref_element_count(&image), 0.5, 0.03);
    }
}

static void index_hash_follows_its_formula(void **state)
{
    (void)state;
    filled(tileref_format_named("r32ui"), "index_hash", 0, first_pixels);
    for (uint32_t i = 0; i < WIDTH_PX * HEIGHT_PX; i++)
        assert_int_equal(first_pixels[i], i * 2654435761U >> 16);
}

static void poison_fails_in_every_element(void **state)
{
    (void)state;
    for (size_t i = 0; tileref_format_at(i); i++) {
        const struct tileref_image expected =
            filled(tileref_format_at(i), "noise", 3, first_pixels);
        const struct tileref_image got = filled(tileref_format_at(i), "noise", 3, second_pixels);
        struct verification found;
        struct error error;
        assert_true(verify_output(&got, &expected, (struct tolerance){0}, &found, &error));
        assert_true(found.max_error == 0);

        verify_make_poison(&got, &expected);
        assert_false(verify_output(&got, &expected, (struct tolerance){0}, &found, &error));
        assert_contains(error.text, "it was not written");
        for (size_t element = 0; element < tileref_element_count(&got); element++)
            assert_int_not_equal(tileref_code_at(&got, element),
                                 tileref_code_at(&expected, element));
    }
}

static void one_flipped_bit_is_found_and_named(void **state)
{
    (void)state;
    const struct tileref_format *format = tileref_format_named("rgba8");
    const struct tileref_image expected = filled(format, "constant", 0, first_pixels);
    const struct tileref_image got = filled(format, "constant", 0, second_pixels);
    tileref_set_code(&got, tileref_element_count(&got) - 1, 205);
    struct verification found;
    struct error error;
    assert_false(verify_output(&got, &expected, (struct tolerance){0}, &found, &error));
    assert_contains(error.text, "first bad pixel (36, 40): expected (51, 102, 153, 204), got (51, "
                                "102, 153, 205); 1 of 6068 elements");
    assert_near(found.max_error, 1.0 / 255, 1e-12);
    assert_int_equal(found.checksum, WIDTH_PX * HEIGHT_PX * 510 + 1);
}

static void a_tolerance_admits_only_near_numbers(void **state)
{
    (void)state;
    float wanted = 100;
    float value = 100.5F;
    const struct tileref_image expected = {tileref_format_named("r32f"), 1, 1, &wanted};
    const struct tileref_image got = {expected.format, 1, 1, &value};
    struct verification found;
    struct error error;
    assert_true(
        verify_output(&got, &expected, (struct tolerance){.of_larger = 0.01}, &found, &error));
    assert_true(found.max_error == 0.5);
    assert_false(
        verify_output(&got, &expected, (struct tolerance){.absolute = 0.4}, &found, &error));
    value = NAN;
    assert_false(
        verify_output(&got, &expected, (struct tolerance){.absolute = 1e9}, &found, &error));
    wanted = NAN;
    verify_make_poison(&got, &expected);
    assert_false(verify_output(&got, &expected, (struct tolerance){.absolute = 1}, &found, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halves_agree_with_the_khronos_header),
        cmocka_unit_test(normalised_codes_round_and_saturate),
        cmocka_unit_test(noise_is_seeded_and_spans_its_range),
        cmocka_unit_test(index_hash_follows_its_formula),
        cmocka_unit_test(poison_fails_in_every_element),
        cmocka_unit_test(one_flipped_bit_is_found_and_named),
        cmocka_unit_test(a_tolerance_admits_only_near_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
