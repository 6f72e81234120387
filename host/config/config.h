/* From a config file and flags to the resolved config: checked, in one spelling, with defaults
 * filled in. A resolved config is itself a valid config. */
#ifndef TILELAB_CONFIG_H
#define TILELAB_CONFIG_H

#include "base/json.h"

#define EXPERIMENTS_KEY "experiments"
#define SCHEMA_KEY "$schema"

/* `path` may be NULL. `flags` holds checked values, which win over the file's. NULL on failure. */
cJSON *config_resolve(const char *path, const cJSON *flags, struct error *error);

/* Copies the options of `overlay` over `base`, and drops those that they replace. */
void config_overlay(cJSON *base, const cJSON *overlay);

#endif
