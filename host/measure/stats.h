/* Medians, intervals and verdicts. */
#ifndef TILELAB_STATS_H
#define TILELAB_STATS_H

#include <stddef.h>

enum {
    FEWEST_SAMPLES = 6 /* with fewer, not even the extremes hold the median 95% of the time */
};

struct estimate {
    double value;
    double low;
    double high;
};

enum verdict {
    VERDICT_INCONCLUSIVE,
    VERDICT_TIE,
    VERDICT_FASTER,
    VERDICT_SLOWER,
};

/* The median, with a 95% interval that assumes nothing about the distribution. */
struct estimate stats_median(const double *values, size_t count);

/* Baseline median over candidate median. Sample i of each is from the same round. */
struct estimate stats_speedup(const double *baseline, const double *candidate, size_t count);

/* Half the interval's width, as a share of the value: 0.02 is "within 2%". */
double stats_precision(struct estimate estimate);

enum verdict stats_verdict(struct estimate speedup);
const char *verdict_name(enum verdict verdict);

#endif
