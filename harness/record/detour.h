/*
 * What a recording proxy hands its client: the reply, with the proxy's address in place of each of
 * the server's (mocks/fixture/addresses.h), so that the client's next request is recorded too.
 * Where the client hands such an address back, as a payment does, the server gets what it had
 * written.
 */
#ifndef RECORD_DETOUR_H
#define RECORD_DETOUR_H

#include "mocks/fixture/addresses.h"
#include "src/net/http_server.h"

/* One for a proxy, which sets the first group. With no addresses, every byte passes. */
struct detour {
    struct addresses addresses;
    bool edits_bodies; /* and not only headers */
    const char *(*stand_in)(void *arg, const char *origin);
    void *arg;

    struct addresses own; /* those that the client was given */
    json_t *ways_back;    /* each of them, alone and with a path, to the origin that it replaced */
    bool has_warned;
};

void detour_release(struct detour *detour);

/* Fills an empty request, but for its method, with what the server is to get of the client's. */
void detour_restore(struct detour *detour, const char *target, const struct fixture_request *sent,
                    struct fixture_request *restored);

/* One reply on its way to the client. The owner sets the first two. */
struct delivery {
    struct detour *detour;
    struct http_exchange *client; /* NULL once ended */
    bool has_begun;
    size_t passed; /* bytes of the recorded body */
};

/* Passes on what the recorded reply has gained, as far as it can be edited yet. */
void delivery_advance(struct delivery *delivery, const struct fixture_exchange *exchange);

/* Passes on the rest, and ends the client's exchange; as unfinished if the reply is `cut`. */
void delivery_finish(struct delivery *delivery, const struct fixture_exchange *exchange);

/* Ends the client's exchange with an error of the recorder's own. */
void delivery_refuse(struct delivery *delivery, int status, const json_t *body);

#endif
