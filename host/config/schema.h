#ifndef TILELAB_SCHEMA_H
#define TILELAB_SCHEMA_H

#include "base/json.h"

/* The JSON Schema of a config in its usual spelling, for editors. */
cJSON *schema_create(void);

#endif
