#ifndef TILELAB_HEADER_H
#define TILELAB_HEADER_H

#include "workload/workload.h"

/* Fills a workload from the "// @word ..." lines of its text. An error starts with "PATH:LINE". */
bool header_read(struct workload *workload, struct error *error);

#endif
