/* A function that can fail returns false and leaves the cause in a `struct error`. */
#ifndef TILELAB_ERROR_H
#define TILELAB_ERROR_H

#include <stdbool.h>

struct error {
    char text[4096];
};

void error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts "CONTEXT: " before the cause. */
void error_prefix(struct error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* For `return FAIL(...)`. Macros, so that static analysis sees the false. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_IN(...) (error_prefix(__VA_ARGS__), false)

#endif
