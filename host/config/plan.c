#include "config/plan.h"

#include "base/memory.h"
#include "config/config.h"
#include "config/fields.h"
#include "config/values.h"
#include "image.h"
#include "pictures/picture.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CASES = 100000
};

static const struct workload *load_kernel(struct plan *plan, const char *path, struct error *error)
{
    for (size_t i = 0; i < plan->kernel_count; i++) {
        if (strcmp(plan->kernels[i]->path, path) == 0)
            return plan->kernels[i];
    }
    struct workload *kernel = workload_load(path, error);
    if (kernel) {
        plan->kernels =
            or_exit(reallocarray(plan->kernels, plan->kernel_count + 1, sizeof(struct workload *)));
        plan->kernels[plan->kernel_count++] = kernel;
    }
    return kernel;
}

/* A workload's own defaults lie between the general ones and the config. */
static bool apply_workload_defaults(const struct plan *plan, const cJSON *config,
                                    const struct sweep *sweep, struct error *error)
{
    for (const cJSON *given = sweep->workload->defaults->child; given; given = given->next) {
        cJSON *value = value_from_flag(option_named(given->string), given->valuestring, error);
        if (!value)
            return FAIL_IN(error, "%s: @default %s", sweep->workload->path, given->string);
        json_set(sweep->options, given->string, value);
        /* Written into the resolved config, the general default would win next time. */
        if (!json_get(config, given->string))
            cJSON_DeleteItemFromObjectCaseSensitive(plan->resolved, given->string);
    }
    return true;
}

/* One sweep for each workload of an experiment. */
static bool add_sweeps(struct plan *plan, const cJSON *config, const cJSON *experiment,
                       struct error *error)
{
    cJSON *merged = config_defaults();
    config_overlay(merged, config);
    config_overlay(merged, experiment);
    const bool has_kernels = json_get(merged, "kernel");
    const char *key = has_kernels ? "kernel" : "workload";
    const cJSON *names = json_get(merged, key);
    plan->sweeps = or_exit(
        reallocarray(plan->sweeps, plan->sweep_count + value_count(names), sizeof *plan->sweeps));
    bool ok = true;
    for (size_t i = 0; ok && i < value_count(names); i++) {
        const char *name = value_at(names, i)->valuestring;
        struct sweep *sweep = &plan->sweeps[plan->sweep_count++];
        *sweep = (struct sweep){has_kernels ? load_kernel(plan, name, error) : workload_named(name),
                                config_defaults()};
        ok = sweep->workload && apply_workload_defaults(plan, config, sweep, error);
        config_overlay(sweep->options, config);
        config_overlay(sweep->options, experiment);
        json_set(sweep->options, key, cJSON_CreateString(name));
        ok = ok && sweep_check(sweep, error);
        if (ok && (double)plan->count + sweep_case_count(sweep) > MOST_CASES)
            ok = FAIL(error, "the lists multiply to more than the limit of %d cases", MOST_CASES);
        plan->count += ok ? (size_t)sweep_case_count(sweep) : 0;
    }
    cJSON_Delete(merged);
    return ok;
}

static cJSON *declared_parameters;

static const char *declared_parameter_at(size_t index)
{
    const cJSON *member = cJSON_GetArrayItem(declared_parameters, (int)index);
    return member ? member->string : NULL;
}

static bool any_sweep_has(const struct plan *plan, const char *key)
{
    size_t i = 0;
    while (i < plan->sweep_count && !json_get(plan->sweeps[i].options, key))
        i++;
    return i < plan->sweep_count;
}

/* A name that no workload has is a typing mistake, and would silently sweep nothing. */
static bool check_parameter_names(const struct plan *plan, struct error *error)
{
    declared_parameters = cJSON_CreateObject();
    for (const struct sweep *sweep = plan->sweeps; sweep < plan->sweeps + plan->sweep_count;
         sweep++) {
        for (size_t i = 0; i < sweep->workload->parameter_count; i++) {
            if (!sweep->workload->parameters[i].formula)
                json_set(declared_parameters, sweep->workload->parameters[i].name,
                         cJSON_CreateNull());
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < plan->sweep_count; i++) {
        const cJSON *given = json_get(plan->sweeps[i].options, PARAMETERS_KEY);
        for (given = given ? given->child : NULL; ok && given; given = given->next) {
            ok = json_get(declared_parameters, given->string);
            if (!ok && declared_parameters->child)
                error_set(error, "unknown parameter \"%.80s\"; did you mean \"%s\"?", given->string,
                          names_nearest(declared_parameter_at, given->string));
            else if (!ok)
                error_set(error, "unknown parameter \"%.80s\"; no workload has a @param line",
                          given->string);
        }
    }
    for (size_t i = 0; ok && option_at(i); i++) {
        const char *key = option_at(i)->key;
        if (option_for_parameter(key) && !json_get(declared_parameters, key) &&
            any_sweep_has(plan, key))
            fprintf(stderr,
                    "tilelab: warning: \"%s\" has no effect: no workload here has that parameter\n",
                    key);
    }
    cJSON_Delete(declared_parameters);
    return ok || FAIL_IN(error, "key \"" PARAMETERS_KEY "\"");
}

static bool take_size_from_input(cJSON *known_sizes, struct settings *settings, struct error *error)
{
    const cJSON *known = json_get(known_sizes, settings->input);
    if (known) {
        settings->size = value_extent(known);
        return true;
    }
    if (!picture_size(settings->input, &settings->size, error))
        return FAIL_IN(error, "key \"input\"");
    json_set(known_sizes, settings->input, value_of_extent(settings->size));
    return true;
}

static bool check_pitch(const struct settings *settings, struct error *error)
{
    const uint32_t pixel_B = tileref_pixel_B(tileref_format_named(settings->format));
    const uint64_t row_B = (uint64_t)settings->size.width * pixel_B;
    return settings->pitch_B == 0 ||
           (settings->pitch_B >= row_B && settings->pitch_B % pixel_B == 0) ||
           FAIL(error,
                "key \"pitch\": %" PRIu64 " must be at least a row, which is %" PRIu64
                " bytes for %u pixels of %s, and a multiple of %u",
                settings->pitch_B, row_B, settings->size.width, settings->format, pixel_B);
}

static bool list_cases(struct plan *plan, struct error *error)
{
    cJSON *known_sizes = cJSON_CreateObject();
    plan->cases = allocate(plan->count, sizeof *plan->cases);
    struct settings *settings = plan->cases;
    bool ok = true;
    for (size_t i = 0; ok && i < plan->sweep_count; i++) {
        const size_t count = (size_t)sweep_case_count(&plan->sweeps[i]);
        for (size_t index = 0; ok && index < count; index++, settings++) {
            *settings = sweep_case_at(&plan->sweeps[i], index);
            settings->case_number = (size_t)(settings - plan->cases);
            ok = (!settings->input || take_size_from_input(known_sizes, settings, error)) &&
                 check_pitch(settings, error);
        }
    }
    cJSON_Delete(known_sizes);
    return ok;
}

bool plan_make(struct plan *plan, const cJSON *config, struct error *error)
{
    *plan = (struct plan){.resolved = config_defaults()};
    config_overlay(plan->resolved, config);
    const cJSON *listed = json_get(config, EXPERIMENTS_KEY);
    if (listed)
        json_set(plan->resolved, EXPERIMENTS_KEY, cJSON_Duplicate(listed, true));

    const cJSON only_the_top_level = {.type = cJSON_Object};
    size_t index = 0;
    for (const cJSON *experiment = listed ? listed->child : &only_the_top_level; experiment;
         experiment = experiment->next, index++) {
        if (!add_sweeps(plan, config, experiment, error))
            return listed && FAIL_IN(error, EXPERIMENTS_KEY "[%zu]", index);
    }
    return check_parameter_names(plan, error) && list_cases(plan, error);
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->sweep_count; i++)
        cJSON_Delete(plan->sweeps[i].options);
    for (size_t i = 0; i < plan->kernel_count; i++)
        workload_free(plan->kernels[i]);
    free(plan->sweeps);
    free(plan->kernels);
    free(plan->cases);
    cJSON_Delete(plan->resolved);
}

cJSON *plan_axis_names(const struct plan *plan)
{
    cJSON *seen = cJSON_CreateObject();
    cJSON *names = cJSON_CreateArray();
    for (size_t i = 0; i < plan->count; i++) {
        if (i > 0 && plan->cases[i].workload == plan->cases[i - 1].workload)
            continue;
        cJSON *axes = settings_axes(&plan->cases[i]);
        for (const cJSON *axis = axes->child; axis; axis = axis->next) {
            if (!json_get(seen, axis->string))
                cJSON_AddItemToArray(names, cJSON_CreateString(axis->string));
            json_set(seen, axis->string, cJSON_CreateNull());
        }
        cJSON_Delete(axes);
    }
    cJSON_Delete(seen);
    return names;
}
