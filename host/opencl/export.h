#ifndef TILELAB_EXPORT_H
#define TILELAB_EXPORT_H

#include "opencl/codegen.h"

/* One launch as a program that stands alone, under a comment that says how to call it. The caller
 * frees it. */
char *export_program(const struct kernel_spec *spec, const struct launch *launch);

#endif
