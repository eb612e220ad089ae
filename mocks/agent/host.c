/* What stands in front of an agent, as a platform, a proxy or a web framework does: its `host`. */
#include "mocks/agent/binding.h"

#define OWN_ADDRESS "127.0.0.1"
#define OTHER_NAME "localhost" /* another origin, whose requests still come to this mock */

/* A new string, or NULL if the request is not redirected. */
static char *new_location(const struct mock_agent *agent, const struct http_request *request)
{
    struct span url = span_of(agent->calls_url);
    if (!span_is(span_of(request->path), agent->calls_path))
        return NULL;
    if (jsonx_is(agent->spec, "host.redirect", "slash"))
        return buf_format("%s/", agent->calls_url);
    if (!jsonx_is(agent->spec, "host.redirect", "other-origin"))
        return NULL;

    size_t at = span_find(url, span_of(OWN_ADDRESS));
    return buf_format("%.*s" OTHER_NAME "%.*s/", SPAN_ARGS(span_slice(url, 0, at)),
                      SPAN_ARGS(span_from(url, at + strlen(OWN_ADDRESS))));
}

/* As Starlette does it: the whole URL, and no body. */
bool agent_host_redirect(struct mock_agent *agent, struct mock_exchange *exchange)
{
    const struct http_request *request = mock_exchange_request(exchange);
    char *location = new_location(agent, request);
    if (!location)
        return false;

    mock_exchange_note(exchange, "%s %s, answered HTTP 307", request->method, request->path);
    mock_exchange_add_header(exchange, "Location", location);
    mock_exchange_respond(exchange, 307, NULL, span_of(""));
    free(location);
    return true;
}

bool agent_host_admit_to_card(struct mock_agent *agent, struct mock_exchange *exchange,
                              bool is_below_endpoint)
{
    if (!is_below_endpoint && json_is_true(jsonx_get(agent->spec, "host.shared"))) {
        const struct card_facts neighbour = {"neighbour", "http://" OWN_ADDRESS "/",
                                             "did:bindu:assay:neighbour:0", "say"};
        mock_exchange_note(exchange, ", answered with another agent's card");
        mock_exchange_respond_json(exchange, 200, dialect_bindu.new_card(&neighbour));
        return false;
    }
    if (!json_is_true(jsonx_get(agent->spec, "host.guards_card")))
        return true;
    struct call *call = call_new(agent, exchange, bindings[0]);
    if (!admit_credentials(call))
        return false;
    call_close(call);
    return true;
}
