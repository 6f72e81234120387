/* A PNG in and a PNG out, against pixels worked out by hand. */
#include "base/memory.h"
#include "support/check.h"
#include "support/command.h"

#include <png.h>

#define RUN "tilelab run --out out --dump dumps " UNTUNED

static const uint8_t grey_3x2[] = {10, 20, 30, 40, 50, 60};

static void write_png(const char *path, png_uint_32 format, const void *pixels)
{
    png_image png = {.version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = format};
    assert_true(png_image_write_to_file(&png, path, 0, pixels, 0, NULL));
}

static void assert_dump(const cJSON *row, png_uint_32 width, const uint8_t *expected, size_t size_B)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, json_text(row, "output_file")));
    assert_int_equal(png.width, width);
    assert_int_equal(PNG_IMAGE_SIZE(png), size_B);
    uint8_t pixels[24];
    assert_true(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels, expected, size_B);
}

static void the_patterns_do_what_the_manual_says(void **state)
{
    (void)state;
    write_png("grey.png", PNG_FORMAT_GRAY, grey_3x2);
    const struct command_output *output =
        shell(0, RUN "--input grey.png --format r8 --workload row_major,vertical,rotate90");
    for (int storage = 0; storage < 2; storage++) {
        assert_dump(result_at(output, storage), 3, grey_3x2, 6);
        assert_dump(result_at(output, 2 + storage), 2, (const uint8_t[]){10, 40, 20, 50, 30, 60},
                    6);
        assert_dump(result_at(output, 4 + storage), 2, (const uint8_t[]){40, 10, 50, 20, 60, 30},
                    6);
    }
    assert_string_equal(json_text(result_at(output, 0), "checksum"), "210");
}

static void colour_and_alpha_survive(void **state)
{
    (void)state;
    uint8_t rgba[24];
    for (size_t i = 0; i < COUNT_OF(rgba); i++)
        rgba[i] = (uint8_t)(i * 11);
    write_png("a,b.png", PNG_FORMAT_RGBA, rgba);
    assert_dump(result_at(shell(0, RUN "--input a,b.png --workload row_major"), 1), 3, rgba, 24);
}

static void an_input_replaces_a_configs_size_and_is_found_beside_it(void **state)
{
    (void)state;
    shell(0, "mkdir -p elsewhere");
    write_png("elsewhere/in.png", PNG_FORMAT_GRAY, grey_3x2);
    write_file("c.json", "{\"size\": \"64x64\", \"experiments\": [{\"input\": \"in.png\"}]}");
    const struct command_output *output = shell(
        0, "mv c.json elsewhere; " RUN "elsewhere/c.json --workload row_major --format r32ui");
    assert_true(number_of(result_at(output, 0), "width") == 3);
    assert_string_equal(json_text(result_at(output, 0), "checksum"), "210");
    assert_contains(json_text(result_at(output, 0), "output_file"),
                    "row_major-buffer-r32ui-3x2.raw");
}

static void dumps_carry_their_case_and_replace_nothing(void **state)
{
    (void)state;
    static const char *const names[] = {"/1-row_major-buffer-rgba8-5x5.png",
                                        "/1-row_major-buffer-rgba8-5x5-2.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct command_output *output = shell(
            0, RUN "--workload row_major --size 5x5 --storage buffer --content noise,constant");
        assert_contains(json_text(result_at(output, 1), "output_file"), names[i]);
    }
}

/* With a gamma chunk too, which must change nothing. */
static void an_interlaced_16_bit_png_keeps_its_values(void **state)
{
    (void)state;
    uint16_t values[5][3];
    uint8_t stored[5][6];
    png_bytep rows[5];
    for (size_t i = 0; i < 15; i++) {
        values[i / 3][i % 3] = (uint16_t)(1000 + 4099 * i);
        png_save_uint_16(&stored[i / 3][i % 3 * 2], values[i / 3][i % 3]);
        rows[i / 3] = stored[i / 3];
    }
    FILE *file = or_exit(fopen("deep.png", "wb"));
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 3, 5, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_gAMA(png, info, 1.0);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);

    const struct command_output *output =
        shell(0, RUN "--input deep.png --workload row_major --format r16");
    uint16_t dumped[5][3];
    file = or_exit(fopen(json_text(result_at(output, 1), "output_file"), "rb"));
    assert_int_equal(fread(dumped, sizeof dumped, 1, file), 1);
    fclose(file);
    assert_memory_equal(dumped, values, sizeof values);
}

static void a_truncated_png_is_refused_before_the_run(void **state)
{
    (void)state;
    write_png("whole.png", PNG_FORMAT_GRAY, grey_3x2);
    const struct command_output *output =
        shell(2, "head -c -20 whole.png >cut.png; " RUN "--input cut.png");
    assert_contains(output->err, "cut.png as a PNG");
    assert_null(output->report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_patterns_do_what_the_manual_says),
        cmocka_unit_test(colour_and_alpha_survive),
        cmocka_unit_test(an_input_replaces_a_configs_size_and_is_found_beside_it),
        cmocka_unit_test(dumps_carry_their_case_and_replace_nothing),
        cmocka_unit_test(an_interlaced_16_bit_png_keeps_its_values),
        cmocka_unit_test(a_truncated_png_is_refused_before_the_run),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
