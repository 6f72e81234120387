#ifndef TILELAB_CSV_H
#define TILELAB_CSV_H

#include "report/columns.h"

/* The rows' axes, case number and scalar columns, as RFC 4180 text for the caller to free. */
char *csv_print(const cJSON *axis_names, const struct column *columns, const cJSON *rows);

#endif
