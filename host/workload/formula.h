/* Arithmetic in a workload's header: + - * /, parentheses, names and a few functions. */
#ifndef TILELAB_FORMULA_H
#define TILELAB_FORMULA_H

#include "base/error.h"

#include <stddef.h>

struct variable {
    const char *name;
    double value;
};

struct variables {
    const struct variable *list;
    size_t count;
};

/* Evaluates the formula at *text, and moves *text past it and any spaces. */
bool formula_read(const char **text, struct variables variables, double *value,
                  struct error *error);

/* The length of the C identifier at `text`; 0 if there is none. */
size_t identifier_length(const char *text);

/* If `word` comes next, moves *text past it and the spaces around it. */
bool skip_word(const char **text, const char *word);

#endif
