/* The typed fields of a request's body, and the list of what is wrong with them. */
#ifndef PLAN_REQUEST_FIELD_H
#define PLAN_REQUEST_FIELD_H

#include "src/plan/request/request.h"

/*
 * A place in the body. It borrows its parent, so its dotted path costs nothing until a flaw needs
 * it. Reading a field that is absent, or that is wrong and so gets an issue, gives an empty result.
 */
struct field {
    const json_t *value; /* NULL if absent */
    const struct field *parent;
    const char *key; /* NULL for an item of a list, and for the root */
    size_t index;
    json_t *issues;
};

/* A member that may be left out, one that may not, and an item of a list. */
struct field field_optional(const struct field *object, const char *key);
struct field field_required(const struct field *object, const char *key);
struct field field_item(const struct field *list, size_t index);

/* Adds {path, message} to the issues, up to PLAN_MAX_ISSUES. */
void field_flaw(const struct field *field, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether the field is there and has this type. JSON_TRUE stands for both booleans. */
bool field_is(const struct field *field, json_type type);

struct span field_span(struct field field);
const char *field_text(struct field field); /* refuses a NUL */
const json_t *field_texts(struct field field);
int64_t field_integer(struct field field, int64_t min, int64_t max);

#endif
