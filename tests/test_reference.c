/* The CPU workloads that OpenCV has no twin of, against their definitions. */
#include "support/check.h"
#include "workloads.h"

#include <stdlib.h>

enum {
    WIDTH_PX = 150,
    HEIGHT_PX = 70,
    PIXELS = WIDTH_PX * HEIGHT_PX
};

static uint32_t source_pixels[PIXELS];
static uint32_t output_pixels[PIXELS];

static void compute(const char *workload, uint32_t width_px, uint32_t height_px, uint32_t seed,
                    double parameter)
{
    const struct tileref_format *format = tileref_format_named("r32ui");
    const struct tileref_image source = {format, WIDTH_PX, HEIGHT_PX, source_pixels};
    const struct tileref_image output = {format, width_px, height_px, output_pixels};
    assert_true(tileref_compute(tileref_workload_named(workload),
                                &(struct tileref_job){&source, NULL, &output, seed, parameter}));
}

static void number_the_pixels(void)
{
    for (uint32_t i = 0; i < PIXELS; i++)
        source_pixels[i] = i;
}

static void random_reaches_as_many_pixels_as_chance_would(void **state)
{
    (void)state;
    number_the_pixels();
    compute("random", WIDTH_PX, HEIGHT_PX, 1, 0);
    static bool reached[PIXELS];
    double distinct = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        distinct += !reached[output_pixels[i]];
        reached[output_pixels[i]] = true;
    }
    assert_near(distinct / PIXELS, 1 - exp(-1), 0.01);
}

static void jitter_uses_its_whole_radius_and_no_more(void **state)
{
    (void)state;
    number_the_pixels();
    for (int radius = 0; radius <= 3; radius += 3) {
        compute("jitter", WIDTH_PX, HEIGHT_PX, 1, radius);
        unsigned long long offsets_seen = 0;
        for (int i = 0; i < PIXELS; i++) {
            const int dx = (int)output_pixels[i] % WIDTH_PX - i % WIDTH_PX;
            const int dy = (int)output_pixels[i] / WIDTH_PX - i / WIDTH_PX;
            assert_true(abs(dx) <= radius && abs(dy) <= radius);
            offsets_seen |= 1ULL << ((dy + radius) * 7 + dx + radius);
        }
        assert_int_equal(__builtin_popcountll(offsets_seen), (2 * radius + 1) * (2 * radius + 1));
    }
}

/* Each tile's first pixel holds a bit of its own, above a count of the tile's pixels. */
static void random_tiles_sums_each_tile_once_in_a_seeded_order(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < PIXELS; i++) {
        const uint32_t x = i % WIDTH_PX;
        const uint32_t y = i / WIDTH_PX;
        source_pixels[i] = 1 + (x % 32 || y % 32 ? 0 : 0x10000U << (y / 32 * 5 + x / 32));
    }
    uint32_t orders[2][15];
    for (uint32_t seed = 0; seed < 2; seed++) {
        compute("random_tiles", 5, 3, seed, 0);
        uint32_t tiles_seen = 0;
        for (size_t i = 0; i < 15; i++) {
            const uint32_t tile = orders[seed][i] = (uint32_t)__builtin_ctz(output_pixels[i] >> 16);
            assert_int_equal(output_pixels[i] & 0xffff,
                             (tile % 5 == 4 ? 22 : 32) * (tile / 5 == 2 ? 6 : 32));
            tiles_seen |= 1U << tile;
        }
        assert_int_equal(tiles_seen, 0x7fff);
    }
    assert_memory_not_equal(orders[0], orders[1], sizeof orders[0]);
}

/* White, black, red, green and blue of the 100% colour bars, as BT.709 codes them in 8 bits. */
static void video_colour_bars(void **state)
{
    (void)state;
    static const uint8_t bars[][6] = {{235, 128, 128, 255, 255, 255},
                                      {16, 128, 128, 0, 0, 0},
                                      {63, 102, 240, 255, 0, 0},
                                      {173, 42, 26, 0, 255, 0},
                                      {32, 240, 118, 0, 0, 255}};
    for (size_t i = 0; i < sizeof bars / sizeof *bars; i++) {
        uint8_t rgba[4];
        const struct tileref_image luma = {tileref_format_named("nv12"), 1, 1, (void *)bars[i]};
        const struct tileref_image chroma = {tileref_format_named("rg8"), 1, 1,
                                             (void *)&bars[i][1]};
        const struct tileref_image output = {tileref_format_named("rgba8"), 1, 1, rgba};
        assert_true(tileref_compute(tileref_workload_named("nv12_to_rgb"),
                                    &(struct tileref_job){&luma, &chroma, &output, 0, 0}));
        for (size_t channel = 0; channel < 3; channel++)
            assert_near(rgba[channel], bars[i][3 + channel], 1);
        assert_int_equal(rgba[3], 255);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_reaches_as_many_pixels_as_chance_would),
        cmocka_unit_test(jitter_uses_its_whole_radius_and_no_more),
        cmocka_unit_test(random_tiles_sums_each_tile_once_in_a_seeded_order),
        cmocka_unit_test(video_colour_bars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
