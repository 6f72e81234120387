#include "config/sweep.h"

#include "base/memory.h"
#include "config/fields.h"
#include "opencl/storage_names.h"
#include "workload/shape.h"

size_t value_count(const cJSON *value)
{
    return cJSON_IsArray(value) ? (size_t)cJSON_GetArraySize(value) : 1;
}

const cJSON *value_at(const cJSON *value, size_t index)
{
    return cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)index) : value;
}

/* NULL if the config gives none. */
static const cJSON *parameter_values(const struct sweep *sweep, const struct parameter *parameter)
{
    if (parameter->formula)
        return NULL;
    const cJSON *values = json_get(json_get(sweep->options, PARAMETERS_KEY), parameter->name);
    return values || !option_for_parameter(parameter->name)
               ? values
               : json_get(sweep->options, parameter->name);
}

static bool check_keys(const struct sweep *sweep, struct error *error)
{
    for (const cJSON *member = sweep->options->child; member; member = member->next) {
        const struct option_row *option = option_named(member->string);
        for (size_t i = 0; i < COUNT_OF(option->replaces) && option->replaces[i]; i++) {
            if (json_get(sweep->options, option->replaces[i]))
                return FAIL(error, "\"%s\" takes the place of \"%s\", so they cannot both be given",
                            option->key, option->replaces[i]);
        }
        if (option_for_parameter(option->key) &&
            json_get(json_get(sweep->options, PARAMETERS_KEY), option->key))
            return FAIL(error, "\"%s\" is given both as a key and in \"" PARAMETERS_KEY "\"",
                        option->key);
    }
    return true;
}

static bool check_storages(const struct sweep *sweep, struct error *error)
{
    const cJSON *storages = json_get(sweep->options, "storage");
    if (value_count(storages) > MOST_STORAGES)
        return FAIL(error, "key \"storage\": at most %d can be compared", MOST_STORAGES);
    bool takes_pitch = false;
    for (size_t i = 0; i < value_count(storages); i++) {
        const char *storage = value_at(storages, i)->valuestring;
        takes_pitch |= storage_takes_pitch(storage_part(storage, 0));
        const size_t parts = storage_part_count(storage);
        if (parts > 1 && parts != sweep->workload->source_count)
            return FAIL(error, "key \"storage\": \"%.200s\" is for %zu sources, and %s has %zu",
                        storage, parts, sweep->workload->name, sweep->workload->source_count);
    }
    /* Noise between the cases would read as the effect of the pitch. */
    return takes_pitch || value_count(json_get(sweep->options, "pitch")) == 1 ||
           FAIL(error, "key \"pitch\": none of the storages is linear memory, so there is nothing "
                       "to sweep");
}

bool sweep_check(const struct sweep *sweep, struct error *error)
{
    for (size_t i = 0; i < sweep->workload->parameter_count; i++) {
        const struct parameter *parameter = &sweep->workload->parameters[i];
        const cJSON *values = parameter_values(sweep, parameter);
        for (size_t item = 0; values && item < value_count(values); item++) {
            if (!parameter_accepts(parameter, value_at(values, item)->valuedouble, error))
                return FAIL_IN(error, "%s", sweep->workload->name);
        }
    }
    return check_keys(sweep, error) && check_storages(sweep, error);
}

double sweep_case_count(const struct sweep *sweep)
{
    double count = 1;
    for (const cJSON *member = sweep->options->child; member; member = member->next) {
        if (option_named(member->string)->scope == SCOPE_AXIS)
            count *= (double)value_count(member);
    }
    for (size_t i = 0; i < sweep->workload->parameter_count; i++)
        count *= (double)value_count(parameter_values(sweep, &sweep->workload->parameters[i]));
    return count;
}

/* A case's index is a number whose digits are its positions in the lists. */
struct digits {
    size_t index;
    size_t range;
};

static const cJSON *take_digit(struct digits *digits, const cJSON *values)
{
    digits->range /= value_count(values);
    const cJSON *value = value_at(values, digits->index / digits->range);
    digits->index %= digits->range;
    return value;
}

struct settings sweep_case_at(const struct sweep *sweep, size_t index)
{
    struct digits digits = {index, (size_t)sweep_case_count(sweep)};
    struct settings settings = {.workload = sweep->workload,
                                .workload_name = sweep->workload->name};
    for (size_t i = 0; option_at(i); i++) {
        const struct option_row *option = option_at(i);
        const cJSON *value = json_get(sweep->options, option->key);
        if (!value || option->scope == SCOPE_PARAMETER)
            continue;
        if (option->scope == SCOPE_AXIS)
            value = take_digit(&digits, value);
        for (size_t item = 0; item < value_count(value); item++)
            settings_store(&settings, option, value_at(value, item));
    }
    for (size_t i = 0; i < sweep->workload->parameter_count; i++) {
        const struct parameter *parameter = &sweep->workload->parameters[i];
        const cJSON *values = parameter_values(sweep, parameter);
        settings.parameters[i] =
            values ? take_digit(&digits, values)->valuedouble : parameter->fallback;
    }
    return settings;
}
