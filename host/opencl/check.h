#ifndef TILELAB_CHECK_H
#define TILELAB_CHECK_H

#include "base/error.h"

#include <CL/cl.h>

void describe_cl_failure(cl_int status, const char *call, struct error *error);

/* True on CL_SUCCESS; else the error names the call and the status. */
static inline bool cl_ok(cl_int status, const char *call, struct error *error)
{
    if (status != CL_SUCCESS)
        describe_cl_failure(status, call, error);
    return status == CL_SUCCESS;
}

#define CL_CALL(error, function, ...) cl_ok(function(__VA_ARGS__), #function, error)

/* A failed release changes no result, so it is only a warning. */
void warn_if_cl_failed(cl_int status, const char *call);

#define CL_RELEASE(function, object)                                                               \
    warn_if_cl_failed((object) ? function(object) : CL_SUCCESS, #function)

#endif
