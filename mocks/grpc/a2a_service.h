/* The gRPC service of A2A 1.0, as specification/a2a.proto has it at v1.0.1. */
#ifndef MOCKS_GRPC_A2A_SERVICE_H
#define MOCKS_GRPC_A2A_SERVICE_H

#include "mocks/grpc/protobuf.h"

#define A2A_SERVICE "lf.a2a.v1.A2AService"

struct a2a_method {
    const char *name; /* the same as in JSON-RPC */
    const struct protobuf_type *request, *response;
    bool streams;
};

/* The last has no name. */
extern const struct a2a_method a2a_methods[];

/* The method that a request's path calls; NULL for none. */
const struct a2a_method *a2a_method_at(struct span path);

#endif
