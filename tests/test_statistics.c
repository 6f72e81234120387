/* Intervals, verdicts, the sampler and the timer check, on seeded synthetic times. */
#include "base/memory.h"
#include "content.h"
#include "measure/stats.h"
#include "measure/timer_check.h"
#include "support/check.h"

enum {
    SUBJECTS = 3,
    LOGGED_CALLS = 39
};

struct fake {
    double median_ns;
    double spread;
    size_t samples_until_failure; /* 0 for never */
};

static struct series series[SUBJECTS];
static uint64_t draws;
static const struct fake *call_log[LOGGED_CALLS];
static size_t calls;

static double uniform(void)
{
    return ((double)(tileref_random(7, draws++) >> 11) + 0.5) * 0x1p-53;
}

/* Log-logistic: skewed, with the long tail that real timings have. */
static bool take_fake(void *context, struct sample *sample)
{
    struct fake *fake = context;
    if (calls < LOGGED_CALLS)
        call_log[calls] = fake;
    calls++;
    const double u = uniform();
    sample->device_ns = fake->median_ns * pow(u / (1 - u), fake->spread);
    return fake->samples_until_failure == 0 || --fake->samples_until_failure > 0;
}

static void sample_fakes(struct fake *fakes, size_t count, double precision, double budget_s)
{
    struct subject subjects[SUBJECTS];
    for (size_t i = 0; i < count; i++)
        subjects[i] = (struct subject){&fakes[i], &series[i], false};
    calls = 0;
    sample_in_turn(subjects, count, &(struct sampling){take_fake, precision, budget_s, 1});
}

static void the_interval_uses_the_binomial_ranks(void **state)
{
    (void)state;
    double values[100];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = (double)i + 1;
    static const struct {
        size_t count;
        double low;
    } ranks[] = {{6, 1}, {9, 1}, {10, 2}, {20, 5}, {100, 39}};
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        const double count = (double)ranks[i].count;
        const struct estimate median = stats_median(values, ranks[i].count);
        assert_true(median.value == (count + 1) / 2);
        assert_true(median.low == ranks[i].low && median.high == count + 1 - ranks[i].low);
    }
}

static void pairing_cancels_a_drifting_machine(void **state)
{
    (void)state;
    const double baseline[] = {20, 40, 60, 80, 100, 120, 140};
    const double candidate[] = {10, 20, 30, 40, 50, 60, 70};
    const struct estimate speedup = stats_speedup(baseline, candidate, COUNT_OF(baseline));
    assert_true(speedup.value == 2 && speedup.low == 2 && speedup.high == 2);
}

static void verdicts(void **state)
{
    (void)state;
    assert_int_equal(stats_verdict((struct estimate){1.5, 1.4, 1.6}), VERDICT_FASTER);
    assert_int_equal(stats_verdict((struct estimate){0.5, 0.4, 0.6}), VERDICT_SLOWER);
    assert_int_equal(stats_verdict((struct estimate){1.02, 1.01, 1.029}), VERDICT_TIE);
    assert_int_equal(stats_verdict((struct estimate){1.04, 1.01, 1.07}), VERDICT_INCONCLUSIVE);
    assert_int_equal(stats_verdict((struct estimate){1.2, 0.9, 1.5}), VERDICT_INCONCLUSIVE);
}

static void intervals_cover_the_truth_despite_early_stopping(void **state)
{
    (void)state;
    const int runs = 2000;
    static const double spreads[] = {0.005, 0.015, 0.04};
    for (size_t i = 0; i < COUNT_OF(spreads); i++) {
        int covered = 0;
        for (int run = 0; run < runs; run++) {
            struct fake fakes[] = {{1500, spreads[i], 0}, {1000, spreads[i], 0}};
            sample_fakes(fakes, COUNT_OF(fakes), 0.02, INFINITY);
            const struct estimate speedup =
                stats_speedup(series[0].device_ns, series[1].device_ns, series[0].count);
            assert_true(stats_precision(speedup) <= 0.02);
            covered += speedup.low <= 1.5 && speedup.high >= 1.5;
        }
        assert_between((double)covered / runs, 0.95, 0.99);
    }
}

static void sampling_stops_on_precision_or_time(void **state)
{
    (void)state;
    struct fake steady[] = {{1000, 0, 0}, {2000, 0, 0}};
    sample_fakes(steady, 2, 0.02, INFINITY);
    assert_int_equal(series[1].count, 13);
    struct fake noisy[] = {{1000, 1, 0}, {2000, 1, 0}};
    sample_fakes(noisy, 2, 0.02, 0);
    assert_int_equal(series[1].count, FEWEST_SAMPLES);
    sample_fakes(noisy, 2, 0.02, INFINITY);
    assert_int_equal(series[1].count, MOST_SAMPLES);
}

static void each_round_takes_everyone_in_a_new_order(void **state)
{
    (void)state;
    struct fake fakes[SUBJECTS] = {{1, 0, 0}, {2, 0, 0}, {4, 0, 0}};
    sample_fakes(fakes, SUBJECTS, 0.02, INFINITY);
    assert_int_equal(calls, LOGGED_CALLS);
    unsigned went_first = 0;
    for (const struct fake **round = call_log; round < call_log + LOGGED_CALLS; round += SUBJECTS) {
        assert_true(round[0]->median_ns + round[1]->median_ns + round[2]->median_ns == 7);
        went_first |= (unsigned)round[0]->median_ns;
    }
    assert_int_equal(went_first, 7);
}

static void a_failing_subject_does_not_stop_the_others(void **state)
{
    (void)state;
    struct fake fakes[SUBJECTS] = {{1, 0, 3}, {2, 0, 0}, {4, 0, 0}};
    sample_fakes(fakes, SUBJECTS, 0.02, INFINITY);
    assert_int_equal(series[0].count, 2);
    assert_int_equal(series[2].count, 13);
}

static void device_time_far_below_wall_time_is_refused(void **state)
{
    (void)state;
    struct error error;
    series[0] = (struct series){{1e5, 1e5}, {3e7, 3e7}, 2};
    assert_false(timer_check_series(&series[0], &error));
    series[0].wall_ns[1] = 2e5;
    assert_true(timer_check_series(&series[0], &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_uses_the_binomial_ranks),
        cmocka_unit_test(pairing_cancels_a_drifting_machine),
        cmocka_unit_test(verdicts),
        cmocka_unit_test(intervals_cover_the_truth_despite_early_stopping),
        cmocka_unit_test(sampling_stops_on_precision_or_time),
        cmocka_unit_test(each_round_takes_everyone_in_a_new_order),
        cmocka_unit_test(a_failing_subject_does_not_stop_the_others),
        cmocka_unit_test(device_time_far_below_wall_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
