#include "workload/formula.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_NESTING = 32
};

static const struct function {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} functions[] = {
    {"ceil", ceil, NULL}, {"floor", floor, NULL}, {"round", round, NULL}, {"sqrt", sqrt, NULL},
    {"exp", exp, NULL},   {"log2", log2, NULL},   {"sin", sin, NULL},     {"cos", cos, NULL},
    {"min", NULL, fmin},  {"max", NULL, fmax},    {"pow", NULL, pow},
};

struct reader {
    const char *at;
    struct variables variables;
    int depth;
    struct error *error;
};

size_t identifier_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '_' || isalpha((unsigned char)text[length]) ||
           (length > 0 && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

bool skip_word(const char **text, const char *word)
{
    const char *at = *text + strspn(*text, " \t");
    if (!text_starts_with(at, word) ||
        (identifier_length(word) && identifier_length(at) != strlen(word)))
        return false;
    at += strlen(word);
    *text = at + strspn(at, " \t");
    return true;
}

static bool expect(struct reader *reader, const char *word)
{
    return skip_word(&reader->at, word) ||
           FAIL(reader->error, "expected \"%s\" at \"%.40s\"", word, reader->at);
}

/* NOLINTBEGIN(misc-no-recursion): formulas nest, to DEEPEST_NESTING. */
static bool read_sum(struct reader *reader, double *value);

static bool read_call(struct reader *reader, const struct function *function, double *value)
{
    double second = 0;
    if (!expect(reader, "(") || !read_sum(reader, value) ||
        (function->of_two && !(expect(reader, ",") && read_sum(reader, &second))))
        return false;
    *value = function->of_two ? function->of_two(*value, second) : function->of_one(*value);
    return expect(reader, ")");
}

static bool read_name(struct reader *reader, double *value)
{
    for (size_t i = 0; i < reader->variables.count; i++) {
        *value = reader->variables.list[i].value;
        if (skip_word(&reader->at, reader->variables.list[i].name))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (skip_word(&reader->at, functions[i].name))
            return read_call(reader, &functions[i], value);
    }
    *value = M_PI;
    return skip_word(&reader->at, "pi") || FAIL(reader->error, "unknown name \"%.*s\"",
                                                (int)identifier_length(reader->at), reader->at);
}

static bool read_factor(struct reader *reader, double *value)
{
    const double sign = skip_word(&reader->at, "-") ? -1 : 1;
    skip_word(&reader->at, "");
    bool ok = true;
    if (skip_word(&reader->at, "(")) {
        ok = read_sum(reader, value) && expect(reader, ")");
    } else if (identifier_length(reader->at)) {
        ok = read_name(reader, value);
    } else {
        char *end = NULL;
        *value = strtod(reader->at, &end);
        if (end == reader->at)
            return FAIL(reader->error, "expected a number or a name at \"%.40s\"", reader->at);
        reader->at = end + (*end == 'f');
    }
    *value *= sign;
    return ok;
}

static bool read_product(struct reader *reader, double *value)
{
    bool ok = read_factor(reader, value);
    while (ok) {
        const bool divides = skip_word(&reader->at, "/");
        if (!divides && !skip_word(&reader->at, "*"))
            break;
        double factor = 1;
        ok = read_factor(reader, &factor);
        *value = divides ? *value / factor : *value * factor;
    }
    return ok;
}

static bool read_sum(struct reader *reader, double *value)
{
    if (++reader->depth > DEEPEST_NESTING)
        return FAIL(reader->error, "nested more than %d deep", DEEPEST_NESTING);
    bool ok = read_product(reader, value);
    while (ok) {
        const bool subtracts = skip_word(&reader->at, "-");
        if (!subtracts && !skip_word(&reader->at, "+"))
            break;
        double term = 0;
        ok = read_product(reader, &term);
        *value += subtracts ? -term : term;
    }
    reader->depth--;
    return ok;
}
/* NOLINTEND(misc-no-recursion) */

bool formula_read(const char **text, struct variables variables, double *value, struct error *error)
{
    struct reader reader = {*text, variables, 0, error};
    *value = 0;
    const bool ok = read_sum(&reader, value);
    skip_word(&reader.at, "");
    *text = reader.at;
    return ok;
}
