/* Private to libtileref: from a layout's row of bits to its tile. */
#ifndef TILEREF_LAYOUT_H
#define TILEREF_LAYOUT_H

#include "tileref.h"

enum tileref_status tileref_find_tile(const char *layout, uint32_t element_B,
                                      struct tileref_tile *tile);

#endif
