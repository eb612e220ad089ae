/*
 * The ways in which a client may speak to the mock agent: each version of A2A on each of its
 * bindings, with and without streaming. They come from the mock's own tables, the newest first.
 */
#ifndef CLIENT_INTERFACE_H
#define CLIENT_INTERFACE_H

#include "harness/scenario/scenario.h"
#include "mocks/agent/binding.h"

#define CLIENT_MAX_INTERFACES 32

struct client_interface {
    const struct dialect *dialect;
    const struct binding *binding;
    bool streams;
    char slug[48];  /* "1.0-jsonrpc-stream" */
    char title[48]; /* "JSONRPC streamed" */
};

/* Fills `list`, and returns the count. A `dialect` or `binding` that is not NULL keeps only that.
 */
size_t client_interfaces(struct client_interface list[CLIENT_MAX_INTERFACES], const char *dialect,
                         const char *binding);

bool client_interface_suits(const struct client_interface *interface,
                            const struct scenario *a_case);

#endif
