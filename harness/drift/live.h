/*
 * The live agent, asked one request at a time. Every request goes to the origin of one URL: no
 * redirect is followed, and no address in a card or a recording is dialled.
 */
#ifndef DRIFT_LIVE_H
#define DRIFT_LIVE_H

#include "harness/drift/reply.h"
#include "mocks/fixture/fixture.h"

/* The caller sets the first three fields, which must outlive it, and then calls live_open. */
struct live {
    const char *url;
    const struct headers *credentials;
    uint64_t timeout_ms; /* for each request */

    struct loop *loop;
    struct http_client *client;

    /* Of the latest request. There is a reply only if the ending is complete. */
    enum ending ending;
    struct error error;
    struct reply reply;
};

void live_open(struct live *live);
void live_close(struct live *live);

/*
 * Sends the request of `exchange`, whose target must start with a slash, with `json` as its body
 * unless that is NULL. Returns whether a whole reply came.
 */
bool live_ask(struct live *live, const struct fixture_exchange *exchange, const json_t *json);

void live_sleep(struct live *live, uint64_t delay_ms);

#endif
