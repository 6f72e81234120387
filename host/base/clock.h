#ifndef TILELAB_CLOCK_H
#define TILELAB_CLOCK_H

#include <time.h>

/* Wall time from some fixed point, which never steps back. */
static inline double clock_now_s(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
