#include "mocks/agent/spec.h"

#include "mocks/agent/faults/fault.h"
#include "mocks/x402/price.h"
#include "mocks/x402/x402.h"
#include "src/base/crypto.h"

/* A scripted agent's replies */

#define MAX_REPEATED_BYTES ((size_t)64 * 1024 * 1024)
#define TASK_KEYS "state", "message", "history", "metadata", "task"

static bool check_agent_reply(const struct yamlx *reply, struct error *error)
{
    int64_t repeat = 1;
    if (yamlx_get(reply, "repeat") && yamlx_get(reply, "text") &&
        span_to_integer(yamlx_span(yamlx_get(reply, "repeat")), &repeat) &&
        yamlx_get(reply, "text")->size > MAX_REPEATED_BYTES / (size_t)repeat)
        return spec_fail_at(yamlx_get(reply, "repeat"), "the repeated text may have 64 MiB", error);
    return spec_excludes(reply, "text", WORDS("parts"), error) &&
           spec_needs(reply, "repeat", "text", NULL, error) &&
           spec_needs(reply, "as", "text", "parts", error) &&
           spec_excludes(reply, "as", WORDS("state", "message", "history", "task"), error) &&
           spec_excludes(reply, "error", WORDS(TASK_KEYS, "text", "parts", "as"), error) &&
           spec_excludes(reply, "body", WORDS(TASK_KEYS, "text", "parts", "as", "error"), error) &&
           spec_excludes(
               reply, "then",
               WORDS(TASK_KEYS, "text", "parts", "as", "error", "status", "headers", "body"),
               error);
}

static const struct shape parts = {.items = &shape_any};
static const struct shape as_message = {.words = WORDS("message")};
static const struct shape integer = {.scalars = SHAPE_INTEGER};
static const struct shape rpc_error = {
    .fields = FIELDS({"code", &integer, "The JSON-RPC error code", .required = true},
                     {"message", &shape_text, "What the error says", .required = true},
                     {"data", &shape_any, "Its details"}),
};
static const struct shape http_status = {.scalars = SHAPE_INTEGER, .min = 200, .max = 599};
static const struct shape reply_headers = {.values = &spec_text_or_integer,
                                           .check = spec_check_headers};
static const struct shape agent_ending = {.words = WORDS("close", "reset", "hang")};

const struct shape agent_reply_shape = {
    .scalars = SHAPE_TEXT,
    .fields = FIELDS({"state", &shape_text, "The task's state"},
                     {"text", &shape_text, "The text of an artifact"},
                     {"repeat", &spec_positive, "How many times that text is repeated"},
                     {"parts", &parts, "The parts of an artifact"},
                     {"message", &shape_text, "The text of status.message"},
                     {"history", &shape_text, "The text of an agent message that ends history"},
                     {"metadata", &shape_map, "The task's metadata"},
                     {"task", &shape_map, "Members to merge into the task; null removes one"},
                     {"as", &as_message, "A Message in place of a Task"},
                     {"error", &rpc_error, "A JSON-RPC error"},
                     {"status", &http_status, "The HTTP status"},
                     {"headers", &reply_headers, "More headers"},
                     {"body", &shape_any, "A body in place of the JSON-RPC reply"},
                     {"wait_for", &spec_condition, "What must happen before it answers"},
                     {"bytes_per_write", &spec_positive, "Where its body is cut into HTTP chunks"},
                     {"then", &agent_ending, "What happens in place of an answer"}),
    .check = check_agent_reply,
};

/* Agents */

static bool check_price(const struct yamlx *node, struct error *error)
{
    int64_t amount;
    return price_parse(yamlx_span(node), &amount) ||
           spec_fail_at(
               node, "a price is a number above 0 with at most 12 digits and 6 decimals, then USDC",
               error);
}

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

static bool check_live_agent(const struct yamlx *agent, struct error *error)
{
    const struct yamlx *tenant = yamlx_get(agent, "tenant");
    const struct yamlx *demand = yamlx_get(agent, "demands_signature");
    if (tenant && !spec_member_is(agent, "dialect", "1.0"))
        return spec_fail_at(tenant, "\"tenant\" needs \"dialect: 1.0\"", error);
    if (demand && yamlx_type(demand) == JSON_TRUE)
        return spec_needs(agent, "demands_signature", "caller_key", NULL, error);
    return spec_needs(agent, "caller_key", "demands_signature", NULL, error);
}

static bool check_echo_agent(const struct yamlx *agent, struct error *error)
{
    const char *const *keys = WORDS("binding", "streaming", "push", "extended_card", "signs_card",
                                    "strict_modes", "other_token", "requires_extension", "work_ms");
    bool is_bindu = yamlx_get(agent, "dialect") ? spec_member_is(agent, "dialect", "bindu")
                                                : !yamlx_get(agent, "fault");
    for (; is_bindu && *keys; keys++) {
        if (yamlx_get(agent, *keys))
            return spec_fail_at(yamlx_get(agent, *keys), "this needs the dialect 1.0 or 0.3",
                                error);
    }
    return check_live_agent(agent, error) &&
           spec_needs(agent, "other_token", "demands_token", NULL, error);
}

static bool check_payment_agent(const struct yamlx *agent, struct error *error)
{
    if (!check_live_agent(agent, error))
        return false;
    bool by_route = spec_member_is(agent, "form", "route");
    if (by_route && !spec_member_is(agent, "dialect", "0.3") &&
        !spec_member_is(agent, "dialect", "1.0"))
        return spec_fail_at(
            yamlx_get(agent, "form"),
            "\"form: route\" needs the dialect 0.3 or 1.0, in which a message can wait", error);
    if (by_route && yamlx_get(agent, "x402") && !spec_member_is(agent, "x402", "2"))
        return spec_fail_at(yamlx_get(agent, "x402"), "\"form: route\" speaks only x402 version 2",
                            error);
    if (by_route || spec_member_is(agent, "form", "http-402"))
        return spec_excludes(agent, "form", WORDS("prompt_in", "out_of_band"), error) ||
               error_prefix(error, "an HTTP 402 has no task");
    if (spec_member_is(agent, "x402", "bindu"))
        return spec_fail_at(yamlx_get(agent, "x402"), "\"x402: bindu\" needs \"form: http-402\"",
                            error);
    return true;
}

static bool check_replay_agent(const struct yamlx *agent, struct error *error)
{
    const struct yamlx *card = yamlx_get(agent, "card");
    if (card && card->kind == YAMLX_MAP)
        return spec_fail_at(card, "a recorded card is served unchanged", error);
    return spec_excludes(agent, "fixture", WORDS("dialect"), error);
}

static const struct shape agent_dialect = {.words = WORDS("bindu", "0.3", "1.0")};
static const struct shape signs = {.scalars = SHAPE_BOOLEAN,
                                   .words = WORDS("tampered", "partly", "other-key")};
static const struct shape did_document = {.scalars = SHAPE_BOOLEAN,
                                          .words = WORDS("hang", "other-id")};
static const struct shape token = {.scalars = SHAPE_TEXT | SHAPE_BOOLEAN};
static const struct shape public_key = {.scalars = SHAPE_TEXT, .check = check_key};
static const struct shape fault = {.scalars = SHAPE_TEXT, .check = check_fault};
static const struct shape card = {.words = WORDS("false", "hang", "flaky"), .values = &shape_any};
static const struct shape redirect = {.words = WORDS("slash", "other-origin")};
static const struct shape host = {
    .fields = FIELDS({"wait_for", &spec_condition, "What must happen before it answers anything"},
                     {"shared", &shape_boolean, "Whether the origin's card is another agent's"},
                     {"guards_card", &shape_boolean, "Whether the card needs credentials too"},
                     {"redirect", &redirect, "Where it sends a request for the endpoint"}),
};
static const struct shape catalog = {.words = WORDS("false"), .values = &shape_any};
static const struct shape replies = {.items = &agent_reply_shape, .check = spec_check_not_empty};
static const struct shape form = {.words = WORDS("state", "a2a-x402", "a2a-x402-executor",
                                                 "a2a-x402-embedded", "http-402", "route")};
static const struct shape x402 = {.words = WORDS("1", "2", "bindu")};
static const struct shape price = {.scalars = SHAPE_TEXT, .check = check_price};
static const struct shape prompt_place = {.words = WORDS("status", "history", "artifact")};
static const struct shape settlement = {.words = WORDS(X402_MISHAPS)};
static const struct shape after_payment = {.words = WORDS("close", "reset", "hang", "quote")};

/* clang-format off */
#define AGENT_FIELDS \
    {"skill", &shape_text, "The id of its one skill"}, \
    {"dialect", &agent_dialect, "The A2A dialect that it speaks"}, \
    {"card", &card, "What becomes of its card, or members to merge into it"}, \
    {"catalog", &catalog, "Members to merge into its entry in the plan, or false for no entry"}

/* For the kinds that make their own replies. */
#define LIVE_AGENT_FIELDS \
    AGENT_FIELDS, \
    {"fault", &fault, "The one rule that it breaks"}, \
    {"tenant", &shape_text, "The tenant that every request must name"}, \
    {"host", &host, "What the platform or proxy in front of it does"}, \
    {"signs", &signs, "Whether and how it signs its artifacts"}, \
    {"did_document", &did_document, "What becomes of its DID document"}, \
    {"demands_token", &token, "The bearer token that calls must carry, or true for any"}, \
    {"demands_signature", &shape_boolean, "Whether calls must be signed"}, \
    {"caller_key", &public_key, "The base58 key that they must be signed with"}
/* clang-format on */

static const struct shape binding = {.words = WORDS("jsonrpc", "rest")};
static const struct shape echo_agent = {
    .fields = FIELDS(
        LIVE_AGENT_FIELDS, {"binding", &binding, "The only binding that it serves"},
        {"streaming", &shape_boolean, "Whether it streams"},
        {"push", &shape_boolean, "Whether it sends push notifications"},
        {"extended_card", &shape_boolean, "Whether callers with a token get an extended card"},
        {"signs_card", &shape_boolean, "Whether its card has a signature"},
        {"strict_modes", &shape_boolean, "Whether it takes only plain text and JSON"},
        {"other_token", &shape_text, "The bearer token of a second caller"},
        {"requires_extension", &shape_text, "The URI of an extension that calls must ask for"},
        {"work_ms", &shape_count, "How long its long task works"}),
    .check = check_echo_agent,
};
static const struct shape script_agent = {
    .fields =
        FIELDS(LIVE_AGENT_FIELDS,
               {"own_contexts", &shape_boolean, "Whether it refuses a client's own contextId"},
               {"replies", &replies, "Its answers to messages and polls", .required = true}),
    .check = check_live_agent,
};
static const struct shape payment_agent = {
    .fields = FIELDS(LIVE_AGENT_FIELDS,
                     {"form", &form, "How it demands and takes a payment", .required = true},
                     {"x402", &x402, "The x402 version"}, {"price", &price, "Such as 0.01 USDC"},
                     {"prompt", &shape_text, "What it asks"},
                     {"prompt_in", &prompt_place, "Where the task holds the prompt"},
                     {"result", &shape_text, "Its answer once paid"},
                     {"out_of_band", &shape_boolean, "Whether continuing the task counts as paid"},
                     {"settlement", &settlement, "What goes wrong in settling a good payment"},
                     {"after_payment", &after_payment, "What it does with a good payment"}),
    .check = check_payment_agent,
};
static const struct shape replay_agent = {
    .fields =
        FIELDS(AGENT_FIELDS,
               {"fixture", &shape_text, "A folder, or a bundled fixture's name", .required = true},
               {"live_id", &shape_boolean, "Whether replies bear the request's JSON-RPC id"},
               {"live_origin", &shape_boolean,
                "Whether replies bear this agent's address; true by default"}),
    .check = check_replay_agent,
};

const struct shape agent_shape = {
    .tag = "kind",
    .variants = FIELDS({"echo", &echo_agent, "Repeats each message"},
                       {"script", &script_agent, "Answers from a list"},
                       {"payment", &payment_agent, "Demands payment, and checks it"},
                       {"replay", &replay_agent, "Serves a fixture"}),
};

const struct shape pay_shape = {
    .fields = FIELDS(
        {"agent", &shape_text, "The payment agent to pay", .required = true},
        {"as", &shape_text, "The capture that keeps the payment", .required = true},
        {"amount", &spec_text_or_integer, "Another amount, in the smallest unit"},
        {"pay_to", &shape_text, "Another payee"}, {"network", &shape_text, "Another network"},
        {"valid_after", &spec_text_or_integer, "When it becomes valid, in Unix seconds"},
        {"valid_before", &spec_text_or_integer, "When it expires, in Unix seconds"},
        {"nonce", &spec_text_or_integer, "Its nonce, in place of a fresh one"}),
};
