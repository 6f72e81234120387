/* Between checked values and the fields of struct settings. */
#ifndef TILELAB_FIELDS_H
#define TILELAB_FIELDS_H

#include "base/json.h"
#include "config/options.h"
#include "config/settings.h"

/* Sets the option's field, or for a compared option adds to it. Strings stay in `scalar`. */
void settings_store(struct settings *settings, const struct option_row *option,
                    const cJSON *scalar);

/* What tells this case from others, under the names that a report uses. */
cJSON *settings_axes(const struct settings *settings);

#endif
