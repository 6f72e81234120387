/* What measuring one case gives. Needs no OpenCL. */
#ifndef TILELAB_RESULT_H
#define TILELAB_RESULT_H

#include "base/error.h"
#include "measure/sampler.h"
#include "measure/stats.h"
#include "measure/tuner.h"

enum status {
    STATUS_OK,
    STATUS_UNSUPPORTED,
    STATUS_MISMATCH,
    STATUS_TIMING_INVALID,
    STATUS_ERROR,
};

struct timing {
    struct launch launch;
    struct series series;
    double median_ns;
    double wall_ns;
    double gbps;
};

/* One storage. */
struct result {
    const char *storage;
    enum status status;
    struct error reason;
    struct timing as_written;
    struct timing tuned;
    struct search search;
    const char *arithmetic;
    uint64_t bytes;
    uint64_t evicted_B;
    bool was_checked;
    double max_error;
    uint64_t checksum;
    char *output_file;
};

struct judgement {
    struct estimate speedup;
    const char *verdict;
};

struct comparison {
    const char *baseline;
    const char *candidate;
    struct judgement as_written;
    struct judgement tuned;
};

struct case_outcome {
    struct result *results;
    size_t result_count;
    struct comparison *comparisons;
    size_t comparison_count;
};

const char *status_name(enum status status);

/* Derives the medians and the comparisons from the results' samples. */
void outcome_conclude(struct case_outcome *outcome);
void outcome_free(struct case_outcome *outcome);

#endif
