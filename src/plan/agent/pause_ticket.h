/*
 * The `resume` object: all that the gateway needs to continue a paused call, kept by the client.
 * Clients store it, so a member never changes its meaning within a version. It is not signed,
 * because it grants nothing that the client, who names the endpoint, does not already have.
 */
#ifndef PLAN_AGENT_PAUSE_TICKET_H
#define PLAN_AGENT_PAUSE_TICKET_H

#include "src/proto/a2a.h"

#define PAUSE_TICKET_VERSION 1

struct pause_ticket {
    const char *state;
    const char *task_id;  /* of the tool call that paused */
    const char *skill;    /* its skill; older objects have none */
    const char *endpoint; /* as the request gave it */

    /* How the agent was reached, so that a card that is missing next time changes nothing. */
    const char *path;
    const struct a2a_dialect *dialect;
    const char *tenant; /* NULL if the card gave none */
    bool guessed;       /* its own card was not had, and nothing has borne out the guess */

    const char *remote_task_id; /* NULL if no task waits */
    const char *context_id;     /* NULL if the agent gave none */
    const char *payment_header; /* NULL if a payment goes in the message */
    bool polling; /* the paywall stood before a poll, which is resumed in place of the message */
};

json_t *pause_ticket_write(const struct pause_ticket *ticket);

/* *ticket points into `json`. */
bool pause_ticket_read(const json_t *json, struct pause_ticket *ticket, struct error *error);

#endif
