/* The table of bindings. An agent that offers only one has the first. */
#include "mocks/agent/binding.h"
#include "mocks/agent/spec.h"

extern const struct binding jsonrpc_binding, rest_binding, grpc_binding;

const struct binding *const bindings[] = {&jsonrpc_binding, &rest_binding, &grpc_binding, NULL};
const struct shape agent_binding_shape = {.words = WORDS("jsonrpc", "rest", "grpc", "all")};
