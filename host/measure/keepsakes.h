#ifndef TILELAB_KEEPSAKES_H
#define TILELAB_KEEPSAKES_H

#include "measure/entrant.h"

/* Writes the files that were asked for: the output that was checked last, which is the tuned
 * launch's or the wrong one, and the tuned launch's source. */
void keepsakes_save(const struct entrant *entrant);

#endif
