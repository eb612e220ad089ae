/* The card and the extended card. Neither has a member that a 1.0 signature would leave out. */
#include "mocks/agent/engine.h"
#include "src/base/version.h"

static bool is_strict(const struct reference *agent)
{
    return json_is_true(json_object_get(agent->spec, "strict_modes"));
}

bool card_takes_media_type(const struct reference *agent, struct span media_type)
{
    struct span essence = {0};
    span_split(&media_type, ';', &essence);
    return !is_strict(agent) || span_is_ignoring_case(span_trim(essence), "text/plain") ||
           span_is_ignoring_case(span_trim(essence), "application/json");
}

static void add_interface(const struct reference *agent, json_t *list, const char *binding,
                          const char *path)
{
    json_t *url = jsonx_format("%s%s", mock_agent_url(agent->mock), path);
    json_array_append_new(list, agent->is_1_0
                                    ? json_pack("{so ss ss ss*}", "url", url, "protocolBinding",
                                                binding, "protocolVersion", "1.0", "tenant",
                                                jsonx_text(agent->spec, "tenant"))
                                    : json_pack("{so ss}", "url", url, "transport", binding));
}

static void add_interfaces(const struct reference *agent, json_t *card)
{
    json_t *list = json_array();
    if (reference_binds(agent, "jsonrpc"))
        add_interface(agent, list, "JSONRPC", "");
    if (reference_binds(agent, "rest"))
        add_interface(agent, list, "HTTP+JSON", REFERENCE_REST_PATH);
    if (breaks(agent, "interface.answers"))
        add_interface(agent, list, "JSONRPC", "/missing");
    if (agent->is_1_0)
        json_object_set_new(card, "supportedInterfaces", list);
    else
        json_object_update_new(card, json_pack("{ss sO sO so}", "protocolVersion", "0.3.0", "url",
                                               jsonx_get(list, "0.url"), "preferredTransport",
                                               jsonx_get(list, "0.transport"),
                                               "additionalInterfaces", list));
}

static void add_capabilities(const struct reference *agent, json_t *card)
{
    const char *required = jsonx_text(agent->spec, "requires_extension");
    json_t *extensions = json_array();
    json_t *capabilities = json_pack("{sb sb}", "streaming", reference_offers(agent, "streaming"),
                                     "pushNotifications", reference_offers(agent, "push"));
    if (identity_signs(agent->identity))
        json_array_append_new(extensions, json_pack("{ss}", "uri", mock_agent_did(agent->mock)));
    if (required)
        json_array_append_new(extensions,
                              json_pack("{ss ss sb}", "uri", required, "description",
                                        "Every call must ask for this", "required", true));
    if (json_array_size(extensions))
        json_object_set(capabilities, "extensions", extensions);
    json_decref(extensions);
    if (reference_offers(agent, "extended_card"))
        json_object_set_new(
            agent->is_1_0 ? capabilities : card,
            agent->is_1_0 ? "extendedAgentCard" : "supportsAuthenticatedExtendedCard", json_true());
    json_object_set_new(card, "capabilities", capabilities);
}

static void add_security(const struct reference *agent, json_t *card, bool as_proto)
{
    const json_t *token = json_object_get(agent->spec, "demands_token");
    if (!token || json_is_false(token))
        return;
    json_object_set_new(
        card, "securitySchemes",
        as_proto ? json_pack("{s{s{ss}}}", "bearer", "httpAuthSecurityScheme", "scheme", "Bearer")
                 : json_pack("{s{ss ss}}", "bearer", "type", "http", "scheme", "bearer"));
    json_object_set_new(card, agent->is_1_0 ? "securityRequirements" : "security",
                        as_proto ? json_pack("[{s{s{s[s]}}}]", "schemes", "bearer", "list", "echo")
                                 : json_pack("[{s[]}]", "bearer"));
}

static json_t *new_skill(const char *id, const char *description)
{
    return json_pack("{ss ss ss s[s] s[s]}", "id", id, "name", id, "description", description,
                     "tags", "mock", "examples", "Hello there");
}

static json_t *new_card(const struct reference *agent, bool extended, bool is_rest)
{
    json_t *skills = work_new_skills();
    json_t *modes =
        json_pack("[ss s*]", "text/plain", "application/json", is_strict(agent) ? NULL : "*/*");
    json_array_insert_new(
        skills, 0, new_skill(mock_agent_skill(agent->mock), "Repeats the text of a message"));
    if (extended)
        json_array_append_new(skills, new_skill("confide", "Repeats text for a known caller"));
    json_t *card =
        json_pack("{ss ss ss s{ss ss} so s[ss] so}", "name", agent->name, "description",
                  "A mock agent", "version", ASSAY_VERSION, "provider", "organization", "Assay",
                  "url", mock_agent_url(agent->mock), "defaultInputModes", modes,
                  "defaultOutputModes", "text/plain", "application/json", "skills", skills);
    add_interfaces(agent, card);
    add_capabilities(agent, card);
    add_security(agent, card, agent->is_1_0 || is_rest);
    jsonx_merge(card, json_object_get(agent->spec, "card"));
    if (json_is_true(json_object_get(agent->spec, "signs_card")))
        card_sign(agent, card);
    return card;
}

void serve_card(struct reference *agent, struct mock_exchange *exchange)
{
    if (span_starts_with(span_of(mock_agent_url(agent->mock)), "https://"))
        mock_exchange_add_header(exchange, "Strict-Transport-Security", "max-age=31536000");
    mock_exchange_respond_cacheable(exchange, 300, new_card(agent, false, false));
}

void serve_keys(struct reference *agent, struct mock_exchange *exchange)
{
    mock_exchange_tag(exchange, agent->is_1_0 ? "keys 1.0" : "keys 0.3");
    mock_exchange_respond_json(exchange, 200, card_new_keys(agent));
}

void serve_extended_card(struct call *call)
{
    if (breaks(call->agent, "extended.answered")) {
        refuse(call, REFUSE_INTERNAL, "the extended card could not be loaded");
        return;
    }
    mock_exchange_add_header(call->exchange, "Cache-Control", "private, no-cache");
    respond_result(call, new_card(call->agent, true, call->is_rest));
}
