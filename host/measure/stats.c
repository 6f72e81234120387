#include "measure/stats.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double tie_ratio = 1.03;
/* Less than 2.5%, because stopping at the first tight interval favours lucky ones. */
static const double tail_probability = 0.016;

static int ascending(const void *a, const void *b)
{
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Each sample falls below the true median with probability 1/2, so the number that do is binomial.
 * Returns how many may be dropped from each end while each tail stays within its probability. */
static size_t droppable_count(size_t count)
{
    const double n = (double)count;
    double tail = 0;
    for (size_t below = 0;; below++) {
        const double k = (double)below;
        tail += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * M_LN2);
        if (tail > tail_probability)
            return below ? below - 1 : 0;
    }
}

struct estimate stats_median(const double *values, size_t count)
{
    double *sorted = memcpy(allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    const size_t dropped = droppable_count(count);
    const struct estimate median = {
        .value = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
        .low = sorted[dropped],
        .high = sorted[count - 1 - dropped],
    };
    free(sorted);
    return median;
}

struct estimate stats_speedup(const double *baseline, const double *candidate, size_t count)
{
    /* Within a round, whatever slows the machine slows both, and cancels in the ratio. */
    double *ratios = allocate(count, sizeof *ratios);
    for (size_t i = 0; i < count; i++)
        ratios[i] = baseline[i] / candidate[i];
    const struct estimate paired = stats_median(ratios, count);
    free(ratios);
    /* Readers divide the two medians, so that is the figure. If the pairs disagree with it, the
     * interval grows to hold both. */
    const double value = stats_median(baseline, count).value / stats_median(candidate, count).value;
    return (struct estimate){value, fmin(paired.low, value), fmax(paired.high, value)};
}

double stats_precision(struct estimate estimate)
{
    return fmax(estimate.high / estimate.value, estimate.value / estimate.low) - 1;
}

/* Where a buffer lands in memory can shift its time by a few percent in every sample alike, so
 * an interval that only excludes 1 proves nothing. */
enum verdict stats_verdict(struct estimate speedup)
{
    if (speedup.low >= 1 / tie_ratio && speedup.high <= tie_ratio)
        return VERDICT_TIE;
    if (speedup.low > tie_ratio)
        return VERDICT_FASTER;
    if (speedup.high < 1 / tie_ratio)
        return VERDICT_SLOWER;
    return VERDICT_INCONCLUSIVE;
}

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_INCONCLUSIVE] = "inconclusive",
        [VERDICT_TIE] = "tie",
        [VERDICT_FASTER] = "faster",
        [VERDICT_SLOWER] = "slower",
    };
    return names[verdict];
}
