/* The keys of a scenario and what each may hold. Rules that span keys are in references.h. */
#ifndef SCENARIO_GRAMMAR_H
#define SCENARIO_GRAMMAR_H

#include "src/base/shape.h"

struct grammar {
    const struct shape *scenario, *step;
    const struct shape *condition; /* of `wait_for` and `leave_after` */
};

/* A gateway's events are known, and its files are the scenario's. Any other program has neither. */
extern const struct grammar grammar_of_gateways, grammar_of_programs;

/* A file with the key `client` is a case of `assay check-client`, whatever the target. */
extern const struct grammar grammar_of_cases;

extern const struct shape grammar_event_name; /* a gateway's */

/* The keys that only some of the other programs' fronts have; "parts" is that of `send`. */
extern const char *const grammar_front_keys[];

/* What assay.yaml is made of too. */
extern const struct shape grammar_sentence, grammar_method, grammar_url_path, grammar_headers,
    grammar_variables, grammar_agents, grammar_services;

/* Fails at a node, or at its key if it has one. */
bool grammar_refuse(const struct yamlx *node, struct error *error, const char *message);

/* Whether what stands under this key of a step, or of an LLM turn, is made of matchers. */
bool grammar_holds_matchers(struct span key);

#endif
