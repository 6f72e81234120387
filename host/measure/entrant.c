#include "measure/entrant.h"

#include "measure/timer_check.h"
#include "measure/tolerance.h"

#include <math.h>

/* For a step that has just left its cause in the result's reason. */
static bool ok_or(const struct entrant *entrant, enum status failure, bool succeeded)
{
    if (!succeeded)
        entrant->result->status = failure;
    return succeeded;
}

static bool time_launch(const struct entrant *entrant, const struct launch *launch,
                        struct sample *sample)
{
    const struct lab *lab = entrant->lab;
    struct error *reason = &entrant->result->reason;
    struct timestamps times;
    /* The other storages have run since this one did, so a warm sample needs a launch before it. */
    const bool caches_ready = entrant->result->evicted_B
                                  ? evictor_run(&lab->evictor, &lab->session, reason)
                                  : program_run(&entrant->program, launch, NULL, reason);
    return ok_or(entrant, STATUS_ERROR,
                 caches_ready && program_run(&entrant->program, launch, &times, reason)) &&
           ok_or(entrant, STATUS_TIMING_INVALID, timer_to_sample(&times, sample, reason));
}

bool entrant_sample(void *entrant, struct sample *sample)
{
    return time_launch(entrant, ((const struct entrant *)entrant)->sampled, sample);
}

static bool time_candidate(void *entrant, const struct launch *launch, double *time_ns)
{
    struct sample sample = {0};
    const bool timed = time_launch(entrant, launch, &sample);
    *time_ns = sample.device_ns;
    return timed;
}

static bool verify_launch(const struct entrant *entrant, const struct launch *launch)
{
    const struct session *session = &entrant->lab->session;
    const struct fixture *fixture = entrant->fixture;
    const struct surface *output = entrant->output;
    struct result *result = entrant->result;
    struct error *reason = &result->reason;
    verify_make_poison(&fixture->scratch, &fixture->shape.output);
    result->was_checked = output->storage->upload(session, output, &fixture->scratch, reason) &&
                          program_run(&entrant->program, launch, NULL, reason) &&
                          output->storage->download(session, output, &fixture->scratch, reason);
    if (!ok_or(entrant, STATUS_ERROR, result->was_checked))
        return false;

    struct verification found;
    const bool right = verify_output(&fixture->scratch, &fixture->shape.output, entrant->tolerance,
                                     &found, reason);
    result->tolerance = tolerance_at(entrant->tolerance, 1);
    result->max_error = fmax(result->max_error, found.max_error);
    result->checksum = found.checksum;
    if (!right)
        error_prefix(reason, "with %ux%u work-groups and %ux%u blocks", launch->local_size.width,
                     launch->local_size.height, launch->block.width, launch->block.height);
    const struct workload *workload = fixture->workload;
    if (!right && !workload->is_builtin && (workload->reads_inside || workload->only_moves))
        error_prefix(reason, "the header's%s%s may be untrue",
                     workload->reads_inside ? " @reads_inside" : "",
                     workload->only_moves ? " @only_moves" : "");
    return ok_or(entrant, STATUS_MISMATCH, right);
}

static void list_candidates(const struct entrant *entrant)
{
    const struct settings *settings = entrant->fixture->settings;
    const struct launch *as_written = &entrant->result->as_written.launch;
    struct search_space space = {
        .output_size = entrant->output->request.size,
        .pixel_B = entrant->output->layout.element_B,
        .streamable_rows = settings->tune ? codegen_streamable_rows(entrant->output) : 0,
        .does_arithmetic = !entrant->fixture->workload->only_moves,
        .first_local_size = as_written->local_size,
        .fixed_local_size = settings->local_size,
        .fixed_block = settings->block,
    };
    if (!settings->tune && !space.fixed_local_size.width)
        space.fixed_local_size = as_written->local_size;
    if (!settings->tune && !space.fixed_block.width)
        space.fixed_block = as_written->block;
    search_init(&entrant->result->search, &space);
}

static bool keep_accepted_candidates(const struct entrant *entrant)
{
    struct search *search = &entrant->result->search;
    size_t kept = 0;
    struct error refusal;
    for (size_t i = 0; i < search->count; i++) {
        if (program_accepts(&entrant->program, &search->candidates[i].launch, &refusal))
            search->candidates[kept++] = search->candidates[i];
    }
    search->count = kept;
    if (kept == 0)
        entrant->result->reason = refusal;
    return kept > 0;
}

static bool build(struct entrant *entrant, const struct launch *given)
{
    struct result *result = entrant->result;

    if (given)
        result->search = (struct search){{{.launch = *given}}, 1};
    else
        list_candidates(entrant);
    struct launch launches[MOST_CANDIDATES + 1] = {result->as_written.launch};
    for (size_t i = 0; i < result->search.count; i++)
        launches[i + 1] = result->search.candidates[i].launch;

    const struct kernel_spec spec =
        fixture_kernel_spec(entrant->fixture, entrant->sources, entrant->output);
    return program_build(&entrant->program, &entrant->lab->session, &spec, launches,
                         result->search.count + 1, &result->reason);
}

static bool compile(struct entrant *entrant, const struct launch *given)
{
    struct launch *as_written = &entrant->result->as_written.launch;
    *as_written = AS_WRITTEN_LAUNCH;
    do {
        if (!ok_or(entrant, STATUS_ERROR, build(entrant, given)))
            return false;
    } while (program_shorten_group(&entrant->program, as_written));
    return ok_or(entrant, STATUS_UNSUPPORTED, keep_accepted_candidates(entrant));
}

static bool create_surfaces(struct entrant *entrant)
{
    const struct session *session = &entrant->lab->session;
    const struct fixture *fixture = entrant->fixture;
    struct error *reason = &entrant->result->reason;
    bool ok = true;
    if (!surface_memory(entrant->output) &&
        !surface_create(session, entrant->output, NULL, reason)) {
        /* Half of one must not pass for a whole one with the next entrant. */
        surface_release(entrant->output);
        ok = false;
    }
    for (size_t i = 0; ok && i < fixture->workload->source_count; i++)
        ok = surface_create(session, &entrant->sources[i], &fixture->shape.sources[i], reason);
    return ok_or(entrant, STATUS_ERROR, ok);
}

void entrant_prepare(struct entrant *entrant, const struct launch *given)
{
    struct result *result = entrant->result;
    tolerance_fit_to_output(entrant->fixture, &entrant->tolerance);
    if (create_surfaces(entrant) && compile(entrant, given) &&
        verify_launch(entrant, &result->as_written.launch) &&
        search_run(&result->search, time_candidate, entrant, &result->tuned.launch) &&
        !launch_equal(&result->tuned.launch, &result->as_written.launch))
        verify_launch(entrant, &result->tuned.launch);
}

static bool time_surface(const struct entrant *entrant, const struct surface *surface,
                         const struct tileref_image *pixels, double median_ns[TRANSFER_COUNT])
{
    const struct settings *settings = entrant->fixture->settings;
    entrant->result->status = transfers_measure(
        &entrant->lab->transfers, &entrant->lab->session, surface, pixels,
        settings->input ? settings->input : settings->content, median_ns, &entrant->result->reason);
    return entrant_is_ok(entrant);
}

void entrant_time_transfers(struct entrant *entrant)
{
    const struct shape *shape = &entrant->fixture->shape;
    struct result *result = entrant->result;
    double median_ns[TRANSFER_COUNT];
    for (size_t i = 0; i < entrant->fixture->workload->source_count; i++) {
        if (!time_surface(entrant, &entrant->sources[i], &shape->sources[i], median_ns))
            return;
        for (size_t way = 0; way < TRANSFER_COUNT; way++) {
            double *total_ns = &result->transfer_ns[way];
            if (i == 0 || isnan(*total_ns))
                *total_ns = median_ns[way];
            else if (!isnan(median_ns[way]))
                *total_ns += median_ns[way];
        }
    }
    if (time_surface(entrant, entrant->output, &shape->output, median_ns))
        result->output_download_ns =
            fmin(median_ns[TRANSFER_DOWNLOAD], median_ns[TRANSFER_MAP_READ]);
}

void entrant_release(struct entrant *entrant)
{
    program_release(&entrant->program);
    for (size_t i = 0; i < MOST_SOURCES; i++)
        surface_release(&entrant->sources[i]);
}
