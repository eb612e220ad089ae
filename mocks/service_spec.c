/* What may be written to describe a service, as docs/mocks.md has it. */
#include "mocks/service_kind.h"

#define FIELDS(...) ((const struct shape_field[]){__VA_ARGS__, {0}})

static bool check_faults(const struct yamlx *node, struct error *error)
{
    return node->kind != YAMLX_LIST || node->count ||
           error_set_at(error, node->line, node->column, "this list is empty");
}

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

static const char *const fault_names[] = {"close", "reset", "hang", "garbage", "ok", NULL};
static const struct shape fault = {SHAPE_INTEGER, fault_names, .min = 200, .max = 599};
static const struct shape faults = {
    SHAPE_INTEGER, fault_names, .min = 200, .max = 599, .items = &fault, .check = check_faults,
};

static const struct shape hydra_faults = {
    .fields = FIELDS({"health", &faults, "In place of a health check's answer"},
                     {"lookup", &faults, "In place of a client"},
                     {"register", &faults, "In place of registering a client"},
                     {"token", &faults, "In place of a token"},
                     {"introspect", &faults, "In place of a token's details"}),
};
static const struct shape clients = {.values = &shape_text, .check = check_clients};
static const struct shape hydra = {
    .fields = FIELDS({"registered", &clients, "The clients that it starts with: id to secret"},
                     {"expires_in", &shape_count, "A token's life in seconds"},
                     {"faults", &hydra_faults, "What goes wrong, by operation"}),
};

static const struct shape facilitator_faults = {
    .fields = FIELDS({"supported", &faults, "In place of the kinds that it supports"},
                     {"verify", &faults, "In place of a verdict"},
                     {"settle", &faults, "In place of a receipt"}),
};
static const struct shape facilitator = {
    .fields = FIELDS({"faults", &facilitator_faults, "What goes wrong, by operation"}),
};

static const struct shape http_status = {.scalars = SHAPE_INTEGER, .min = 200, .max = 599};
static const struct shape sink = {
    .fields = FIELDS({"status", &http_status, "The status of every reply"},
                     {"hang", &shape_boolean, "Whether it answers nothing"}),
    .check = check_sink,
};

const struct shape service_shape = {
    .tag = "kind",
    .variants = FIELDS({"hydra", &hydra, "An OAuth 2 server"},
                       {"facilitator", &facilitator, "An x402 facilitator"},
                       {"sink", &sink, "Takes any request"}),
};
