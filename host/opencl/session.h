/* An open device: its context and its profiling queue. */
#ifndef TILELAB_SESSION_H
#define TILELAB_SESSION_H

#include "opencl/device.h"

struct format_list {
    cl_image_format *formats;
    cl_uint count;
};

struct session {
    const struct device *device;
    cl_context context;
    cl_command_queue queue;
    struct format_list image_formats[2][2]; /* [1D buffer, 2D][read, write] */
};

/* Close the session whether or not this succeeds. */
bool session_open(struct session *session, const struct device *device, struct error *error);
void session_close(struct session *session);

/* NULL on failure, with the compiler's log as the cause. */
cl_program session_build(const struct session *session, const char *text, struct error *error);

/* One command, by the device's clock and by the host's. */
struct timestamps {
    uint64_t start_ns;
    uint64_t end_ns;
    uint64_t wall_ns;
};

/* Runs a kernel over two dimensions and waits for it. `local` and `times` may be NULL. */
bool session_run(const struct session *session, cl_kernel kernel, const size_t global[2],
                 const size_t *local, struct timestamps *times, struct error *error);

#endif
