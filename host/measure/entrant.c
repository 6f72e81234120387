#include "measure/entrant.h"

#include "base/text.h"
#include "measure/timer_check.h"
#include "measure/verify.h"
#include "pictures/picture.h"

#include <stdlib.h>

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
    verify_make_poison(&fixture->scratch, &fixture->expected);
    result->was_checked = output->storage->upload(session, output, &fixture->scratch, reason) &&
                          program_run(&entrant->program, launch, NULL, reason) &&
                          output->storage->download(session, output, &fixture->scratch, reason);
    if (!ok_or(entrant, STATUS_ERROR, result->was_checked))
        return false;

    struct verification found;
    const bool right = verify_output(&fixture->scratch, &fixture->expected, &found, reason);
    result->max_error = found.max_error;
    result->checksum = found.checksum;
    if (!right)
        error_prefix(reason, "with %ux%u work-groups and %ux%u blocks", launch->local_size.width,
                     launch->local_size.height, launch->block.width, launch->block.height);
    return ok_or(entrant, STATUS_MISMATCH, right);
}

/* 64x1, or as near as a small device gets. */
static struct launch as_written_launch(const struct device *device)
{
    struct launch launch = AS_WRITTEN_LAUNCH;
    while (launch.local_size.width > 1 &&
           (launch.local_size.width > device->max_work_group_size ||
            launch.local_size.width > device->max_work_item_sizes[0]))
        launch.local_size.width /= 2;
    return launch;
}

static void list_candidates(const struct entrant *entrant)
{
    const struct settings *settings = entrant->fixture->settings;
    const struct launch *as_written = &entrant->result->as_written.launch;
    struct search_space space = {
        .output_size = entrant->output->request.size,
        .pixel_B = entrant->output->layout.element_B,
        .can_stream = settings->tune && codegen_can_stream(entrant->output),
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

static bool compile(struct entrant *entrant)
{
    struct result *result = entrant->result;
    result->as_written.launch = as_written_launch(entrant->lab->session.device);
    list_candidates(entrant);
    struct launch launches[MOST_CANDIDATES + 1] = {result->as_written.launch};
    for (size_t i = 0; i < result->search.count; i++)
        launches[i + 1] = result->search.candidates[i].launch;

    const struct kernel_spec spec = {
        .workload = entrant->fixture->workload,
        .source = &entrant->source,
        .output = entrant->output,
        .seed = (uint32_t)entrant->fixture->settings->seed,
    };
    return ok_or(entrant, STATUS_ERROR,
                 program_build(&entrant->program, &entrant->lab->session, &spec, launches,
                               result->search.count + 1, &result->reason)) &&
           ok_or(entrant, STATUS_UNSUPPORTED,
                 program_accepts(&entrant->program, &launches[0], &result->reason) &&
                     keep_accepted_candidates(entrant));
}

static bool upload(struct entrant *entrant)
{
    const struct session *session = &entrant->lab->session;
    struct surface *source = &entrant->source;
    struct error *reason = &entrant->result->reason;
    return ok_or(entrant, STATUS_ERROR,
                 source->storage->create(session, source, reason) &&
                     source->storage->upload(session, source, &entrant->fixture->source, reason));
}

/* Saves the last output that was checked: the tuned launch's, or the wrong one. */
static void dump(const struct entrant *entrant)
{
    const struct settings *settings = entrant->fixture->settings;
    const struct tileref_image *output = &entrant->fixture->scratch;
    struct result *result = entrant->result;
    char *storage = text_slug(result->storage);
    char *stem = text_format("%s/%s-%s-%s-%ux%u", entrant->lab->dump_folder, settings->workload,
                             storage, output->format->name, output->width_px, output->height_px);
    struct error error;
    result->output_file = picture_save(stem, output, &error);
    if (!result->output_file && entrant_is_ok(entrant)) {
        result->reason = error;
        result->status = STATUS_ERROR;
    }
    free(stem);
    free(storage);
}

void entrant_prepare(struct entrant *entrant)
{
    struct result *result = entrant->result;
    if (upload(entrant) && compile(entrant) && verify_launch(entrant, &result->as_written.launch) &&
        search_run(&result->search, time_candidate, entrant, &result->tuned.launch) &&
        !launch_equal(&result->tuned.launch, &result->as_written.launch))
        verify_launch(entrant, &result->tuned.launch);
    if (entrant->lab->dump_folder && result->was_checked)
        dump(entrant);
}

void entrant_release(struct entrant *entrant)
{
    program_release(&entrant->program);
    surface_release(&entrant->source);
}
