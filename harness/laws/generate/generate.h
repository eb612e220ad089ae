/*
 * Makes sessions: ordinary scenarios with `laws: all`, whose recipes, agents, plans and texts all
 * vary at once. A seed gives the same session on every machine. Every session is one that a right
 * gateway carries through, so whatever breaks a law in it is the gateway's fault.
 */
#ifndef LAWS_GENERATE_H
#define LAWS_GENERATE_H

#include "src/base/jsonx.h"

/* What the gateway claims beyond the contract, and what the runner can give it. */
struct generate_scope {
    bool has_files;
    bool speaks_0_3, speaks_1_0;
    bool resumes;
    bool polls_fast;
    bool takes_prior_tasks;
};

/* A new object, with a scenario's keys. */
json_t *generate_session(uint64_t seed, const struct generate_scope *scope);

#endif
