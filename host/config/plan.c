#include "config/plan.h"

#include "base/memory.h"
#include "config/config.h"
#include "config/fields.h"
#include "config/values.h"
#include "pictures/picture.h"

#include <stdlib.h>

enum {
    MOST_CASES = 100000
};

static size_t value_count(const cJSON *value)
{
    return cJSON_IsArray(value) ? (size_t)cJSON_GetArraySize(value) : 1;
}

static const cJSON *value_at(const cJSON *value, size_t index)
{
    return cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)index) : value;
}

/* A double, because the product of a few lists can pass any integer. */
static double case_count(const cJSON *experiment)
{
    double count = 1;
    for (const cJSON *member = experiment->child; member; member = member->next) {
        if (option_named(member->string)->scope == SCOPE_AXIS)
            count *= (double)value_count(member);
    }
    return count;
}

static bool check_experiment(const cJSON *experiment, struct error *error)
{
    for (const cJSON *member = experiment->child; member; member = member->next) {
        const struct option_row *option = option_named(member->string);
        if (option->scope == SCOPE_COMPARED && value_count(member) > MOST_STORAGES)
            return FAIL(error, "key \"%s\": at most %d can be compared", option->key,
                        MOST_STORAGES);
        for (size_t i = 0; i < COUNT_OF(option->replaces) && option->replaces[i]; i++) {
            if (json_get(experiment, option->replaces[i]))
                return FAIL(error, "\"%s\" sets the %s, so \"%s\" cannot be given with it",
                            option->key, option->replaces[i], option->replaces[i]);
        }
    }
    return true;
}

/* `index` is a number whose digits are the positions in the axes' lists. */
static struct settings case_at(const cJSON *experiment, size_t index, size_t count)
{
    struct settings settings = {0};
    for (size_t i = 0; option_at(i); i++) {
        const struct option_row *option = option_at(i);
        const cJSON *value = json_get(experiment, option->key);
        if (value && option->scope == SCOPE_AXIS) {
            count /= value_count(value);
            settings_store(&settings, option, value_at(value, index / count));
            index %= count;
        } else if (value) {
            for (size_t item = 0; item < value_count(value); item++)
                settings_store(&settings, option, value_at(value, item));
        }
    }
    return settings;
}

static bool take_size_from_input(const struct plan *plan, struct settings *settings,
                                 struct error *error)
{
    const cJSON *known = json_get(plan->input_sizes, settings->input);
    if (known) {
        settings->size = value_extent(known);
        return true;
    }
    if (!picture_size(settings->input, &settings->size, error))
        return FAIL_IN(error, "key \"input\"");
    json_set(plan->input_sizes, settings->input, value_of_extent(settings->size));
    return true;
}

static void add_experiment(const struct plan *plan, const cJSON *config, const cJSON *own)
{
    cJSON *experiment = cJSON_CreateObject();
    config_overlay(experiment, config);
    if (own)
        config_overlay(experiment, own);
    cJSON_AddItemToArray(plan->experiments, experiment);
}

bool plan_make(struct plan *plan, const cJSON *config, struct error *error)
{
    *plan = (struct plan){.experiments = cJSON_CreateArray(), .input_sizes = cJSON_CreateObject()};
    const cJSON *listed = json_get(config, EXPERIMENTS_KEY);
    const cJSON *own = listed ? listed->child : NULL;
    double total = 0;
    do {
        add_experiment(plan, config, own);
        const cJSON *experiment = plan->experiments->child->prev;
        if (!check_experiment(experiment, error))
            return false;
        total += case_count(experiment);
        if (total > MOST_CASES)
            return FAIL(error, "the lists multiply to more than the limit of %d cases", MOST_CASES);
        own = own ? own->next : NULL;
    } while (own);

    plan->cases = allocate((size_t)total, sizeof *plan->cases);
    for (const cJSON *experiment = plan->experiments->child; experiment;
         experiment = experiment->next) {
        const size_t count = (size_t)case_count(experiment);
        for (size_t i = 0; i < count; i++) {
            struct settings *settings = &plan->cases[plan->count++];
            *settings = case_at(experiment, i, count);
            if (settings->input && !take_size_from_input(plan, settings, error))
                return false;
        }
    }
    return true;
}

void plan_free(struct plan *plan)
{
    free(plan->cases);
    cJSON_Delete(plan->experiments);
    cJSON_Delete(plan->input_sizes);
}
