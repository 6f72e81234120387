#include "measure/sampler.h"

#include "base/clock.h"
#include "base/memory.h"
#include "content.h"
#include "measure/stats.h"

#include <stdlib.h>

/* A handful of samples can agree by luck, and each look is another chance to stop on luck. So the
 * first look is late, and each later one waits for half as many samples again. */
enum {
    FIRST_LOOK = 13
};

static bool precise_enough(const struct subject *subjects, size_t count, double precision)
{
    const bool has_baseline = !subjects[0].dropped;
    bool compared = false;
    for (size_t i = 1; i < count; i++) {
        if (subjects[i].dropped)
            continue;
        const struct series *series = subjects[i].series;
        const struct estimate estimate =
            has_baseline
                ? stats_speedup(subjects[0].series->device_ns, series->device_ns, series->count)
                : stats_median(series->device_ns, series->count);
        if (stats_precision(estimate) > precision)
            return false;
        compared = true;
    }
    const struct series *baseline = subjects[0].series;
    return compared || !has_baseline ||
           stats_precision(stats_median(baseline->device_ns, baseline->count)) <= precision;
}

static void take_round(struct subject *subjects, size_t *order, size_t count,
                       const struct sampling *sampling, size_t round)
{
    for (size_t i = 0; i < count; i++) {
        const size_t other = tileref_random(sampling->seed, round * count + i) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (size_t i = 0; i < count; i++) {
        struct subject *subject = &subjects[order[i]];
        struct sample sample = {0};
        subject->dropped = subject->dropped || !sampling->take(subject->context, &sample);
        if (!subject->dropped) {
            subject->series->device_ns[round] = sample.device_ns;
            subject->series->wall_ns[round] = sample.wall_ns;
            subject->series->count = round + 1;
        }
    }
}

void sample_in_turn(struct subject *subjects, size_t count, const struct sampling *sampling)
{
    size_t *order = allocate(count, sizeof *order);
    const double deadline_s = clock_now_s() + sampling->budget_s;
    size_t next_look = FIRST_LOOK;
    for (size_t rounds = 1; rounds <= MOST_SAMPLES; rounds++) {
        take_round(subjects, order, count, sampling, rounds - 1);
        if (rounds >= FEWEST_SAMPLES && clock_now_s() >= deadline_s)
            break;
        if (rounds == next_look) {
            if (precise_enough(subjects, count, sampling->precision))
                break;
            next_look += next_look / 2;
        }
    }
    free(order);
}
