/* JSON with comments and trailing commas, as config files have it. */
#ifndef BASE_JSONC_H
#define BASE_JSONC_H

#include "src/base/buf.h"

/* Overwrites both with spaces, which leaves JSON with every value on the line where it was. */
void jsonc_blank_extras(struct buf *text);

#endif
