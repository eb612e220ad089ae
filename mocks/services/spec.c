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
    .fields = FIELDS({"health", &faults, "In place of a health check's answer"},
                     {"lookup", &faults, "In place of a client"},
                     {"register", &faults, "In place of registering a client"},
                     {"update", &faults, "In place of changing a client"},
                     {"token", &faults, "In place of a token"},
                     {"introspect", &faults, "In place of a token's details"}),
};
static const struct shape texts = {.items = &shape_text};
static const struct shape auth_method = {
    .words = WORDS("client_secret_basic", "client_secret_post", "none"),
};
static const struct shape client = {
    .scalars = SHAPE_TEXT,
    .fields = FIELDS({"client_secret", &shape_text, "Its secret"},
                     {"scope", &shape_text, "The scopes that it may ask for"},
                     {"grant_types", &texts, "The grants that it may use"},
                     {"token_endpoint_auth_method", &auth_method, "Where it sends its secret"},
                     {"metadata", &shape_map, "What else a look-up shows"}),
};
static const struct shape clients = {.values = &client, .check = check_clients};
static const struct shape hydra = {
    .fields = FIELDS(
        {"registered", &clients, "The clients that it starts with: id to a secret or a client"},
        {"expires_in", &shape_count, "A token's life in seconds"},
        {"faults", &hydra_faults, "What goes wrong, by operation"}),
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
    .fields = FIELDS({"supported", &faults, "In place of the kinds that it supports"},
                     {"verify", &verify_faults, "In place of a verdict"},
                     {"settle", &settle_faults, "In place of a receipt"}),
};
static const struct shape facilitator = {
    .fields = FIELDS({"networks", &kind_names, "The networks that it supports"},
                     {"schemes", &kind_names, "The schemes that it supports on each"},
                     {"faults", &facilitator_faults, "What goes wrong, by operation"}),
};

static const struct shape http_status = {.scalars = SHAPE_INTEGER, .min = 200, .max = 599};
static const struct shape sink = {
    .fields = FIELDS({"status", &http_status, "The status of every reply"},
                     {"hang", &shape_boolean, "Whether it answers nothing"}),
    .check = check_sink,
};

static const struct shape replay = {
    .fields =
        FIELDS({"fixture", &shape_text, "A folder that `assay record` wrote", .required = true}),
};

const struct shape service_shape = {
    .tag = "kind",
    .variants = FIELDS({"hydra", &hydra, "An OAuth 2 server"},
                       {"facilitator", &facilitator, "An x402 facilitator"},
                       {"sink", &sink, "Takes any request"},
                       {"mcp", &mcp_shape, "An MCP server with tools"},
                       {"catalog", &mcp_shape, "An MCP server with skills and automations"},
                       {"replay", &replay, "Answers as a recorded server did"}),
};
