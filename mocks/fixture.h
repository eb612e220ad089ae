/*
 * A fixture: HTTP exchanges in a folder, each body in a file exactly as it was received.
 * docs/fixtures.md describes the format.
 *
 *     manifest.sha256  vouches for  manifest.json  vouches for  001-request.json, ...
 *
 * So no byte can change unnoticed, and a fixture that loads is whole. It is held in memory.
 */
#ifndef MOCKS_FIXTURE_H
#define MOCKS_FIXTURE_H

#include "src/base/crypto.h"
#include "src/net/headers.h"

#define FIXTURE_FORMAT 1
#define FIXTURE_MANIFEST "manifest.json"
#define FIXTURE_SEAL "manifest.sha256"

#define FIXTURE_MAX_EXCHANGES 10000
#define FIXTURE_MAX_CHUNKS 1000000 /* of all responses */
#define FIXTURE_MAX_BODY_BYTES (32 * 1024 * 1024)
#define FIXTURE_MAX_TOTAL_BYTES (256 * 1024 * 1024) /* of all bodies */
#define FIXTURE_MAX_MANIFEST_BYTES (64 * 1024 * 1024)
#define FIXTURE_MAX_MANIFEST_VALUES (2 * FIXTURE_MAX_CHUNKS)

/* The party that answered, in every exchange that was recorded in front of an agent. */
#define FIXTURE_AGENT "agent"

struct fixture_request {
    char *method;
    char *target; /* path and query, below the endpoint's own path */
    struct headers headers;
    struct buf body;
};

struct fixture_response {
    int status;
    struct headers headers;
    struct buf body;
    bool chunked;   /* it came as a stream, with no length stated */
    size_t *chunks; /* if so, the size of each piece: none is 0, and they add up to the body's */
    size_t chunk_count;
    bool cut; /* a stream that stopped before its proper end */
};

struct fixture_exchange {
    char *party;
    struct fixture_request request;
    struct fixture_response response;
    bool redacted; /* a secret was taken out of it */

    /* Optional: of the two bodies, from whoever is going to write them more than once. */
    struct sha256 request_hash, response_hash;

    /* For a recorder, and not kept on disk. */
    size_t arrival;     /* its place among those of several recorders */
    size_t answered;    /* the latest arrival when its reply began; 0 if the server gave none */
    size_t ended;       /* the latest arrival when its reply ended */
    int64_t arrived_ms; /* since 1970 */
};

/* `struct fixture fixture = {0}` is empty. It owns everything that it points to. */
struct fixture {
    json_t *source; /* the manifest's: how it was made, from what, and at which version */
    struct fixture_exchange *exchanges; /* in the order in which the requests arrived */
    size_t count;
};

void fixture_release(struct fixture *fixture);
void fixture_exchange_release(struct fixture_exchange *exchange);

/* Appends an empty exchange, or a copy. It stays where it is until the next is added. */
struct fixture_exchange *fixture_add(struct fixture *fixture);
struct fixture_exchange *fixture_add_copy(struct fixture *fixture,
                                          const struct fixture_exchange *exchange);

/* Appends a piece of the body, as a chunk of its own if the response is chunked. */
void fixture_response_add(struct fixture_response *response, struct span bytes);

/*
 * Reads and verifies a folder into an empty fixture, which stays empty on failure. The error names
 * the file at fault. A folder in the bare layout has no manifest, and so nothing to verify.
 */
bool fixture_load(struct fixture *fixture, const char *folder, struct error *error);

/* Whether the request is for an agent card. */
bool fixture_asks_for_card(const struct fixture_request *request);

/* Whether fixture_write may use `folder`: it is missing, empty, or a fixture and nothing else. */
bool fixture_may_replace(const char *folder, struct error *error);

/* Builds the fixture beside `folder` and then swaps it in, so a reader sees all of it or none. */
bool fixture_write(const struct fixture *fixture, const char *folder, struct error *error);

/*
 * The same, for a fixture that grows. `ledger` is an object, empty at first, that remembers the
 * files written. A body that lies untouched in the folder `earlier`, which may be NULL, is linked
 * from there, and is neither written nor read again.
 */
bool fixture_write_again(const struct fixture *fixture, const char *folder, const char *earlier,
                         json_t *ledger, struct error *error);

/* Renames `fresh` to `folder`, and removes what was there. On failure, neither has changed. */
bool fixture_swap_in(const char *fresh, const char *folder, struct error *error);

#endif
