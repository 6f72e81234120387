/* The generated kernels on a real OpenCL runtime. "ok" means that every element was right. */
#include "support/check.h"
#include "support/command.h"

#define RUN "tilelab run --out out "
#define EVERY_FORMAT "--format r8,rgba8,r32f,r32ui,rgba16f,rgba32f "

static void every_pattern_on_every_storage(void **state)
{
    (void)state;
    assert_all_ok(
        shell(0, RUN UNTUNED "--size 1001x77 --storage buffer,image,tiled:x,tiled:y,tiled:tile4"),
        20);
}

static void every_format_raw_and_converted(void **state)
{
    (void)state;
    const struct command_output *output =
        shell(0, RUN UNTUNED EVERY_FORMAT "--workload rotate90 --size 131x35 --convert false,true "
                                          "--storage tiled:tile4,image --block 4x2");
    assert_all_ok(output, 24);
    assert_string_equal(json_text(result_at(output, 0), "arithmetic"), "raw");
    assert_string_equal(json_text(result_at(output, 2), "arithmetic"), "float");
    assert_string_equal(json_text(result_at(output, 14), "arithmetic"), "integer");
}

static void the_smallest_sizes(void **state)
{
    (void)state;
    assert_all_ok(shell(0, RUN BRIEFLY "--workload vertical --size 1x1,1x5 --local-size 8x8 "
                                       "--storage buffer,image,tiled:y"),
                  6);
}

/* Rows of whole cache lines get vector and streaming stores; 70 rows leave a partial block. */
static void tuned_launches_with_vector_stores(void **state)
{
    (void)state;
    const struct command_output *output =
        shell(0, RUN BRIEFLY
              "--workload row_major --size 192x70 --format r8,rgba8,rgba32f --storage tiled:y");
    assert_all_ok(output, 3);
    const cJSON *candidates = json_get(result_at(output, 0), "candidates");
    assert_true(cJSON_GetArraySize(candidates) >= 10);
    assert_contains(read_file("out/report.json"), "\"64x1\",\n\t\t\t\t\t\"streaming\":\ttrue");
}

static void fixed_shapes_are_used_as_given(void **state)
{
    (void)state;
    const struct command_output *output = shell(
        0, RUN BRIEFLY "--workload random --size 96x50 --local-size 5x3 --block 3x2,6x1,32x2");
    assert_all_ok(output, 6);
    assert_string_equal(json_text(result_at(output, 0), "local_size"), "5x3");
    assert_string_equal(json_text(result_at(output, 0), "block"), "3x2");
    assert_string_equal(json_text(result_at(output, 0), "as_written_local_size"), "64x1");
}

static void the_seed_changes_the_random_workload(void **state)
{
    (void)state;
    const struct command_output *output =
        shell(0, RUN UNTUNED
              "--workload random --size 64x64 --content index_hash --format r32ui --seed 1,2");
    assert_all_ok(output, 4);
    const char *checksum = json_text(result_at(output, 0), "checksum");
    assert_string_equal(checksum, json_text(result_at(output, 1), "checksum"));
    assert_string_not_equal(checksum, json_text(result_at(output, 2), "checksum"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_on_every_storage),
        cmocka_unit_test(every_format_raw_and_converted),
        cmocka_unit_test(the_smallest_sizes),
        cmocka_unit_test(tuned_launches_with_vector_stores),
        cmocka_unit_test(fixed_shapes_are_used_as_given),
        cmocka_unit_test(the_seed_changes_the_random_workload),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
