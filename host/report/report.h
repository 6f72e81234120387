/* A report is one JSON value, described in docs/reports.md. Every other output is made from it. */
#ifndef TILELAB_REPORT_H
#define TILELAB_REPORT_H

#include "base/json.h"
#include "measure/result.h"

#define REPORT_FILE "report.json"

/* Takes `device` and `axis_names`. */
cJSON *report_create(cJSON *device, const cJSON *config, cJSON *axis_names);

void report_add_case(cJSON *report, size_t case_index, const cJSON *axes,
                     const struct case_outcome *outcome);
void report_mark_complete(cJSON *report);

/* Whether any result is wrong, untimeable or failed. */
bool report_has_failure(const cJSON *report);

/* Writes report.json, results.csv and comparisons.csv. */
bool report_save(const cJSON *report, const char *folder, struct error *error);

/* The first of the files that report_save() writes which the folder already has, or NULL. */
const char *report_file_in(const char *folder);

#endif
