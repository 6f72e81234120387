/* Wrong kernels, bad drivers and limits: each must end as a status and a reason, never a number. */
#include "base/memory.h"
#include "support/check.h"
#include "support/command.h"

#define SMALL_RUN "tilelab run --out out --workload row_major --size 67x9 " UNTUNED

static void assert_untimed(const cJSON *row, const char *status, const char *reason)
{
    assert_string_equal(json_text(row, "status"), status);
    assert_contains(json_text(row, "reason"), reason);
    static const char *const times[] = {"median_ns", "as_written_ns", "gbps", "samples_ns"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_true(cJSON_IsNull(json_get(row, times[i])));
}

static void a_wrong_kernel_is_caught(void **state)
{
    (void)state;
    const struct command_output *output =
        shell(1, "with_fault 'edit:load(src, p);=>load(src, p.x == 5 && p.y == 7 ? (int2)(0) : "
                 "p);' " SMALL_RUN "--format r32ui --content index_hash");
    for (int i = 0; i < 2; i++)
        assert_untimed(result_at(output, i), "mismatch",
                       "first bad pixel (5, 7): expected (62135), got (0); 1 of 603");
    assert_int_equal(row_count(output, "comparisons"), 0);
    assert_contains(output->out, "row_major: no verdict; buffer: mismatch; image: mismatch");
}

static void a_kernel_that_writes_nothing_is_caught(void **state)
{
    (void)state;
    const struct command_output *output =
        shell(1, "with_fault 'edit:const int left =>return; const int left ' " SMALL_RUN
                 "--format r8,r32f");
    for (int i = 0; i < 4; i++)
        assert_untimed(result_at(output, i), "mismatch", "it was not written");
}

/* The as-written launch has just left the right pixels there, so only fresh poison shows this. */
static void an_idle_tuned_kernel_is_caught(void **state)
{
    (void)state;
    const struct command_output *output = shell(
        1,
        "with_fault 'edit:const int left =>if (BLOCK_WIDTH > 1) return; const int left ' " SMALL_RUN
        "--block 4x1");
    assert_untimed(result_at(output, 0), "mismatch", "4x1 blocks: first bad pixel (0, 0)");
}

static void one_wrong_storage_leaves_the_others_their_verdict(void **state)
{
    (void)state;
    const struct command_output *output =
        shell(1, "with_fault 'edit:(nearest), p)=>(nearest), p + 1)' " SMALL_RUN
                 "--storage buffer,image,tiled:y");
    assert_untimed(result_at(output, 1), "mismatch", "first bad pixel (0, 0)");
    assert_int_equal(row_count(output, "comparisons"), 1);
    assert_string_equal(json_text(comparison_at(output, 0), "candidate"), "tiled:y");
}

static void driver_faults_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *fault;
        int exit_code;
        const char *status;
        const char *reason;
    } cases[] = {
        {"no_images", 0, "unsupported", "CL_DEVICE_IMAGE_SUPPORT"},
        {"only_rgba", 0, "unsupported", "no r8 image format"},
        {"no_memory_for_images", 1, "error", "CL_MEM_OBJECT_ALLOCATION_FAILURE"},
        {"edit:CLK_FILTER_NEAREST=>NO_SUCH_FILTER", 1, "error", "NO_SUCH_FILTER"},
        {"counting_timer", 1, "timing_invalid", "START is 2 ns and END 3 ns"},
        {"backward_timer", 1, "timing_invalid", "not real times"},
        {"racing_timer", 1, "timing_invalid", "of wall time"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct command_output *output =
            shell(cases[i].exit_code, "with_fault '%s' " SMALL_RUN "--format r8", cases[i].fault);
        assert_untimed(result_at(output, 1), cases[i].status, cases[i].reason);
        assert_int_equal(row_count(output, "comparisons"), 0);
        assert_string_equal(json_text(result_at(output, 0), "status"),
                            strstr(cases[i].fault, "timer") ? "timing_invalid" : "ok");
    }
}

static void a_small_device_gets_a_smaller_as_written_group(void **state)
{
    (void)state;
    const struct command_output *output = shell(0, "with_fault small_groups " SMALL_RUN);
    assert_string_equal(json_text(result_at(output, 0), "as_written_local_size"), "32x1");
}

static void sizes_past_a_limit_are_unsupported_and_the_run_goes_on(void **state)
{
    (void)state;
    const struct command_output *output = shell(
        0, "tilelab run --out out --workload row_major " UNTUNED "--size 1000000x1000000,300000x1");
    assert_untimed(result_at(output, 0), "unsupported", "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    assert_string_equal(json_text(result_at(output, 2), "status"), "ok");
    assert_untimed(result_at(output, 3), "unsupported", "CL_DEVICE_IMAGE2D_MAX_WIDTH");
    output = shell(0, SMALL_RUN "--local-size 256x256");
    assert_untimed(result_at(output, 0), "unsupported", "CL_KERNEL_WORK_GROUP_SIZE");
}

static void without_a_device_the_package_is_named(void **state)
{
    (void)state;
    static const char *const commands[] = {"run", "devices"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct command_output *output =
            shell(3, "mkdir -p none; OCL_ICD_VENDORS=$PWD/none tilelab %s", commands[i]);
        assert_contains(output->err, "pocl-opencl-icd");
    }
    assert_contains(shell(0, "OCL_ICD_VENDORS=$PWD/none tilelab list")->out, "tiled:tile4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_kernel_is_caught),
        cmocka_unit_test(a_kernel_that_writes_nothing_is_caught),
        cmocka_unit_test(an_idle_tuned_kernel_is_caught),
        cmocka_unit_test(one_wrong_storage_leaves_the_others_their_verdict),
        cmocka_unit_test(driver_faults_are_named),
        cmocka_unit_test(a_small_device_gets_a_smaller_as_written_group),
        cmocka_unit_test(sizes_past_a_limit_are_unsupported_and_the_run_goes_on),
        cmocka_unit_test(without_a_device_the_package_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
