/* An option's value: from what a user wrote to checked JSON in one spelling. */
#ifndef TILELAB_VALUES_H
#define TILELAB_VALUES_H

#include "base/extent.h"
#include "base/json.h"
#include "config/options.h"

/* Each returns a scalar or an array of scalars, or NULL. Paths come back absolute, taking
 * `folder` as the start of a relative one. */
cJSON *value_from_json(const struct option_row *option, const cJSON *given, const char *folder,
                       struct error *error);
cJSON *value_from_flag(const struct option_row *option, const char *text, struct error *error);

/* NULL if the option has none. */
cJSON *value_default(const struct option_row *option);

/* The extent in a checked size or shape; 0x0 for auto. */
struct extent value_extent(const cJSON *value);
cJSON *value_of_extent(struct extent extent);

#endif
