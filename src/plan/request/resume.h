/* The `resume` of a request: for each agent, the pause to continue and any payment for it. */
#ifndef PLAN_REQUEST_RESUME_H
#define PLAN_REQUEST_RESUME_H

#include "src/plan/agent/pause_ticket.h"
#include "src/plan/request/request.h"

#define RESUME_MAX_ENTRIES 64
#define RESUME_MAX_PAYMENT_BYTES (16 * 1024) /* as compact JSON */
#define RESUME_MAX_PAYMENT_SECRETS 16        /* see secrets.h */

/* One entry. It points into the request. */
struct resume {
    const char *name; /* of the agent */
    struct pause_ticket ticket;
    const json_t *payment; /* NULL if the client sent none */
};

/*
 * Checks the inside of request->resume, which may be NULL, against the request's agents. Appends a
 * {"path", "message"} to the array `issues` for each flawed entry. No message quotes a payment.
 */
void resume_check(const struct plan_request *request, json_t *issues);

/* Reads the entry under `name`. It cannot fail for one that resume_check has accepted. */
bool resume_read(const char *name, const json_t *entry, struct resume *resume, struct error *error);

/* Names need not be unique, so the endpoint decides who is owed the payment. */
bool resume_waits_on(const struct resume *resume, const struct plan_agent *agent);

#endif
