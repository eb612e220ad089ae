/*
 * A2A's objects in one spelling, that of 0.3, whatever the dialect and binding. A task and a status
 * update also have their `state` at the top.
 */
#ifndef A2A_PLAIN_H
#define A2A_PLAIN_H

#include "harness/a2a/view.h"

/* A new object: the payload's item, which it must have. Its `kind` names it. */
json_t *plain_item(const struct payload *payload, enum a2a_spelling as);

/* Brings *task, which is owned and may be NULL, up to date with a plain item. */
void plain_apply(json_t **task, const json_t *item);

/* Appends the text parts of a plain message or artifact. */
void plain_add_text(struct buf *out, const json_t *holder);

/* The other way: a new object with the plain `parts` as a message's member in that spelling. */
json_t *plain_spell_parts(const json_t *parts, enum a2a_spelling as);

#endif
