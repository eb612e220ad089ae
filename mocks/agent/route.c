/* Sorts an agent's requests: to the card, the DID document, or the binding that has the path. */
#include "mocks/agent/behaviour.h"
#include "mocks/agent/binding.h"

static void send_status(struct mock_exchange *exchange, int status, const char *text)
{
    mock_exchange_note(exchange, ", answered HTTP %d", status);
    mock_exchange_respond(exchange, status, "text/plain", span_of(text));
}

/* Deals with a request for the card if the spec says that it is not to arrive. */
static bool withhold_card(struct mock_agent *agent, struct mock_exchange *exchange)
{
    const json_t *card = json_object_get(agent->spec, "card");
    if (jsonx_is(agent->spec, "card", "hang")) {
        mock_exchange_note(exchange, ", not answered: hang");
        mock_exchange_end(exchange, MOCK_HANG);
    } else if (jsonx_is(agent->spec, "card", "flaky")) {
        if (agent->card_requests++)
            return false;
        send_status(exchange, 503, "Try again");
    } else if (card && !json_is_object(card)) {
        send_status(exchange, 404, "Not Found");
    } else {
        return false;
    }
    return true;
}

static void start_entry(const struct mock_agent *agent, struct mock_exchange *exchange,
                        bool for_card)
{
    struct journal_entry *entry = mock_exchange_entry(exchange);
    const json_t *body = mock_exchange_json(exchange);
    const char *rpc = jsonx_text(body, "method");
    if (!entry)
        return;
    if (for_card)
        entry->kind = JOURNAL_CARD;
    else /* an attempt counts, even in another dialect or at another path */
        call_classify(agent, exchange, dialect_operation_in_any(span_of(rpc)),
                      json_object_get(body, "params"));
    if (rpc)
        mock_exchange_note(exchange, "%s", rpc);
    else
        mock_exchange_note(exchange, "%s %s", entry->request.method, entry->request.path);
}

/* The rest of `path` if it lies at or below the endpoint, where the endpoint is "/"; else NULL. */
static const char *below_endpoint(const struct mock_agent *agent, const char *path)
{
    struct span rest = span_of(path);
    if (!span_skip(&rest, agent->path))
        return NULL;
    if (agent->has_many_endpoints && rest.size && !span_starts_with(rest, "/."))
        rest = span_from(rest, 1 + strcspn(rest.data + 1, "/"));
    if (!rest.size)
        return "/";
    return span_starts_with(rest, "/") ? rest.data : NULL;
}

bool agent_takes_post(struct mock_exchange *exchange)
{
    if (span_is(span_of(mock_exchange_request(exchange)->method), "POST"))
        return true;
    mock_exchange_add_header(exchange, "Allow", "POST");
    send_status(exchange, 405, "Method Not Allowed");
    return false;
}

void agent_tamper(void *arg, const char *tags, struct mock_reply *reply)
{
    const struct mock_agent *agent = arg;
    if (tags)
        fault_apply(agent->fault, tags, reply);
}

static void tag(const struct mock_agent *agent, struct mock_exchange *exchange, const char *what)
{
    char *tags = buf_format("%s %s", what, agent->dialect->name);
    mock_exchange_tag(exchange, tags);
    free(tags);
}

static bool is_card_path(struct span path)
{
    const struct dialect *const *dialect = dialects;
    while (*dialect && !span_is(path, (*dialect)->card_path))
        dialect++;
    return *dialect;
}

static const char *own_card_path(const struct mock_agent *agent)
{
    if (breaks(agent, "bindu.gateway-card"))
        return dialect_0_3.card_path;
    return breaks(agent, "card.location") ? dialect_bindu.card_path : agent->dialect->card_path;
}

/* With a hint, for a client that expected another dialect. */
static void refuse_path(const struct mock_agent *agent, struct mock_exchange *exchange)
{
    struct journal_entry *entry = mock_exchange_entry(exchange);
    if (entry &&
        (strcmp(entry->request.method, "POST") == 0 || strstr(entry->request.path, "/tasks/")))
        entry->rule = "interface";
    if (breaks(agent, "interface.answers")) {
        mock_exchange_respond(exchange, 404, "text/html",
                              span_of("<!DOCTYPE html><title>Not Found</title>"));
        return;
    }
    char *text = buf_format("Not Found. This agent's dialect is %s, which has its card at %s",
                            agent->dialect->name, agent->dialect->card_path);
    char *advised = agent_advise(agent, text);
    send_status(exchange, 404, advised);
    free(advised);
    free(text);
}

/* Hands a request to the binding that has its path. False if none has. */
static bool serve_call(struct mock_agent *agent, struct mock_exchange *exchange, struct span path)
{
    if (!span_skip(&path, agent->calls_path + strlen(agent->path)))
        return false;
    if (!path.size)
        path = span_of("/");
    for (const struct binding *const *binding = bindings; *binding; binding++) {
        struct span rest = path;
        if ((*binding)->path && agent_binds(agent, *binding) &&
            span_skip(&rest, (*binding)->path) && span_skip(&rest, "/") &&
            (*(*binding)->path || !rest.size)) {
            (*binding)->serve(call_new(agent, exchange, *binding), rest);
            return true;
        }
    }
    return false;
}

static void serve_endpoint(struct mock_agent *agent, struct mock_exchange *exchange,
                           struct span path)
{
    bool is_get = span_is(span_of(mock_exchange_request(exchange)->method), "GET");
    if (span_is(path, IDENTITY_RESOLVE_PATH)) {
        tag(agent, exchange, "did");
        if (agent_takes_post(exchange))
            identity_resolve(agent->identity, exchange);
    } else if (is_get && span_is(path, AGENT_KEYS_PATH)) {
        tag(agent, exchange, "keys");
        mock_exchange_respond_json(exchange, 200, card_new_keys(agent));
    } else if (!serve_call(agent, exchange, path)) {
        refuse_path(agent, exchange);
    }
}

void agent_serve(void *arg, struct mock_exchange *exchange)
{
    struct mock_agent *agent = arg;
    const struct behaviour *behaviour = agent->behaviour;
    const struct http_request *request = mock_exchange_request(exchange);
    const char *below = below_endpoint(agent, request->path);
    struct span path = span_of(below ? below : request->path);
    bool for_card = span_is(span_of(request->method), "GET") && is_card_path(path);
    mock_exchange_wait_for(exchange, jsonx_get(agent->spec, "host.wait_for"));
    if (agent_host_redirect(agent, exchange))
        return;
    start_entry(agent, exchange, for_card);
    if (agent->fault)
        tag(agent, exchange, for_card ? "card" : "unknown");
    if (for_card && !agent_host_admit_to_card(agent, exchange, below != NULL))
        return;

    bool for_own_card = for_card && (behaviour->serve_bytes || span_is(path, own_card_path(agent)));
    if (for_own_card && withhold_card(agent, exchange))
        return;
    if (request->body_too_large)
        send_status(exchange, 413, mock_exchange_json_flaw(exchange));
    else if (behaviour->serve_bytes)
        behaviour->serve_bytes(agent->state, exchange, path.data);
    else if (for_own_card)
        card_serve(agent, exchange);
    else if (below)
        serve_endpoint(agent, exchange, path);
    else
        refuse_path(agent, exchange);
}

void agent_serve_door(void *arg, struct mock_exchange *exchange)
{
    const struct door *door = arg;
    mock_exchange_wait_for(exchange, jsonx_get(door->agent->spec, "host.wait_for"));
    start_entry(door->agent, exchange, false);
    door->binding->serve(call_new(door->agent, exchange, door->binding),
                         span_of(mock_exchange_request(exchange)->path));
}
