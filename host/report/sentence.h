/* A case's verdicts in plain words. */
#ifndef TILELAB_SENTENCE_H
#define TILELAB_SENTENCE_H

#include "base/json.h"

#include <stdio.h>

/* Where a case's rows start in the report's two lists. Either may be NULL. */
struct case_cursor {
    const cJSON *result;
    const cJSON *comparison;
};

/* Writes the sentence, without label or newline, and moves the cursor to the next case. */
void sentence_write(FILE *out, struct case_cursor *cursor);

#endif
