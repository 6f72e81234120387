#include "measure/timer_check.h"

#include <inttypes.h>

/* No launch is this quick. rusticl 22.3 answers 0, 1, 2, 3 whatever happened. */
static const uint64_t shortest_launch_ns = 10;
/* The two clocks differ in rate and in step. */
static const double clock_rate_slack = 1.1;
static const double clock_step_slack_ns = 1e5;
/* Submitting a launch and waking up after it can take this long. */
static const double launch_overhead_ns = 5e6;
static const double most_wall_per_device = 2;

bool timer_to_sample(const struct timestamps *times, struct sample *sample, struct error *error)
{
    if (times->end_ns <= times->start_ns || times->end_ns - times->start_ns < shortest_launch_ns)
        return FAIL(error,
                    "the driver's timestamps are not real times: START is %" PRIu64
                    " ns and END %" PRIu64 " ns",
                    times->start_ns, times->end_ns);
    *sample = (struct sample){(double)(times->end_ns - times->start_ns), (double)times->wall_ns};
    if (sample->device_ns > sample->wall_ns * clock_rate_slack + clock_step_slack_ns)
        return FAIL(error, "the driver reports %.0f ns for a launch that took %.0f ns of wall time",
                    sample->device_ns, sample->wall_ns);
    return true;
}

/* A busy host can delay any one launch, but not all of them. */
bool timer_check_series(const struct series *series, struct error *error)
{
    for (size_t i = 0; i < series->count; i++) {
        if (series->wall_ns[i] <= series->device_ns[i] * most_wall_per_device + launch_overhead_ns)
            return true;
    }
    return FAIL(
        error,
        "device time is far below wall time in every sample, such as %.0f ns against %.0f ns",
        series->device_ns[0], series->wall_ns[0]);
}
