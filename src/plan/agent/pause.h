/*
 * The pauses of one request: those that it came to resume, and those that arise while it runs.
 * The planner makes one, hands it to every agent call, and reads it for the prompt and `final`.
 * docs/gateway/payments.md describes the whole exchange.
 */
#ifndef PLAN_AGENT_PAUSE_H
#define PLAN_AGENT_PAUSE_H

#include <sys/queue.h>

#include "src/plan/request/request.h"

struct pauses;
struct pause_ticket;

/* `request` must have passed resume_check, and must outlive the result. */
struct pauses *pauses_new(const struct plan_request *request);
void pauses_free(struct pauses *pauses);

/* For the planner */

/* Whether a call has paused in this request. From then on, agent calls fail without being sent. */
bool pauses_halted(const struct pauses *pauses);

/* Appends the system prompt's section on agents that wait to be resumed; nothing if none does. */
void pauses_add_prompt(const struct pauses *pauses, struct buf *out);

/* A new array for `final.paused`, of {task_id, agent, state}. NULL if nothing waits. */
json_t *pauses_to_json(const struct pauses *pauses);

/* For agent calls */

struct resumption {
    const struct pause_ticket *ticket;
    const json_t *payment; /* NULL if the client sent none */
};

/* Hands out the pause that waits on `agent`, once only. False if there is none. */
bool pauses_claim(struct pauses *pauses, const struct plan_agent *agent, struct resumption *out);

/* Says of a claimed pause that its task was not reached, so that it waits again. */
void pauses_unclaim(struct pauses *pauses, const struct plan_agent *agent);

/* A call that waits to hear what became of another call's payment. Set the first two members. */
struct pause_hold {
    void (*on_release)(void *arg);
    void *arg;
    struct pause_holds *queue; /* NULL unless it waits */
    TAILQ_ENTRY(pause_hold) link;
};

/* If a payment to `agent` has been claimed and has not ended, queues `hold` and returns true. */
bool pauses_hold(struct pauses *pauses, const struct plan_agent *agent, struct pause_hold *hold);

/* Takes `hold` out of its queue, if it is in one. */
void pause_hold_drop(struct pause_hold *hold);

/* Says that the call which claimed a payment has ended. Releases the holds, oldest first. */
void pauses_end_payment(struct pauses *pauses, const struct plan_agent *agent);

/* Says that nobody knows whether `agent` took its payment; and asks whether that was said. */
void pauses_doubt_payment(struct pauses *pauses, const struct plan_agent *agent);
bool pauses_payment_in_doubt(const struct pauses *pauses, const struct plan_agent *agent);

/* Records a new pause, which halts the request. */
void pauses_add(struct pauses *pauses, const char *task_id, const char *agent, const char *state);

/* Takes a value that came from an agent, or NULL, and returns it with no payment in it. */
json_t *pauses_redact(const struct pauses *pauses, json_t *value);

#endif
