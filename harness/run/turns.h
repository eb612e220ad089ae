/* A step's script for the LLM, and how far the gateway has got through it. */
#ifndef RUN_TURNS_H
#define RUN_TURNS_H

#include "mocks/llm/llm.h"
#include "src/base/yamlx.h"

struct recording;
struct step;

struct turn {
    const struct yamlx *node;
    const struct journal_entry *entry; /* the request that used it, or NULL */
};

struct turns {
    struct turn *list;
    size_t count;
    size_t next; /* no earlier turn is still open, unless it has a `when` */
    size_t requests;
    const struct journal_entry *previous; /* the last request that was answered */
    struct recording *recording;          /* in place of a script; NULL until it is first needed */
};

/* `script` is borrowed, and may be NULL. */
void turns_init(struct turns *turns, const struct yamlx *script);
void turns_release(struct turns *turns);

/* The reply for a request, as a new value; or NULL, and the trial has failed. */
json_t *turns_answer(struct step *step, const struct mock_llm_request *request);

/* Fails the trial for a request that a real provider would refuse, or whose API is not served. */
void turns_fail_refused(struct step *step, const struct mock_llm_request *request,
                        const char *reason);

/* How many turns are unused. The request for an optional one may still be on its way. */
size_t turns_count_left(const struct turns *turns);

/* The first turn that must be used and was not; and that must be abandoned and was not. */
const struct turn *turns_first_unused(const struct turns *turns);
const struct turn *turns_first_unabandoned(const struct turns *turns);

/* Fail the trial, and return false, if there is such a turn. */
bool turns_check_used(struct step *step);
bool turns_check_abandoned(struct step *step);

#endif
