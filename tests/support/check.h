/* cmocka, with the headers it expects before it, and a few assertions of our own. */
#ifndef TILELAB_TESTS_CHECK_H
#define TILELAB_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>

static inline void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%s", part, text);
}

static inline void assert_between(double value, double least, double most)
{
    if (!(value >= least && value <= most))
        fail_msg("%.10g is not from %.10g to %.10g", value, least, most);
}

static inline void assert_near(double value, double wanted, double margin)
{
    assert_between(value, wanted - margin, wanted + margin);
}

#endif
