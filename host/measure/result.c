#include "measure/result.h"

#include "base/memory.h"

#include <stdlib.h>

const char *status_name(enum status status)
{
    static const char *const names[] = {
        [STATUS_OK] = "ok",
        [STATUS_UNSUPPORTED] = "unsupported",
        [STATUS_MISMATCH] = "mismatch",
        [STATUS_TIMING_INVALID] = "timing_invalid",
        [STATUS_ERROR] = "error",
    };
    return names[status];
}

static void summarise(struct timing *timing, uint64_t bytes)
{
    timing->median_ns = stats_median(timing->series.device_ns, timing->series.count).value;
    timing->wall_ns = stats_median(timing->series.wall_ns, timing->series.count).value;
    timing->gbps = (double)bytes / timing->median_ns;
}

static struct judgement judge(const struct timing *baseline, const struct timing *candidate)
{
    const struct estimate speedup = stats_speedup(
        baseline->series.device_ns, candidate->series.device_ns, candidate->series.count);
    return (struct judgement){speedup, verdict_name(stats_verdict(speedup))};
}

void outcome_conclude(struct case_outcome *outcome)
{
    const struct result *baseline = &outcome->results[0];
    outcome->comparisons = allocate(outcome->result_count, sizeof *outcome->comparisons);
    for (size_t i = 0; i < outcome->result_count; i++) {
        struct result *result = &outcome->results[i];
        if (result->status != STATUS_OK)
            continue;
        summarise(&result->as_written, result->bytes);
        summarise(&result->tuned, result->bytes);
        if (result != baseline && baseline->status == STATUS_OK)
            outcome->comparisons[outcome->comparison_count++] = (struct comparison){
                .baseline = baseline->storage,
                .candidate = result->storage,
                .as_written = judge(&baseline->as_written, &result->as_written),
                .tuned = judge(&baseline->tuned, &result->tuned),
            };
    }
}

void outcome_free(struct case_outcome *outcome)
{
    for (size_t i = 0; i < outcome->result_count; i++)
        free(outcome->results[i].output_file);
    free(outcome->results);
    free(outcome->comparisons);
}
