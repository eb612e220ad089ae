/* The seam between what all services share (service.c) and what makes each kind its own. */
#ifndef MOCKS_SERVICES_KIND_H
#define MOCKS_SERVICES_KIND_H

#include "mocks/core/mock_exchange.h"
#include "mocks/services/service.h"

struct service_call {
    struct mock_exchange *exchange;
    const json_t *spec;
    void *state;
    struct span rest;    /* of the path, after a route's that ends with a slash; not decoded */
    const json_t *form;  /* the body, if it is a form; else NULL */
    const json_t *fault; /* a word that only the kind knows, "ok", or NULL */
};

struct service_route {
    const char *operation;
    const char *method; /* NULL for any */
    const char *path;   /* one that ends with a slash takes all that is below it */
    void (*answer)(const struct service_call *call);
};

struct service_kind {
    const char *name;
    const struct service_route *routes; /* ends with an unnamed one */

    /* Optional: for routes that the method and path do not tell apart. */
    const char *(*name_operation)(const struct mock_exchange *exchange);

    /* Optional: adds members to an entry's `message`. */
    void (*describe)(json_t *message);

    /* Optional: makes and frees the kind's state. */
    void *(*start)(const json_t *spec);
    void (*stop)(void *state);

    /* Optional: takes a new spec, where some of the state must outlast a scenario. */
    void (*renew)(void *state, const json_t *spec);
};

extern const struct service_kind hydra_kind;
extern const struct service_kind facilitator_kind;
extern const struct service_kind sink_kind;
extern const struct service_kind mcp_kind;
extern const struct service_kind catalog_kind;
extern const struct service_kind replay_kind;

/* The faults that every kind has, beside an HTTP status. */
#define SERVICE_FAULTS "close", "reset", "hang", "garbage", "ok"

#define SERVICE_MAX_FORM_BYTES (64 * 1024) /* a longer one is not decoded */
#define HYDRA_MAX_CLIENTS 1000
#define HYDRA_MAX_CLIENT_BYTES (64 * 1024) /* of its registration, as sent and by jsonx_weight */
#define HYDRA_MAX_SCOPE_BYTES 1024
#define HYDRA_MAX_TOKENS 10000 /* past this, the oldest is forgotten */
#define MCP_MAX_SESSIONS 10000 /* likewise */

/* Answers with `body`, which it takes, and notes the status in the journal. */
void service_respond(struct mock_exchange *exchange, int status, json_t *body);

bool service_has_fault(const struct service_call *call, const char *word);

/*
 * The next item of a list whose last one repeats; any other value, or NULL, as it is. `turns` keeps
 * the place under `key`.
 */
const json_t *service_take_turn(const json_t *list, json_t *turns, const char *key);

#endif
