/*
 * What is shown of the live indexes, to the LLM and to the API's callers alike. An index is the
 * JSON that live_index.h gives. Sections have no newline at either end.
 */
#ifndef PLAN_LIVE_TEXT_H
#define PLAN_LIVE_TEXT_H

#include "src/sources/shelf.h"

#define LIVE_TEXT_MAX_SKILLS 100
#define LIVE_TEXT_MAX_DESCRIPTION 360

/*
 * A new index with only what may be seen, or NULL for NULL. A skill that is denied, or that a
 * source shadows, leaves no trace; an automation that is denied is taken off `total`.
 */
json_t *live_text_permit_skills(const json_t *index, const struct shelf *shelf);
json_t *live_text_permit_automations(const json_t *index, const struct shelf *shelf);

/* Append a section about what is permitted of `index`. NULL gives nothing, as do no skills. */
void live_text_add_skills(struct buf *out, const json_t *index, const struct shelf *shelf);
void live_text_add_automations(struct buf *out, const json_t *index, const struct shelf *shelf);

/* A skill's description; its title or name, if that is blank. */
struct span live_text_description(const json_t *skill);

#endif
