/* One URL at which an agent's card may lie, and what came of asking for it. For card.c alone. */
#ifndef PLAN_AGENT_CARD_FETCH_H
#define PLAN_AGENT_CARD_FETCH_H

#include "src/plan/agent/credentials.h"

enum card_fetch_state {
    CARD_FETCH_IDLE,
    CARD_FETCH_OPEN,
    CARD_FETCH_FOUND,   /* for good */
    CARD_FETCH_ABSENT,  /* there is no card here that the gateway can use */
    CARD_FETCH_REFUSED, /* the host wants credentials, or sends the caller away to get some */
    CARD_FETCH_FAILED,  /* in a way that may pass, so it may be started again */
};

struct card_fetch;

/* What a plan's fetches share. */
struct card_fetcher {
    struct io *io;
    struct identity *identity;
    size_t value_count; /* of the cards that were found */

    /* Comes once for each start, never from inside card_fetch_start. */
    void (*on_end)(void *arg, const struct card_fetch *fetch);
    void *arg;
};

struct card_fetch {
    struct card_fetcher *fetcher;
    char *url;
    struct credentials *credentials; /* NULL to ask without any */
    uint64_t call;

    enum card_fetch_state state;
    int status;   /* of the last reply; 0 if there was none */
    json_t *card; /* once found */
    char *flaw;   /* why the last attempt gave none; NULL if none has ended */
};

/* Sends nothing. `auth` is NULL, or has passed credentials_check and outlives the fetch. */
struct card_fetch *card_fetch_new(struct card_fetcher *fetcher, const char *url,
                                  const struct plan_auth *auth);
void card_fetch_free(struct card_fetch *fetch);

void card_fetch_start(struct card_fetch *fetch);

#endif
