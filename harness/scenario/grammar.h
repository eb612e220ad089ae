/* The keys of a scenario and what each may hold. Rules that span keys are in references.h. */
#ifndef SCENARIO_GRAMMAR_H
#define SCENARIO_GRAMMAR_H

#include "src/base/shape.h"

extern const struct shape grammar_scenario;
extern const struct shape grammar_step;
extern const struct shape grammar_condition; /* of `wait_for` and `leave_after` */
extern const struct shape grammar_event_name;

/* Whether what stands under this key of a step, or of an LLM turn, is made of matchers. */
bool grammar_holds_matchers(struct span key);

#endif
