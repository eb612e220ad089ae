/* Percent-encoding, as paths, queries and form bodies use it. A bad escape stays as it is. */
#ifndef MOCKS_CORE_FORM_H
#define MOCKS_CORE_FORM_H

#include "src/base/jsonx.h"

/* One segment of a path, as a new JSON string. */
json_t *form_decode_segment(struct span text);

/* "a=1&b=x+y" as a new object of strings. Of two equal names the last wins. */
json_t *form_decode(struct span text);

#endif
