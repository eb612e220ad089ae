/*
 * A recording proxy on loopback, in front of one HTTP server. Requests and replies pass through as
 * they come, secrets included, and a copy of each is kept in memory. Nothing here touches the disk.
 *
 * The copy is what the server sent. The client gets the proxy's address in place of the server's.
 * Where a server has several origins, the proxy listens on one more port for each.
 */
#ifndef RECORD_PROXY_H
#define RECORD_PROXY_H

#include "harness/traffic/redact.h"
#include "src/net/http_server.h"

#define PROXY_MAX_PORTS 16 /* any further origin shares the first */

struct proxy;

enum proxy_detour {
    PROXY_DETOUR_ALL,     /* an agent */
    PROXY_DETOUR_HEADERS, /* an LLM or a gateway, whose bodies are texts for people */
    PROXY_DETOUR_NONE,
};

enum proxy_trouble {
    PROXY_NO_REPLY, /* the server gave none, so the exchange is left out */
    PROXY_LEFT_OUT, /* the exchange could not be kept, and the proxy goes on */
    PROXY_REFUSED,  /* by `admit`, so the server never saw it */
    PROXY_FULL,     /* the recording is at a limit of the format, and will take no more */
};

/* The strings must outlive the proxy. The callbacks must not free it. */
struct proxy_options {
    const char *url;   /* the endpoint, which proxy_check_url accepts */
    const char *party; /* what the fixture calls the server */
    int port;          /* 0 picks a free one */
    size_t max_exchanges;
    size_t max_total_bytes;
    size_t *arrivals;    /* optional: a counter that several proxies share, to order exchanges */
    bool keeps_failures; /* a server that gives no reply is recorded as the 502 that stood in */
    bool keeps_waits;    /* a reply that its client does not live to see is recorded as abandoned */
    bool keeps_own_address;    /* a request's body is recorded as it came, not as it went on */
    uint64_t linger_ms;        /* how long a stream stays open after its last piece */
    enum proxy_detour detour;  /* where the server's addresses are replaced */
    struct redactor *redactor; /* learns from each request, even one that is then left out */

    /* Optional: may change the body that is passed on and recorded, or refuse with HTTP 400. */
    bool (*admit)(void *arg, struct fixture_request *request, struct error *error);

    /* Optional: a new string with the path and query to ask the server for, in place of its own. */
    char *(*locate)(void *arg, const struct http_request *request);

    /* Neither shows a query or a header, nor a secret that the redactor knows of. */
    void (*on_recorded)(void *arg, const char *summary);
    void (*on_trouble)(void *arg, enum proxy_trouble trouble, const char *message);
    void *arg;
};

/* Whether `url` is http or https with a host, and nothing in it that could be a secret. */
bool proxy_check_url(const char *url, struct error *error);

struct proxy *proxy_new(struct loop *loop, const struct proxy_options *options,
                        struct error *error);

/* What clients use in place of the endpoint: the proxy's origin, and the endpoint's path. */
const char *proxy_url(const struct proxy *proxy);

/* A new array: the host and port of each place at which it listens. */
json_t *proxy_addresses(const struct proxy *proxy);

/* Whether a POST is being passed on, and has yet to end. */
bool proxy_is_posting(const struct proxy *proxy);

/*
 * Adds the exchanges that have ended; `with_open`, also those under way, as cut. They are borrowed
 * until the loop next turns, so only the fixture's list is to be freed.
 */
void proxy_lend(const struct proxy *proxy, bool with_open, struct fixture *fixture);

/*
 * Frees the proxy, and moves what it recorded to the end of *fixture. A reply that is still
 * arriving is kept as cut; a request that has no reply yet is dropped, unless it `keeps_waits`.
 */
void proxy_finish(struct proxy *proxy, struct fixture *fixture);

#endif
