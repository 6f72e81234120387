#include "config/schema.h"

#include "base/text.h"
#include "config/config.h"
#include "config/values.h"
#include "opencl/storage_names.h"

#include <stdlib.h>

#define EXTENT_PATTERN "[1-9][0-9]*x[1-9][0-9]*"

static cJSON *typed(const char *type)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static cJSON *list_of(cJSON *item)
{
    cJSON *schema = typed("array");
    json_set(schema, "items", item);
    cJSON_AddNumberToObject(schema, "minItems", 1);
    return schema;
}

static cJSON *either(cJSON *first, cJSON *second)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON *forms = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON_AddItemToArray(forms, first);
    cJSON_AddItemToArray(forms, second);
    return schema;
}

static cJSON *one_or_list(cJSON *item)
{
    cJSON *list = list_of(cJSON_Duplicate(item, true));
    cJSON_AddTrueToObject(list, "uniqueItems");
    return either(item, list);
}

static cJSON *joined_names(name_at_fn name_at)
{
    struct text_builder builder;
    FILE *out = text_begin(&builder);
    for (size_t i = 0; name_at(i); i++)
        fprintf(out, "%s%s", i ? "|" : "", name_at(i));
    char *names = text_end(&builder);
    char *pattern = text_format("^(%s)([" STORAGE_JOINER "](%s))+$", names, names);
    cJSON *schema = typed("string");
    cJSON_AddStringToObject(schema, "pattern", pattern);
    free(pattern);
    free(names);
    return schema;
}

static cJSON *scalar_schema(const struct option_row *option)
{
    if (option->type == OPTION_PARAMETERS) {
        cJSON *schema = typed("object");
        json_set(schema, "additionalProperties", one_or_list(typed("number")));
        return schema;
    }
    if (option->type == OPTION_BOOLEAN)
        return typed("boolean");
    if (option->type == OPTION_INTEGER || option->type == OPTION_NUMBER) {
        cJSON *schema = typed(option->type == OPTION_INTEGER ? "integer" : "number");
        cJSON_AddNumberToObject(schema, "minimum", option->least);
        cJSON_AddNumberToObject(schema, "maximum", option->most);
        return schema;
    }
    cJSON *schema = typed("string");
    if (option->type == OPTION_TEXT) {
        static const char *const types[] = {"string", "integer"};
        json_set(schema, "type", cJSON_CreateStringArray(types, 2));
    } else if (option->type == OPTION_SIZE) {
        cJSON_AddStringToObject(schema, "pattern", "^" EXTENT_PATTERN "$");
    } else if (option->type == OPTION_SHAPE) {
        cJSON_AddStringToObject(schema, "pattern", "^(auto|" EXTENT_PATTERN ")$");
    } else if (option->type == OPTION_CHOICE) {
        cJSON *names = cJSON_AddArrayToObject(schema, "enum");
        for (size_t i = 0; option->choices(i); i++)
            cJSON_AddItemToArray(names, cJSON_CreateString(option->choices(i)));
    }
    return option->scope == SCOPE_COMPARED ? either(schema, joined_names(option->choices)) : schema;
}

static cJSON *option_schema(const struct option_row *option)
{
    cJSON *schema =
        option_takes_list(option) ? one_or_list(scalar_schema(option)) : scalar_schema(option);
    cJSON_AddStringToObject(schema, "description", option->help);
    if (option->fallback)
        json_set(schema, "default", value_default(option));
    return schema;
}

static cJSON *object_schema(bool is_top_level)
{
    cJSON *schema = typed("object");
    cJSON_AddFalseToObject(schema, "additionalProperties");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    for (size_t i = 0; option_at(i); i++) {
        if (is_top_level || option_at(i)->scope != SCOPE_RUN)
            json_set(properties, option_at(i)->key, option_schema(option_at(i)));
    }
    return schema;
}

cJSON *schema_create(void)
{
    cJSON *schema = object_schema(true);
    cJSON_AddStringToObject(schema, SCHEMA_KEY, "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", "tilelab config");
    cJSON *properties = json_get(schema, "properties");
    json_set(properties, SCHEMA_KEY, typed("string"));
    json_set(properties, EXPERIMENTS_KEY, list_of(object_schema(false)));
    return schema;
}
