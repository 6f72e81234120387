#ifndef TILELAB_TERMINAL_H
#define TILELAB_TERMINAL_H

#include "base/json.h"

#include <stdio.h>

/* The device, the table of results, why any has no time, and a sentence for each case. */
void terminal_print(FILE *out, const cJSON *report);

#endif
