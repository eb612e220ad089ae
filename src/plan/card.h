/*
 * Finds out how to talk to each agent of a request, from its card. All origins are asked at once,
 * each once and without a token; where one has no card, its agents' endpoints are asked. Nothing is
 * kept between requests, so neither is a failure.
 */
#ifndef PLAN_CARD_H
#define PLAN_CARD_H

#include "src/plan/request.h"
#include "src/proto/a2a.h"

#define CARD_TIMEOUT_MS 2000 /* for all cards together */
#define CARD_MAX_BYTES (1024 * 1024)
#define CARDS_MAX_VALUES 1000000 /* of JSON, in all of a plan's cards */

struct io;
struct cards;

struct card {
    const struct a2a_dialect *dialect; /* Bindu's with no card; NULL if the card offers none */
    char *path;                        /* with any query; dialled at the endpoint's origin */
    const char *tenant;                /* for every request in A2A 1.0, or NULL */
    const char *did;                   /* the pinned DID, else the card's, else NULL */
    const char *did_source;            /* "pinned", "observed" or NULL */
    const char *x402_extension;        /* the URI, if the card declares a2a-x402 */
};

/*
 * Starts the search. `on_done` comes once, never from inside this call, even if there is no agent.
 * `io` and `request` must outlive the result.
 */
struct cards *cards_discover(struct io *io, const struct plan_request *request,
                             void (*on_done)(void *arg), void *arg);

/* Drops what is still being fetched. May be called from `on_done`. */
void cards_free(struct cards *cards);

/* What is known of `agent`, one of the request's, once `on_done` has come. Never NULL. */
const struct card *cards_get(const struct cards *cards, const struct plan_agent *agent);

#endif
