/*
 * JSON Schema 2020-12, as far as API descriptions use it. A schema is prepared once, which refuses
 * any keyword that would otherwise be ignored, and may then judge any number of values.
 *
 *     type enum const                    minimum maximum exclusiveMinimum exclusiveMaximum
 *     minLength maxLength pattern        items minItems maxItems
 *     properties required additionalProperties minProperties maxProperties propertyNames
 *     allOf anyOf oneOf not if then else $ref (within the document)
 *
 * Annotations, `format` among them, and keywords that start with "x-" assert nothing.
 */
#ifndef MOCKS_SCHEMA_SCHEMA_H
#define MOCKS_SCHEMA_SCHEMA_H

#include "src/base/jsonx.h"

#define SCHEMA_MAX_CHAIN 64 /* schemas that lead one to the next, and all apply to one value */

/* The schemas of one document, which is what their references point into. */
struct schema_set;

/* Keeps a reference to `document`, which must not change afterwards. */
struct schema_set *schema_set_new(const json_t *document);
void schema_set_free(struct schema_set *set);

/* What a reference such as "#/$defs/Task" names, or NULL. */
const json_t *schema_find(const struct schema_set *set, struct span reference);

/*
 * Checks `schema`, a part of the document, and all that it leads to. An error starts with `place`
 * or with a reference, and the way on from there. After one the set can only be freed.
 */
bool schema_prepare(struct schema_set *set, const json_t *schema, const char *place,
                    struct error *error);

enum schema_mode {
    SCHEMA_STANDARD,
    SCHEMA_CLOSED, /* where `properties` has no `additionalProperties`, it lists every member */
};

/* The first place at which a value departs from its schema. */
struct schema_flaw {
    char *path;   /* "$", "$.agents[0].name" or "$[\"a b\"]" */
    char *reason; /* to follow the path: "is missing" */
};

void schema_flaw_release(struct schema_flaw *flaw);

/* Whether `value` fits a prepared schema. If not, *flaw is filled, and must be released. */
bool schema_validate(const struct schema_set *set, const json_t *schema, const json_t *value,
                     enum schema_mode mode, struct schema_flaw *flaw);

#endif
