/* What takes a mock's reply to its client, step by step. HTTP/1.1 is one; gRPC has another. */
#ifndef MOCKS_CORE_MOCK_CARRIER_H
#define MOCKS_CORE_MOCK_CARRIER_H

#include "mocks/core/mock_exchange.h"

/* `line` is the carrier's own exchange. `respond`, `end` and `drop` are the last that it is given.
 */
struct mock_carrier {
    void (*on_gone)(void *line, loop_callback *gone, void *arg);
    void (*add_header)(void *line, const char *name, const char *value);
    void (*respond)(void *line, int status, const char *content_type, struct span body);
    void (*begin)(void *line, int status, const char *content_type);
    void (*write)(void *line, struct span bytes);
    void (*end)(void *line, enum mock_exchange_ending ending); /* never MOCK_HANG */
    void (*drop)(void *line);
};

struct mock_arrival {
    const struct mock_carrier *carrier;
    void *line;
    const struct http_request *request; /* valid as long as the line */
    json_t *json;                       /* what the body says, which is taken; or NULL, */
    const char *json_flaw;              /* and why */
    void (*handler)(void *arg, struct mock_exchange *exchange);
    void *arg;
};

/* Makes a request one of the host's exchanges. */
void mock_host_receive(struct mock_host *host, const struct mock_arrival *arrival);

#endif
