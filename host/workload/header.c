#include "workload/header.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"
#include "workload/formula.h"
#include "workload/shape.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Formulas are read here only to check their grammar and names, so any values do. */
static bool skip_formula(const struct workload *workload, const char **text, struct error *error)
{
    struct variable list[MOST_VARIABLES];
    double unused = 0;
    const double zeros[MOST_PARAMETERS] = {0};
    return formula_read(text, shape_variables(workload, (struct extent){1, 1}, zeros, list),
                        &unused, error);
}

static bool read_number(const char **text, double *value, struct error *error)
{
    return formula_read(text, (struct variables){0}, value, error);
}

static bool at_end(const char *text, struct error *error)
{
    return !*text || FAIL(error, "unexpected \"%.40s\"", text);
}

static bool is_taken(const struct workload *workload, const char *name)
{
    static const char *const reserved[] = {"width", "height", "pi", "output"};
    bool taken = false;
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        taken |= strcmp(reserved[i], name) == 0;
    for (size_t i = 0; i < workload->parameter_count; i++)
        taken |= strcmp(workload->parameters[i].name, name) == 0;
    for (size_t i = 1; i < workload->source_count; i++)
        taken |= strcmp(workload->sources[i].name, name) == 0;
    return taken;
}

static bool read_new_name(const struct workload *workload, const char **text, char **name,
                          struct error *error)
{
    *name = text_trimmed(*text, identifier_length(*text));
    if (!**name)
        return FAIL(error, "expected a name at \"%.40s\"", *text);
    skip_word(text, *name);
    return !is_taken(workload, *name) || FAIL(error, "the name \"%s\" is taken", *name);
}

/* "int NAME =" or "float NAME =". */
static struct parameter *read_declaration(struct workload *workload, const char **text,
                                          struct error *error)
{
    if (workload->parameter_count == MOST_PARAMETERS) {
        error_set(error, "past the limit of %d parameters and constants", MOST_PARAMETERS);
        return NULL;
    }
    struct parameter *parameter = &workload->parameters[workload->parameter_count];
    parameter->is_integer = skip_word(text, "int");
    parameter->most = parameter->is_integer ? (double)INT32_MAX : (double)FLT_MAX;
    parameter->least = -parameter->most;
    const bool has_type = parameter->is_integer || skip_word(text, "float");
    if (has_type && !read_new_name(workload, text, &parameter->name, error))
        return NULL;
    if (has_type && skip_word(text, "="))
        return parameter;
    error_set(error, "expected \"int NAME = VALUE\" or \"float NAME = VALUE\"");
    return NULL;
}

static bool read_param(struct workload *workload, const char *text, struct error *error)
{
    struct parameter *parameter = read_declaration(workload, &text, error);
    if (!parameter || !read_number(&text, &parameter->fallback, error))
        return false;
    if (skip_word(&text, "from") &&
        !(read_number(&text, &parameter->least, error) &&
          (skip_word(&text, "to") || FAIL(error, "expected \"from LEAST to MOST\"")) &&
          read_number(&text, &parameter->most, error)))
        return false;
    workload->parameter_count++;
    return at_end(text, error) && parameter_accepts(parameter, parameter->fallback, error);
}

static bool read_const(struct workload *workload, const char *text, struct error *error)
{
    struct parameter *parameter = read_declaration(workload, &text, error);
    if (!parameter)
        return false;
    parameter->formula = text_copy(text);
    const bool ok = skip_formula(workload, &text, error) && at_end(text, error);
    workload->parameter_count++;
    return ok;
}

static const char *rule_format_at(size_t index)
{
    static const char *const relative[] = {WIDE_FORMAT, CHROMA_FORMAT};
    if (index < COUNT_OF(relative))
        return relative[index];
    const struct tileref_format *format = tileref_format_at(index - COUNT_OF(relative));
    return format ? format->name : NULL;
}

/* "WIDTH, HEIGHT" and perhaps ", FORMAT". */
static bool read_rule(const struct workload *workload, const char *text, struct surface_rule *rule,
                      struct error *error)
{
    const char *start = text;
    if (!skip_formula(workload, &text, error) ||
        !(skip_word(&text, ",") ||
          FAIL(error, "expected \"WIDTH, HEIGHT\" or \"WIDTH, HEIGHT, FORMAT\"")) ||
        !skip_formula(workload, &text, error))
        return false;
    rule->size = text_trimmed(start, (size_t)(text - start));
    if (!skip_word(&text, ","))
        return at_end(text, error);
    const char *format = names_match(rule_format_at, "format", text, error);
    if (!format)
        return false;
    rule->format = text_copy(format);
    return !tileref_format_named(format) || !tileref_format_named(format)->chroma ||
           FAIL(error, "%s has two planes, so it cannot be one surface's format", format);
}

static bool read_output(struct workload *workload, const char *text, struct error *error)
{
    return (!workload->output.size || FAIL(error, "given twice")) &&
           read_rule(workload, text, &workload->output, error);
}

static bool read_source(struct workload *workload, const char *text, struct error *error)
{
    if (workload->source_count == MOST_SOURCES)
        return FAIL(error, "past the limit of %d sources", MOST_SOURCES);
    struct surface_rule *rule = &workload->sources[workload->source_count];
    if (!read_new_name(workload, &text, &rule->name, error))
        return false;
    workload->source_count++;
    return skip_word(&text, ":") ? read_rule(workload, text, rule, error) : at_end(text, error);
}

static const char *default_key_at(size_t index)
{
    static const char *const keys[] = {"format", "size", "content"};
    return index < COUNT_OF(keys) ? keys[index] : NULL;
}

static bool read_default(struct workload *workload, const char *text, struct error *error)
{
    char *word = text_trimmed(text, identifier_length(text));
    skip_word(&text, word);
    const char *key = names_match(default_key_at, "key", word, error);
    free(word);
    if (!key)
        return false;
    if (json_get(workload->defaults, key))
        return FAIL(error, "%s is given twice", key);
    json_set(workload->defaults, key, cJSON_CreateString(text));
    return true;
}

static bool read_summary(struct workload *workload, const char *text, struct error *error)
{
    if (workload->summary)
        return FAIL(error, "given twice");
    workload->summary = text_copy(text);
    return true;
}

static bool read_tolerance(struct workload *workload, const char *text, struct error *error)
{
    return read_number(&text, &workload->tolerance, error) && at_end(text, error) &&
           ((workload->tolerance >= 0 && workload->tolerance <= LOOSEST_TOLERANCE) ||
            FAIL(error, "must be from 0 to %g; a looser check could not fail", LOOSEST_TOLERANCE));
}

static const struct directive {
    const char *word;
    bool (*read)(struct workload *workload, const char *text, struct error *error);
    size_t flag_offset; /* without `read`: the bool that the word sets */
} directives[] = {
    {"@summary", read_summary, 0},
    {"@param", read_param, 0},
    {"@const", read_const, 0},
    {"@source", read_source, 0},
    {"@output", read_output, 0},
    {"@default", read_default, 0},
    {"@tolerance", read_tolerance, 0},
    {"@reads_inside", NULL, offsetof(struct workload, reads_inside)},
    {"@only_moves", NULL, offsetof(struct workload, only_moves)},
    {"@float_only", NULL, offsetof(struct workload, float_only)},
};

static const char *directive_at(size_t index)
{
    return index < COUNT_OF(directives) ? directives[index].word : NULL;
}

static bool read_line(struct workload *workload, const char *line, struct error *error)
{
    if (!skip_word(&line, "//") || *line != '@')
        return true;
    char *typed = text_trimmed(line, 1 + identifier_length(line + 1));
    skip_word(&line, typed);
    const char *word = names_match(directive_at, "header line", typed, error);
    free(typed);
    for (const struct directive *row = directives; row < directives + COUNT_OF(directives); row++) {
        if (row->word != word)
            continue;
        if (!row->read)
            *(bool *)((char *)workload + row->flag_offset) = true;
        return (row->read ? row->read(workload, line, error) : at_end(line, error)) ||
               FAIL_IN(error, "%s", word);
    }
    return false;
}

/* Whether the code, outside comments, has `name` before a parenthesis. */
static bool mentions_function(const char *text, const char *name)
{
    while (text && *text) {
        const char *after = text;
        if (text_starts_with(text, "//"))
            text = strchr(text, '\n');
        else if (text_starts_with(text, "/*"))
            text = strstr(text + 2, "*/");
        else if (!identifier_length(text))
            text++;
        else if (skip_word(&after, name) && after[strspn(after, " \t\r\n")] == '(')
            return true;
        else
            text += identifier_length(text);
    }
    return false;
}

bool header_read(struct workload *workload, struct error *error)
{
    size_t line_number = 1;
    for (const char *at = workload->text; *at; line_number++) {
        const size_t length = strcspn(at, "\r\n");
        char *line = text_trimmed(at, length);
        const bool ok = read_line(workload, line, error);
        free(line);
        if (!ok)
            return FAIL_IN(error, "%s:%zu", workload->path, line_number);
        at += length;
        at += text_starts_with(at, "\r\n") ? 2 : *at != '\0';
    }
    for (size_t i = 0; i < workload->source_count; i++) {
        char *name = i ? text_format("sample_%s", workload->sources[i].name) : text_copy("sample");
        workload->samples[i] = mentions_function(workload->text, name);
        free(name);
    }
    return mentions_function(workload->text, "workload") ||
           FAIL(error, "%s: there is no function \"pixel workload(source src, int2 p)\"",
                workload->path);
}
