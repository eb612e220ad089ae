/*
 * A mock of something that is neither an LLM nor an agent, on a loopback port of its own: Hydra,
 * an x402 facilitator, a sink, or an MCP server. docs/reference/mocks.md describes the kinds.
 *
 * The owner follows it through the journal. Every entry has a `message` to match against:
 *
 *     {operation, method, path, headers, body}
 *
 * `operation` is the kind's word for the route, such as "token", or "other". Header names are in
 * lower case. `body` is the decoded JSON or form, or else the text. The call of an MCP tool
 * also has `tool` and `arguments`.
 */
#ifndef MOCKS_SERVICES_SERVICE_H
#define MOCKS_SERVICES_SERVICE_H

#include "mocks/core/mock_exchange.h"
#include "src/base/shape.h"

struct mock_service;

extern const struct shape service_shape;

/* Strings are copied. The journal, the wait_for and the TLS files must outlive the service. */
struct mock_service_options {
    const char *name;
    const json_t *spec;      /* fits service_shape; the service keeps a reference */
    int port;                /* 0 picks a free one */
    struct journal *journal; /* may be NULL */
    struct mock_tls tls;
    struct wait_for *wait_for; /* may be NULL */
};

struct mock_service *mock_service_new(struct loop *loop, const struct mock_service_options *options,
                                      struct error *error);

/*
 * For a service that outlasts a scenario: drops its open replies, and starts afresh with another
 * spec of the same kind. It keeps its port, and an MCP server keeps its sessions.
 */
void mock_service_renew(struct mock_service *service, const json_t *spec, struct journal *journal,
                        struct wait_for *wait_for);

/* Drops the replies that are still open, and ends their entries. */
void mock_service_free(struct mock_service *service);

/* Its origin, such as http://127.0.0.1:PORT, with no slash at the end. */
const char *mock_service_url(const struct mock_service *service);

#endif
