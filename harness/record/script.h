/* Writes JSON as the YAML of a scenario, so that reading it back gives the same values. */
#ifndef RECORD_SCRIPT_H
#define RECORD_SCRIPT_H

#include "src/base/jsonx.h"

/*
 * Appends the members of an object. In strings, each key of `references` becomes
 * its value, such as "${agents.shop.origin}", and any other "${" is escaped. With no `references`,
 * strings are left as they are.
 */
void script_write(struct buf *out, const json_t *object, const json_t *references);

/* The same for one value, on one line. */
void script_write_value(struct buf *out, const json_t *value, const json_t *references);

#endif
