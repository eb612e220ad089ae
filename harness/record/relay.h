/* The inside of a proxy (proxy.h): one request's way through it, and what all of them share. */
#ifndef RECORD_RELAY_H
#define RECORD_RELAY_H

#include "harness/record/detour.h"
#include "harness/record/proxy.h"
#include "src/net/http_client.h"

/* One request on its way through. It stays in the proxy's list after it has ended. */
struct relay {
    struct proxy *proxy;
    struct delivery delivery;
    struct http_call *call;
    struct timer *linger; /* set once the call has ended, if the client is to wait for that news */
    struct fixture_exchange record; /* emptied if it is left out */
    char *summary;                  /* "POST /" */
};

/* A port, and the origin that its requests are for. */
struct door {
    struct proxy *proxy;
    struct http_server *server;
    char *origin;
    char *own_origin;
};

struct proxy {
    struct proxy_options options;
    struct loop *loop;
    struct span path; /* the endpoint's, with no final slash */
    char *url;
    struct door doors[PROXY_MAX_PORTS]; /* the endpoint's is the first */
    size_t door_count;
    struct detour detour;
    struct http_client *client;
    struct relay **relays; /* in order of arrival */
    size_t count;
    size_t total_bytes;
    size_t total_chunks;
};

/* The handler of a door's server. `arg` is the door. */
void relay_begin(void *arg, struct http_exchange *exchange, const struct http_request *request);

/* Ends the relay `arg`, since its client has left or the recording is over. */
void relay_interrupt(void *arg);

#endif
