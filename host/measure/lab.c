#include "measure/lab.h"

#include "base/clock.h"
#include "base/memory.h"
#include "measure/entrant.h"
#include "measure/timer_check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Compiling leaves a GPU idle, and its clock low. */
static const double ramp_up_s = 0.03;
/* Of a case's time, for the progress line. */
static const double preparing_share = 0.6;

struct contest {
    struct lab *lab;
    const struct settings *settings;
    struct fixture fixture;
    /* One for all storages, so that only the read path differs. */
    struct surface output;
    struct entrant *entrants;
    size_t count;
    uint64_t evicted_B;
};

static size_t count_ok(const struct contest *contest)
{
    size_t ok = 0;
    for (size_t i = 0; i < contest->count; i++)
        ok += entrant_is_ok(&contest->entrants[i]);
    return ok;
}

static void fail_all(const struct contest *contest, enum status status, const struct error *reason)
{
    for (size_t i = 0; i < contest->count; i++) {
        if (entrant_is_ok(&contest->entrants[i])) {
            contest->entrants[i].result->status = status;
            contest->entrants[i].result->reason = *reason;
        }
    }
}

/* The storages are timed in turn, so all of them are in memory at once. */
static bool fits_in_memory(const struct contest *contest, struct error *reason)
{
    const struct device *device = contest->lab->session.device;
    if (contest->evicted_B > device->max_allocation_B)
        return FAIL(reason,
                    "evict_bytes is past the device's limit of %" PRIu64
                    " for one object (CL_DEVICE_MAX_MEM_ALLOC_SIZE)",
                    device->max_allocation_B);
    uint64_t device_B = contest->evicted_B + contest->output.layout.size_B;
    for (size_t i = 0; i < contest->count; i++) {
        if (entrant_is_ok(&contest->entrants[i]))
            device_B += contest->entrants[i].source.layout.size_B;
    }
    if (device_B > device->memory_B)
        return FAIL(reason,
                    "the case needs %" PRIu64 " bytes, past the device's memory of %" PRIu64
                    " (CL_DEVICE_GLOBAL_MEM_SIZE)",
                    device_B, device->memory_B);
    const uint64_t host_B =
        fixture_host_B(&contest->fixture) + (device->shares_host_memory ? device_B : 0);
    const uint64_t installed_B =
        (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    if (host_B > installed_B)
        return FAIL(reason, "the case needs %" PRIu64 " bytes, past the host's memory of %" PRIu64,
                    host_B, installed_B);
    return true;
}

static const char *arithmetic_name(const struct fixture *fixture)
{
    if (fixture->raw)
        return "raw";
    return fixture->source.format->encoding == TILEREF_UINT ? "integer" : "float";
}

/* Marks what the device cannot do, before anything is allocated. */
static void plan(struct contest *contest, struct result *results)
{
    const struct session *session = &contest->lab->session;
    const struct settings *settings = contest->settings;
    struct fixture *fixture = &contest->fixture;
    fixture_plan(fixture, settings);
    if (strcmp(settings->cache, "cold") == 0)
        contest->evicted_B = evictor_size_B(session->device, settings->evict_B);

    for (size_t i = 0; i < contest->count; i++) {
        struct result *result = &results[i];
        struct entrant *entrant = &contest->entrants[i];
        *entrant = (struct entrant){contest->lab, fixture, &contest->output, .result = result};
        result->storage = settings->storages.names[i];
        result->arithmetic = arithmetic_name(fixture);
        result->bytes = tileref_image_B(&fixture->source) + tileref_image_B(&fixture->expected);
        result->evicted_B = contest->evicted_B;
        const struct surface_request request = fixture_source_request(fixture, result->storage);
        if (!surface_plan(session, &request, &entrant->source, &result->reason))
            result->status = STATUS_UNSUPPORTED;
    }
    struct error reason;
    const struct surface_request request = fixture_output_request(fixture);
    if (!surface_plan(session, &request, &contest->output, &reason) ||
        !fits_in_memory(contest, &reason))
        fail_all(contest, STATUS_UNSUPPORTED, &reason);
}

static void prepare(struct contest *contest)
{
    struct lab *lab = contest->lab;
    struct error error;
    lab->on_step(lab->listener, "computing the reference", "", 0);
    if (!fixture_fill(&contest->fixture, &error) ||
        !contest->output.storage->create(&lab->session, &contest->output, &error) ||
        (contest->evicted_B &&
         !evictor_prepare(&lab->evictor, &lab->session, contest->evicted_B, &error)))
        fail_all(contest, STATUS_ERROR, &error);

    for (size_t i = 0; i < contest->count; i++) {
        struct entrant *entrant = &contest->entrants[i];
        if (!entrant_is_ok(entrant))
            continue;
        lab->on_step(lab->listener, contest->settings->tune ? "tuning" : "checking",
                     entrant->result->storage,
                     preparing_share * (double)i / (double)contest->count);
        entrant_prepare(entrant);
    }
}

static void ramp_up(const struct contest *contest)
{
    const double deadline_s = clock_now_s() + ramp_up_s;
    struct sample unused;
    for (size_t i = 0; count_ok(contest) && clock_now_s() < deadline_s;
         i = (i + 1) % contest->count) {
        if (entrant_is_ok(&contest->entrants[i]))
            entrant_sample(&contest->entrants[i], &unused);
    }
}

static void sample(const struct contest *contest, bool tuned, double budget_s)
{
    struct subject subjects[MOST_STORAGES];
    for (size_t i = 0; i < contest->count; i++) {
        struct entrant *entrant = &contest->entrants[i];
        struct timing *timing = tuned ? &entrant->result->tuned : &entrant->result->as_written;
        entrant->sampled = &timing->launch;
        subjects[i] = (struct subject){entrant, &timing->series, !entrant_is_ok(entrant)};
    }
    if (!tuned)
        ramp_up(contest);
    for (size_t i = 0; i < contest->count; i++)
        subjects[i].dropped = !entrant_is_ok(&contest->entrants[i]);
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

static void measure(const struct contest *contest)
{
    const struct lab *lab = contest->lab;
    const size_t comparisons = count_ok(contest) > 1 ? count_ok(contest) - 1 : 1;
    const double budget_s = contest->settings->max_seconds * (double)comparisons;
    const bool has_two_launches = any_launch_changed(contest);

    lab->on_step(lab->listener, "timing as written", "", preparing_share);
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
    const size_t count = settings->storages.count;
    struct case_outcome outcome = {allocate(count, sizeof *outcome.results), .result_count = count};
    struct contest contest = {
        .lab = lab,
        .settings = settings,
        .entrants = allocate(count, sizeof *contest.entrants),
        .count = count,
    };
    plan(&contest, outcome.results);
    if (count_ok(&contest))
        prepare(&contest);
    if (count_ok(&contest))
        measure(&contest);
    outcome_conclude(&outcome);

    for (size_t i = 0; i < count; i++)
        entrant_release(&contest.entrants[i]);
    free(contest.entrants);
    surface_release(&contest.output);
    fixture_free(&contest.fixture);
    return outcome;
}
