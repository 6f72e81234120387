/* What PoCL 3.1 lacks, on Intel's CPU runtime. Skipped unless `make deps-intel-cpu` has run. */
#include "support/check.h"
#include "support/command.h"

#include <stdlib.h>
#include <unistd.h>

#define RUN "OCL_ICD_VENDORS=$TILELAB_INTEL_CPU/etc/OpenCL/vendors tilelab run --out out "

static void need_the_runtime(void)
{
    const char *prefix = getenv("TILELAB_INTEL_CPU");
    if (!prefix || access(prefix, F_OK) != 0)
        skip();
}

static void an_image_from_a_buffer_pads_its_pitch(void **state)
{
    (void)state;
    need_the_runtime();
    const struct command_output *output =
        shell(0, RUN UNTUNED "--workload rotate,vertical --size 101x77 --pitch 0,1000 "
                             "--storage buffer,image_from_buffer --output-storage same");
    assert_all_ok(output, 8);
    /* The runtime asks for multiples of 64 pixels. */
    static const double pitches_B[] = {404, 512, 1000, 1024};
    for (int i = 0; i < 4; i++)
        assert_true(number_of(result_at(output, i), "row_pitch") == pitches_B[i]);
    assert_contains(output->out, "on image_from_buffer: its pitch is 1024, not 1000");
}

static void every_format_in_every_image(void **state)
{
    (void)state;
    need_the_runtime();
    assert_all_ok(shell(0, RUN UNTUNED
                        "--workload rotate90,resize --size 37x21 --output-storage same "
                        "--format r8,rg8,rgba8,r16,rg16,r16f,rgba16f,r32f,rg32f,rgba32f "
                        "--storage buffer,image,image_from_buffer,image1d_buffer"),
                  80);
}

static void video_planes_in_images(void **state)
{
    (void)state;
    need_the_runtime();
    assert_all_ok(shell(0, RUN BRIEFLY "--workload nv12_to_rgb --size 131x35 --format nv12,p010 "
                                       "--storage buffer,image,image_from_buffer"),
                  6);
}

/* It has Intel's vendor id, and rejects the GPU driver's flags. */
static void it_is_not_taken_for_an_intel_gpu(void **state)
{
    (void)state;
    need_the_runtime();
    const struct command_output *output =
        shell(0, RUN "--workload row_major --storage image_linear,image_uncompressed");
    for (int i = 0; i < 2; i++)
        assert_string_equal(json_text(result_at(output, i), "reason"), "needs Intel's GPU driver");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_from_a_buffer_pads_its_pitch),
        cmocka_unit_test(every_format_in_every_image),
        cmocka_unit_test(video_planes_in_images),
        cmocka_unit_test(it_is_not_taken_for_an_intel_gpu),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
