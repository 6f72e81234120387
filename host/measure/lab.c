#include "measure/lab.h"

#include "base/clock.h"
#include "measure/contest.h"
#include "measure/keepsakes.h"
#include "measure/timer_check.h"

#include <string.h>

/* Compiling leaves a GPU idle, and its clock low. */
static const double ramp_up_s = 0.03;
/* Of a case's time, for the progress line. */
static const double preparing_share = 0.6;

/* The entrant whose tuned launch this one must take, or NULL. */
static const struct entrant *model_for(const struct contest *contest, const struct entrant *entrant)
{
    const char *model = entrant->sources[0].storage->launched_as;
    for (size_t i = 0; model && i < contest->count; i++) {
        if (entrant_is_ok(&contest->entrants[i]) &&
            strcmp(contest->entrants[i].result->storage, model) == 0)
            return &contest->entrants[i];
    }
    return NULL;
}

static void prepare_those(struct contest *contest, bool that_copy_a_launch, size_t *prepared)
{
    const struct lab *lab = contest->lab;
    for (size_t i = 0; i < contest->count; i++) {
        struct entrant *entrant = &contest->entrants[i];
        if (!entrant_is_ok(entrant) ||
            (entrant->sources[0].storage->launched_as != NULL) != that_copy_a_launch)
            continue;
        lab->on_step(lab->listener, contest->settings->tune ? "tuning" : "checking",
                     entrant->result->storage,
                     preparing_share * (double)(*prepared)++ / (double)contest->count);
        const struct entrant *model = model_for(contest, entrant);
        entrant_prepare(entrant, model ? &model->result->tuned.launch : NULL);
        keepsakes_save(entrant);
    }
}

static void prepare(struct contest *contest)
{
    struct lab *lab = contest->lab;
    struct error error;
    lab->on_step(lab->listener, "computing the reference", "", 0);
    if (!fixture_fill(&contest->fixture, &lab->session, &error) ||
        (contest->evicted_B &&
         !evictor_prepare(&lab->evictor, &lab->session, contest->evicted_B, &error)))
        contest_fail_all(contest, STATUS_ERROR, &error);

    size_t prepared = 0;
    prepare_those(contest, false, &prepared);
    prepare_those(contest, true, &prepared);
}

static void ramp_up(struct contest *contest)
{
    const double deadline_s = clock_now_s() + ramp_up_s;
    struct sample unused;
    for (size_t i = 0; contest_count_ok(contest) && clock_now_s() < deadline_s;
         i = (i + 1) % contest->count) {
        struct entrant *entrant = &contest->entrants[i];
        entrant->sampled = &entrant->result->as_written.launch;
        if (entrant_is_ok(entrant))
            entrant_sample(entrant, &unused);
    }
}

static void sample(struct contest *contest, bool tuned, double budget_s)
{

    struct subject subjects[MOST_STORAGES] = {0};
    for (size_t i = 0; i < contest->count; i++) {
        struct entrant *entrant = &contest->entrants[i];
        struct timing *timing = tuned ? &entrant->result->tuned : &entrant->result->as_written;
        entrant->sampled = &timing->launch;
        subjects[i] = (struct subject){entrant, &timing->series, !entrant_is_ok(entrant)};
    }
    sample_in_turn(subjects, contest->count,
                   &(struct sampling){entrant_sample, contest->settings->precision, budget_s,
                                      contest->settings->seed + tuned});
    for (size_t i = 0; i < contest->count; i++) {
        struct result *result = contest->entrants[i].result;
        if (!subjects[i].dropped && !timer_check_series(subjects[i].series, &result->reason))
            result->status = STATUS_TIMING_INVALID;
    }
}

static bool any_launch_changed(const struct contest *contest)
{
    for (size_t i = 0; i < contest->count; i++) {
        const struct result *result = contest->entrants[i].result;
        if (result->status == STATUS_OK &&
            !launch_equal(&result->tuned.launch, &result->as_written.launch))
            return true;
    }
    return false;
}

static void measure(struct contest *contest)
{
    const struct lab *lab = contest->lab;
    const size_t comparisons = contest_count_ok(contest) > 1 ? contest_count_ok(contest) - 1 : 1;
    const double budget_s = contest->settings->max_seconds * (double)comparisons;
    const bool has_two_launches = any_launch_changed(contest);

    lab->on_step(lab->listener, "timing as written", "", preparing_share);
    ramp_up(contest);
    sample(contest, false, has_two_launches ? budget_s / 2 : budget_s);
    if (has_two_launches) {
        lab->on_step(lab->listener, "timing tuned", "", (1 + preparing_share) / 2);
        sample(contest, true, budget_s / 2);
        return;
    }
    for (size_t i = 0; i < contest->count; i++)
        contest->entrants[i].result->tuned = contest->entrants[i].result->as_written;
}

struct case_outcome lab_run_case(struct lab *lab, const struct settings *settings)
{
    struct contest *contest = contest_plan(lab, settings);
    if (contest_count_ok(contest))
        prepare(contest);
    if (contest_count_ok(contest))
        measure(contest);
    for (size_t i = 0; i < contest->count; i++) {
        if (!entrant_is_ok(&contest->entrants[i]))
            continue;
        lab->on_step(lab->listener, "timing transfers to", contest->entrants[i].result->storage, 1);
        entrant_time_transfers(&contest->entrants[i]);
    }
    outcome_conclude(&contest->outcome);
    return contest_close(contest);
}
