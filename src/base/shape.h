/*
 * What a file that people write may hold, as constant data. One table drives the validation, its
 * messages and its spelling suggestions, so a format is described in one place.
 *
 *     static const struct shape retry_shape = {.fields = (const struct shape_field[]){
 *         {"status", &shape_count, "The HTTP status", .required = true},
 *         {"message", &shape_text, "What the body says"},
 *         {0},
 *     }};
 *
 * A shape may allow several forms at once, such as text or a list or a map. The kind of the node
 * picks the form.
 */
#ifndef BASE_SHAPE_H
#define BASE_SHAPE_H

#include "src/base/yamlx.h"

enum shape_scalar {
    SHAPE_TEXT = 1 << 0, /* a string; a bare 5 or true is refused, with the advice to quote it */
    SHAPE_INTEGER = 1 << 1,
    SHAPE_REAL = 1 << 2,
    SHAPE_BOOLEAN = 1 << 3,
    SHAPE_NULL = 1 << 4,
};

struct shape_field {
    const char *name;
    const struct shape *shape;
    const char *about; /* one line for the person who writes it */
    bool required;
};

/* The lists of a shape, with their ends. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FIELDS(...) ((const struct shape_field[]){__VA_ARGS__, {0}})

struct shape {
    /* As a scalar. */
    unsigned scalars;         /* a set of enum shape_scalar */
    const char *const *words; /* or one of these, which end with NULL */
    int64_t min, max;         /* bounds on an integer, unless both are 0 */

    /* As a list. */
    const struct shape *items;

    /* As a map: known fields, which end with an unnamed one; and the shape of any others. */
    const struct shape_field *fields;
    const struct shape *values;

    /* Or as a map whose member `tag` names which of `variants` gives the rest of its fields. */
    const char *tag;
    const struct shape_field *variants;

    /* A rule that the table cannot state, tried after the rest has passed. */
    bool (*check)(const struct yamlx *node, struct error *error);
};

extern const struct shape shape_any;
extern const struct shape shape_text;
extern const struct shape shape_texts; /* text, or a list of texts */
extern const struct shape shape_boolean;
extern const struct shape shape_count;    /* an integer from 0 to 2^31 - 1 */
extern const struct shape shape_map;      /* a map of anything */
extern const struct shape shape_text_map; /* a map of texts */

/* Reports the first place where `node` departs from `shape`, with its line and column. */
bool shape_check(const struct shape *shape, const struct yamlx *node, struct error *error);

#endif
