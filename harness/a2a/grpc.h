/* What a caller may need of the gRPC binding beyond its table. */
#ifndef A2A_GRPC_H
#define A2A_GRPC_H

#include "harness/a2a/request.h"

/* Appends the request's frame: its JSON as protobuf, or a body that is no JSON as it is. */
bool a2a_grpc_add_frame(struct buf *out, const struct draft *request, struct error *error);

/* Whether the proto has the request's method and all its members, so that any client can send it.
 */
bool a2a_grpc_is_ordinary(const struct draft *request);

#endif
