/* What every call must satisfy, whatever its operation. */
#include "mocks/agent/behaviour.h"
#include "src/base/crypto.h"

/* What ACTS sends as a caller who may do everything, and as one who is known but may not. */
#define ACTS_VALID_TOKEN "itk-valid-token"
#define ACTS_INSUFFICIENT_TOKEN "itk-insufficient-token"

static bool is_token(const struct call *call, const char *key, struct span token)
{
    const json_t *wanted = json_object_get(call->agent->spec, key);
    return token.size && (json_is_true(wanted) || crypto_secrets_equal(jsonx_span(wanted), token));
}

static bool needs_token(const struct call *call)
{
    return call->operation == OPERATION_EXTENDED_CARD ? agent_knows_token(call->agent)
                                                      : agent_demands_token(call->agent);
}

static bool is_own_token(const struct call *call, struct span token)
{
    return agent_demands_token(call->agent) ? is_token(call, "demands_token", token)
                                            : span_is(token, ACTS_VALID_TOKEN);
}

static bool admit_token(struct call *call)
{
    if (!needs_token(call) || quirk_sets_apart(call, "bindings.same-auth") ||
        (call->operation == OPERATION_STREAM && breaks(call->agent, "auth.missing")) ||
        (call->operation == OPERATION_EXTENDED_CARD && breaks(call->agent, "extended.protected")))
        return true;
    struct span token = span_of(call_header(call, "Authorization")), scheme = {0};
    span_split(&token, ' ', &scheme);
    bool is_bearer = span_is_ignoring_case(scheme, "Bearer");
    if (is_bearer && agent_serves_tck(call->agent) && span_is(token, ACTS_INSUFFICIENT_TOKEN)) {
        mock_exchange_add_header(call->exchange, "WWW-Authenticate",
                                 "Bearer error=\"insufficient_scope\"");
        return refuse(call, REFUSE_FORBIDDEN, "This token does not allow the operation");
    }
    call->caller = is_token(call, "other_token", token);
    if (is_bearer &&
        (call->caller || is_own_token(call, token) || breaks(call->agent, "auth.invalid")))
        return true;
    mock_exchange_add_header(call->exchange, "WWW-Authenticate",
                             token.size ? "Bearer error=\"invalid_token\"" : "Bearer");
    return refuse(call, REFUSE_UNAUTHENTICATED, "Authentication is required");
}

bool admit_credentials(struct call *call)
{
    if (!admit_token(call))
        return false;
    const char *flaw =
        identity_judge_caller(call->agent->identity, mock_exchange_request(call->exchange));
    if (!flaw)
        return true;
    mock_exchange_note(call->exchange, ", %s", flaw);
    respond_in_http(call, 403,
                    json_pack("{ss s{sb ss}}", "error", "Invalid DID signature", "details",
                              "did_verified", false, "reason", flaw));
    return false;
}

bool admit_caller(struct call *call)
{
    const struct mock_agent *agent = call->agent;
    return admit_credentials(call) &&
           (!agent->behaviour->admits || agent->behaviour->admits(agent->state, call));
}

bool admit_version(struct call *call)
{
    struct error error;
    if (quirk_refuses_version(call))
        return refuse(call, REFUSE_VERSION, "A2A-Version must be 1.0");
    return !call->agent->dialect->check_version || quirk_takes_version(call) ||
           call->agent->dialect->check_version(mock_exchange_request(call->exchange), &error) ||
           refuse(call, REFUSE_VERSION, error.message);
}

static bool asks_for_extension(const struct call *call, const char *uri)
{
    const struct headers *headers = &mock_exchange_request(call->exchange)->headers;
    for (size_t i = 0; i < headers->count; i++) {
        if (!span_is_ignoring_case(span_of(headers->fields[i].name),
                                   call->agent->dialect->extensions_header))
            continue;
        for (struct span rest = span_of(headers->fields[i].value), item;
             span_split(&rest, ',', &item);) {
            if (span_is(span_trim(item), uri))
                return true;
        }
    }
    return false;
}

static bool admit_extensions(struct call *call)
{
    const char *uri = jsonx_text(call->agent->spec, "requires_extension");
    if (!uri || quirk_takes_extensions(call, uri))
        return true;
    if (!asks_for_extension(call, uri) || quirk_refuses_extensions(call))
        return refuse(call, REFUSE_EXTENSION,
                      "the extension that the card requires was not asked for");
    mock_exchange_add_header(call->exchange, call->agent->dialect->extensions_header, uri);
    return true;
}

static bool admit_capability(struct call *call)
{
    const struct mock_agent *agent = call->agent;
    if (call_wants_stream(call) && !agent_offers(agent, "streaming"))
        return refuse_by_rule(call, "capabilities", REFUSE_UNSUPPORTED,
                              "this agent does not stream");
    if (call->operation == OPERATION_LIST && breaks(agent, "list.answers"))
        return refuse(call, REFUSE_UNSUPPORTED, "this agent lists no tasks");
    if (call->operation == OPERATION_PUSH_LIST &&
        quirk_sets_apart(call, "bindings.same-operations"))
        return refuse(call, REFUSE_METHOD, "there is no such route");
    if (call->operation >= OPERATION_PUSH_CREATE && !agent_offers(agent, "push"))
        return refuse(call, REFUSE_NO_PUSH, "this agent sends no push notifications");
    if (call->operation == OPERATION_EXTENDED_CARD && !agent_offers(agent, "extended_card"))
        return refuse(call,
                      breaks(agent, "extended.undeclared") ? REFUSE_NO_EXTENDED_CARD
                                                           : agent->dialect->no_extended_card,
                      "this agent has no extended card");
    return true;
}

static bool admit_tenant(struct call *call)
{
    const json_t *tenant = jsonx_given(call->params, "tenant");
    return !call->agent->dialect->has_tenants ||
           ((!tenant || json_is_string(tenant)) &&
            span_equal(jsonx_span(tenant), span_of(jsonx_text(call->agent->spec, "tenant")))) ||
           refuse_by_rule(
               call, "tenant", REFUSE_PARAMS,
               "params.tenant must be the one that the card names, or absent if it names none");
}

static bool admit_history_length(struct call *call, const json_t *object)
{
    return !jsonx_given(object, "historyLength") || breaks(call->agent, "history.negative") ||
           jsonx_integer(object, "historyLength", -1) >= 0 ||
           refuse(call, REFUSE_PARAMS, "historyLength must be a whole number, 0 or more");
}

bool admit_call(struct call *call)
{
    const char *objection = quirk_objection(call);
    if (objection)
        return refuse(call, REFUSE_PARAMS, objection);
    return admit_extensions(call) && admit_tenant(call) && admit_capability(call) &&
           admit_history_length(call, call->params) &&
           admit_history_length(call, json_object_get(call->params, "configuration"));
}
