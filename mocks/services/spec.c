/* What may be written to describe a service, as docs/reference/mocks.md has it. */
#include "mocks/services/kind.h"

#include "mocks/core/spec.h"
#include "mocks/services/mcp/spec.h"

static bool check_clients(const struct yamlx *map, struct error *error)
{
    return map->count <= HYDRA_MAX_CLIENTS ||
           error_set_at(error, map->line, map->column, "there are over %d clients",
                        HYDRA_MAX_CLIENTS);
}

static bool check_sink(const struct yamlx *sink, struct error *error)
{
    const struct yamlx *status = yamlx_get(sink, "status"), *hang = yamlx_get(sink, "hang");
    return !status || !hang || yamlx_type(hang) == JSON_FALSE ||
           error_set_at(error, status->key->line, status->key->column,
                        "\"status\" cannot be used with \"hang\"");
}

static const char *const fault_names[] = {SERVICE_FAULTS, NULL};
static const struct shape fault = {SHAPE_INTEGER, fault_names, .min = 200, .max = 599};
static const struct shape faults = {
    SHAPE_INTEGER, fault_names,     .min = 200,
    .max = 599,    .items = &fault, .check = spec_check_not_empty,
};

static const struct shape hydra_faults = {
    .fields = FIELDS({"health", &faults, "Faults for health checks"},
                     {"lookup", &faults, "Faults for looking up a client"},
                     {"register", &faults, "Faults for registering a client"},
                     {"update", &faults, "Faults for updating a client"},
                     {"token", &faults, "Faults for requesting a token"},
                     {"introspect", &faults, "Faults for introspecting a token"}),
};
static const struct shape texts = {.items = &shape_text};
static const struct shape auth_method = {
    .words = WORDS("client_secret_basic", "client_secret_post", "none"),
};
static const struct shape client = {
    .scalars = SHAPE_TEXT,
    .fields =
        FIELDS({"client_secret", &shape_text, "The client's secret"},
               {"scope", &shape_text, "The scopes that the client may ask for"},
               {"grant_types", &texts, "The grants that the client may use"},
               {"token_endpoint_auth_method", &auth_method, "How the client sends its secret"},
               {"metadata", &shape_map, "Extra data that a lookup of the client returns"}),
};
static const struct shape clients = {.values = &client, .check = check_clients};
static const struct shape hydra = {
    .fields = FIELDS(
        {"registered", &clients,
         "The clients that are registered at the start, by id. Each is a secret or a map"},
        {"expires_in", &shape_count, "How many seconds a token is valid. Default: 3600"},
        {"faults", &hydra_faults,
         "Makes operations fail. A list of faults is used in order, and its last item repeats"}),
};

static const char *const verify_fault_names[] = {SERVICE_FAULTS, "unfunded", NULL};
static const struct shape verify_fault = {SHAPE_INTEGER, verify_fault_names, .min = 200,
                                          .max = 599};
static const struct shape verify_faults = {
    SHAPE_INTEGER, verify_fault_names,     .min = 200,
    .max = 599,    .items = &verify_fault, .check = spec_check_not_empty,
};
static const char *const settle_fault_names[] = {SERVICE_FAULTS, "unfunded", "pending", "reverted",
                                                 NULL};
static const struct shape settle_fault = {SHAPE_INTEGER, settle_fault_names, .min = 200,
                                          .max = 599};
static const struct shape settle_faults = {
    SHAPE_INTEGER, settle_fault_names,     .min = 200,
    .max = 599,    .items = &settle_fault, .check = spec_check_not_empty,
};
static const struct shape kind_names = {SHAPE_TEXT, .items = &shape_text,
                                        .check = spec_check_not_empty};
static const struct shape facilitator_faults = {
    .fields = FIELDS({"supported", &faults, "Faults for GET /supported"},
                     {"verify", &verify_faults, "Faults for POST /verify"},
                     {"settle", &settle_faults, "Faults for POST /settle"}),
};
static const struct shape facilitator = {
    .fields = FIELDS(
        {"networks", &kind_names, "The supported networks. Default: base-sepolia and eip155:84532"},
        {"schemes", &kind_names, "The supported payment schemes. Default: exact"},
        {"faults", &facilitator_faults,
         "Makes operations fail. A list of faults is used in order, and its last item repeats"}),
};

static const struct shape http_status = {.scalars = SHAPE_INTEGER, .min = 200, .max = 599};
static const struct shape sink = {
    .fields = FIELDS({"status", &http_status, "The HTTP status of every reply. Default: 200"},
                     {"hang", &shape_boolean, "true to never answer"}),
    .check = check_sink,
};

static const struct shape replay = {
    .fields =
        FIELDS({"fixture", &shape_text, "A folder that `assay record` wrote", .required = true}),
};

const struct shape service_shape = {
    .tag = "kind",
    .variants = FIELDS({"hydra", &hydra, "An OAuth 2 server, like Ory Hydra"},
                       {"facilitator", &facilitator, "An x402 payment facilitator"},
                       {"sink", &sink, "A server that accepts any request"},
                       {"mcp", &mcp_shape, "An MCP server with tools"},
                       {"catalog", &mcp_shape, "An MCP server with skills and automations"},
                       {"replay", &replay, "Replays a recorded server"}),
};
