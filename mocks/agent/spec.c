#include "mocks/agent/spec.h"

#include "mocks/agent/faults/fault.h"
#include "src/base/crypto.h"

static bool check_key(const struct yamlx *node, struct error *error)
{
    struct buf key = {0};
    bool ok = crypto_base58_decode(&key, yamlx_span(node)) && key.size == ED25519_KEY_BYTES;
    buf_release(&key);
    return ok || spec_fail_at(node, "a key is 32 bytes in base58", error);
}

static bool check_fault(const struct yamlx *node, struct error *error)
{
    struct error unknown;
    return fault_find(node->text, &unknown) || spec_fail_at(node, unknown.message, error);
}

static bool check_path(const struct yamlx *node, struct error *error)
{
    struct span path = yamlx_span(node);
    return (span_starts_with(path, "/") && !span_ends_with(path, "/")) ||
           spec_fail_at(node, "this must start with a slash, and not end with one", error);
}

bool agent_spec_check(const struct yamlx *agent, struct error *error)
{
    const char *const *keys =
        WORDS("binding", "streaming", "push", "extended_card", "signs_card", "strict_modes",
              "other_token", "requires_extension", "tck", "decoy");
    bool is_bindu = yamlx_get(agent, "dialect") ? spec_member_is(agent, "dialect", "bindu")
                                                : !yamlx_get(agent, "fault");
    for (; is_bindu && *keys; keys++) {
        if (yamlx_get(agent, *keys))
            return spec_fail_at(yamlx_get(agent, *keys), "this needs the dialect 1.0 or 0.3",
                                error);
    }
    const struct yamlx *tenant = yamlx_get(agent, "tenant");
    const struct yamlx *demand = yamlx_get(agent, "demands_signature");
    if (tenant && !spec_member_is(agent, "dialect", "1.0"))
        return spec_fail_at(tenant, "\"tenant\" needs \"dialect: 1.0\"", error);
    if (spec_member_is(agent, "binding", "grpc") && spec_member_is(agent, "dialect", "0.3"))
        return spec_fail_at(yamlx_get(agent, "binding"), "gRPC needs \"dialect: 1.0\"", error);
    if (spec_member_is(agent, "decoy", "version") && spec_member_is(agent, "dialect", "0.3"))
        return spec_fail_at(yamlx_get(agent, "decoy"), "an interface has no version in 0.3", error);
    if (!spec_needs(agent, "other_token", "demands_token", NULL, error))
        return false;
    if (demand && yamlx_type(demand) == JSON_TRUE)
        return spec_needs(agent, "demands_signature", "caller_key", NULL, error);
    return spec_needs(agent, "caller_key", "demands_signature", NULL, error);
}

const struct shape agent_dialect_shape = {.words = WORDS("bindu", "0.3", "1.0")};
const struct shape agent_signs_shape = {.scalars = SHAPE_BOOLEAN,
                                        .words = WORDS("tampered", "partly", "other-key")};
const struct shape agent_document_shape = {.scalars = SHAPE_BOOLEAN,
                                           .words = WORDS("hang", "other-id")};
const struct shape agent_token_shape = {.scalars = SHAPE_TEXT | SHAPE_BOOLEAN};
const struct shape agent_key_shape = {.scalars = SHAPE_TEXT, .check = check_key};
const struct shape agent_fault_shape = {.scalars = SHAPE_TEXT, .check = check_fault};
const struct shape agent_card_shape = {.words = WORDS("false", "hang", "flaky"),
                                       .values = &shape_any};
const struct shape agent_decoy_shape = {.words = WORDS("binding", "version", "later")};
static const struct shape host_path = {.scalars = SHAPE_TEXT, .check = check_path};
static const struct shape redirect = {.words = WORDS("slash", "other-origin")};
const struct shape agent_host_shape = {
    .fields = FIELDS(
        {"wait_for", &spec_condition,
         "Answer no request until this has happened, like a host that is asleep"},
        {"shared", &shape_boolean,
         "true if the card at the root of the host belongs to another agent"},
        {"guards_card", &shape_boolean, "true if the card needs the same credentials as a call"},
        {"path", &host_path, "The path that takes calls, below the agent's URL, such as /rpc"},
        {"redirect", &redirect,
         "Redirects calls: slash adds a trailing slash, and other-origin names localhost instead "
         "of 127.0.0.1"}),
};
const struct shape agent_catalog_shape = {.words = WORDS("false"), .values = &shape_any};
