/* What preparing and validating share. */
#ifndef MOCKS_SCHEMA_SCHEMA_INTERNAL_H
#define MOCKS_SCHEMA_SCHEMA_INTERNAL_H

#include "mocks/core/regex.h"
#include "mocks/schema/schema.h"

struct schema_set {
    json_t *document;
    json_t *visits;   /* a schema's address to false while it is being prepared, and then true */
    json_t *patterns; /* a pattern to its index in `regexes` */
    struct regex **regexes;
};

#endif
