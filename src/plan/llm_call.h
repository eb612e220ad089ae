/*
 * One request to the LLM. It is sent again without an extra that the provider refuses, then to the
 * next of the fallback models, and after a wait if the provider is busy or out of reach. Once a
 * reply has begun it is never sent again, since the client may have seen part of it.
 *
 * Busy means 408, 409, 429 or 5xx, except for `insufficient_quota`. An `x-should-retry` header
 * overrides the status, and `retry-after-ms` comes before `Retry-After`. An extra that was refused
 * stays out for the rest of the conversation.
 */
#ifndef PLAN_LLM_CALL_H
#define PLAN_LLM_CALL_H

#include "src/plan/scope.h"

#define LLM_MAX_ATTEMPTS 3      /* each of which goes through all of the models */
#define LLM_FIRST_RETRY_MS 2000 /* doubled each time, unless the provider names a wait */
#define LLM_MAX_RETRY_MS 60000  /* a longer wait than this is ignored */
#define LLM_MAX_REPLY_BYTES ((size_t)64 * 1024 * 1024)
#define LLM_MAX_ERROR_BYTES ((size_t)64 * 1024) /* read of the body under an error status */

/* How long a body may stay open after [DONE]. Letting it end keeps the connection reusable. */
#define LLM_LINGER_MS 100

struct llm_call;

/* Only on_reply and on_failure, of which one comes once, may free the call. */
struct llm_handler {
    void (*on_text)(void *arg, struct span text);         /* optional */
    void (*on_reply)(void *arg, struct chat_reply reply); /* takes the reply */
    void (*on_failure)(void *arg, const struct error *error);
    void *arg;
};

/* Asks the scope's model. The scope, and what `request` points to, must last until the outcome. */
struct llm_call *llm_call_start(struct scope *scope, const struct chat_request *request,
                                struct llm_handler handler);

/* What another request could mend. All zero once the LLM has said anything. */
struct llm_flaw {
    bool too_large;
    struct chat_excess excess;
    bool may_be_calls; /* see chat_refusal_may_be_for_calls */
};

/* Of a call that has failed. */
struct llm_flaw llm_call_flaw(const struct llm_call *call);

/* Closes the call if it is still open. */
void llm_call_free(struct llm_call *call);

#endif
