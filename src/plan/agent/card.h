/*
 * Finds out how to talk to each agent of a request, from its card.
 *
 * A host may serve many agents, so the card nearest to the endpoint wins: below its path, then
 * below its parents, then at its origin. Each place is asked without credentials, once for all the
 * agents that share it, and then if need be with the agent's own. No place lies at another origin.
 *
 * The plan waits a little for its cards, and then goes on while the search does. A call to an agent
 * whose card is still in doubt waits longer. Nothing is kept between requests, not even a failure.
 */
#ifndef PLAN_AGENT_CARD_H
#define PLAN_AGENT_CARD_H

#include <sys/queue.h>

#include "src/plan/request/request.h"
#include "src/proto/a2a.h"

#define CARD_TIMEOUT_MS 2000  /* that the plan waits, for all cards together */
#define CARD_WAKE_MS 60000    /* that a call waits for a host to give any answer */
#define CARD_PATIENCE_MS 5000 /* that it waits for the card, once the host has given one */
#define CARD_RETRY_MS 500     /* between attempts, while a proxy says that the host is not up */
#define CARD_MAX_FOLDERS 3    /* searched before the origin: the endpoint and its nearest parents */
#define CARD_MAX_BYTES (1024 * 1024)
#define CARDS_MAX_VALUES 1000000 /* of JSON, in all of a plan's cards */

struct cards;
struct identity;
struct io;

struct card {
    const struct a2a_dialect *dialect; /* Bindu's with no card; NULL if the card offers none */
    char *path;                        /* with any query; dialled at the endpoint's origin */
    const char *tenant;                /* for every request in A2A 1.0, or NULL */
    const char *did;                   /* the pinned DID, else the card's, else NULL */
    const char *did_source;            /* "pinned", "observed" or NULL */
    const char *x402_extension;        /* the URI, if the card declares a2a-x402 */
    bool is_stand_in; /* a nearer folder has yet to answer, so this may be another agent's card */
    char *missing;    /* why no card was had, so that the dialect is a guess; NULL if one was */
    json_t *memory; /* an object in which the plan's calls to this agent keep what it tells them */
};

/*
 * Starts the search. `on_done` comes once, never from inside this call, even if there is no agent.
 * The other arguments must outlive the result.
 */
struct cards *cards_discover(struct io *io, struct identity *identity,
                             const struct plan_request *request, void (*on_done)(void *arg),
                             void *arg);

/* Drops what is still being fetched. Every wait must have ended or been dropped. */
void cards_free(struct cards *cards);

/* What is known now of `agent`, one of the request's. It never changes, and lives as `cards` do. */
const struct card *cards_get(struct cards *cards, const struct plan_agent *agent);

/* A call that waits for its agent's card. Set the first two members. */
struct card_wait {
    void (*on_ready)(void *arg);
    void *arg;
    struct card_waits *queue; /* NULL unless it waits */
    TAILQ_ENTRY(card_wait) link;
};

/*
 * If waiting or asking again may give a better card for `agent`, does so and returns true.
 * `on_ready` then comes once, never from inside this call; waits end oldest first.
 */
bool cards_await(struct cards *cards, const struct plan_agent *agent, struct card_wait *wait);

/* Ends a wait, if it is one, without `on_ready`. */
void card_wait_drop(struct card_wait *wait);

#endif
