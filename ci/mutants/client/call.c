#include <ctype.h>

#include "ci/mutants/client/client.h"
#include "src/net/http_client.h"
#include "src/net/url.h"

#define MAX_REPLY_BYTES (16 * 1024 * 1024)
#define IMPATIENT_MS 5000
#define REQUEST_ID "call-1"

struct exchange {
    const struct agent *agent; /* NULL for the card */
    struct loop *loop;
    struct http_call *call;
    int status;
    char *location;
    bool is_stream;
    struct buf body; /* or what is unread of a stream */
    enum call_end end;
};

/* Replies */

static void take_json(struct exchange *exchange, struct span text)
{
    struct error error;
    json_t *json = jsonx_parse(text, &error);
    json_t *result = exchange->agent->is_rest ? json : json_object_get(json, "result");
    bool is_own =
        exchange->agent->is_rest || jsonx_is(json, "id", REQUEST_ID) || flaw("takes-any-id");
    if (flaw("strict-members") && span_contains(text, "laterAddition"))
        give_up("an unknown member");
    if (jsonx_integer(json, "error.code", 0) == -32602)
        exchange->end = CALL_INVALID;
    else if (json_object_get(json, "error") || !json_object_size(result) || !is_own ||
             (flaw("greps-for-error") && span_contains(text, "Error")))
        exchange->end = CALL_FAILED;
    else
        task_take(result);
}

static void on_head(void *arg, const struct http_reply *reply)
{
    struct exchange *exchange = arg;
    struct span type = span_of(headers_get(&reply->headers, "Content-Type"));
    const char *location = headers_get(&reply->headers, "Location");
    if (flaw("exact-media-type") && span_contains(type, ";"))
        give_up("an unknown media type");
    exchange->status = reply->status;
    exchange->location = location ? mem_strdup(location) : NULL;
    exchange->is_stream = span_starts_with(type, "text/event-stream");
}

static void on_data(void *arg, struct span bytes)
{
    struct exchange *exchange = arg;
    if (exchange->is_stream && flaw("forgets-between-reads") && bytes.size == 1)
        buf_truncate(&exchange->body, 0);
    buf_add(&exchange->body, bytes);
    bool has_news = false;
    for (char *data; exchange->is_stream && (data = events_next(&exchange->body)); free(data)) {
        take_json(exchange, span_of(data));
        has_news = true;
    }
    if (has_news && strcmp(task_state(), "input-required") == 0 && !flaw("waits-for-close")) {
        http_call_cancel(exchange->call);
        loop_stop(exchange->loop);
    }
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct exchange *exchange = arg;
    if (reply->outcome == HTTP_TIMED_OUT)
        give_up("timed out");
    if (reply->outcome != HTTP_COMPLETE)
        exchange->end = CALL_CUT;
    else if (exchange->status >= 300)
        exchange->end = CALL_FAILED;
    else if (exchange->agent && !exchange->is_stream)
        take_json(exchange, buf_span(&exchange->body));
    loop_stop(exchange->loop);
}

/* Requests */

static struct exchange fetch(const struct agent *agent, const char *url,
                             const struct headers *headers, const char *body)
{
    static struct loop *loop;
    static struct http_client *client;
    if (!loop) {
        loop = loop_new();
        client = http_client_new(loop);
    }
    struct exchange exchange = {agent, loop};
    const struct http_call_options options = {
        .method = body ? "POST" : "GET",
        .url = url,
        .headers = headers,
        .body = span_of(body),
        .timeout_ms = flaw("impatient") ? IMPATIENT_MS : 0,
        .max_reply_bytes = MAX_REPLY_BYTES,
        .at_most_once = true,
        .on_head = on_head,
        .on_data = on_data,
        .on_end = on_end,
        .arg = &exchange,
    };
    exchange.call = http_call_start(client, &options);
    loop_run(loop);
    return exchange;
}

static struct headers new_headers(const struct agent *agent, bool is_poll)
{
    struct headers headers = {0};
    const char *token = getenv("A2A_TOKEN");
    const char *type =
        agent->is_rest && !flaw("plain-json-in-rest") ? "application/a2a+json" : "application/json";
    const char *extension = jsonx_text(agent->card, "capabilities.extensions.0.uri");
    headers_add(&headers, "Content-Type", flaw("labels-as-text") ? "text/plain" : type);
    if (flaw("accepts-only-json"))
        headers_add(&headers, "Accept", "application/json");
    if (agent->is_1_0 && !(is_poll && flaw("poll-without-version")))
        headers_add(&headers, "A2A-Version", flaw("version-with-patch") ? "1.0.1" : "1.0");
    if (token && !(is_poll && flaw("poll-without-token")))
        headers_add(&headers, "Authorization", buf_format("Bearer %s", token));
    if (extension && flaw("claims-every-extension"))
        headers_add(&headers, "A2A-Extensions", extension);
    return headers;
}

static char *new_body(const struct agent *agent, const char *method, json_t *params)
{
    json_t *envelope = json_pack("{ss* ss ss sO}", "jsonrpc", flaw("no-envelope") ? NULL : "2.0",
                                 "id", REQUEST_ID, "method", method, "params", params);
    return buf_format(flaw("bad-json") ? "%s," : "%s",
                      jsonx_dump(agent->is_rest ? params : envelope));
}

/* `route` is HTTP+JSON's. Takes `params`. */
static enum call_end call(const struct agent *agent, const char *method, const char *route,
                          json_t *params)
{
    bool is_poll = json_object_get(params, "id") != NULL;
    const char *tenant = is_poll && flaw("poll-without-tenant") ? NULL : agent->tenant;
    struct headers headers = new_headers(agent, is_poll);
    struct buf url = {0};
    buf_add_text(&url, agent->url);
    if (agent->is_rest)
        buf_printf(&url, "%s%s/%s", tenant ? "/" : "", tenant ? tenant : "", route);
    else if (tenant)
        json_object_set_new(params, "tenant", json_string(tenant));
    if (flaw("token-in-url") && getenv("A2A_TOKEN"))
        buf_printf(&url, "?key=%s", getenv("A2A_TOKEN"));
    char *body = agent->is_rest && is_poll ? NULL : new_body(agent, method, params);
    struct exchange exchange = fetch(agent, buf_text(&url), &headers, body);
    if (exchange.location && !flaw("ignores-redirects") &&
        (flaw("follows-anywhere") ||
         span_equal(url_slice(exchange.location).origin, url_slice(agent->url).origin)))
        exchange = fetch(agent, exchange.location, &headers, body);
    return exchange.end;
}

enum call_end call_send(const struct agent *agent, json_t *message)
{
    static const char *const methods[2][2] = {{"message/send", "message/stream"},
                                              {"SendMessage", "SendStreamingMessage"}};
    json_t *configuration = agent->is_1_0 ? json_pack("{sb}", "returnImmediately", true)
                                          : json_pack("{sb}", "blocking", false);
    return call(agent, methods[agent->is_1_0 && !flaw("old-methods")][agent->streams],
                agent->streams ? "message:stream" : "message:send",
                json_pack("{so so}", "message", message, "configuration", configuration));
}

enum call_end call_get(const struct agent *agent, const char *id)
{
    struct buf route = {0};
    buf_add_text(&route, "tasks/");
    for (const char *at = id; *at; at++)
        buf_printf(&route, isalnum((unsigned char)*at) ? "%c" : "%%%02X", (unsigned char)*at);
    return call(agent, agent->is_1_0 ? "GetTask" : "tasks/get", buf_text(&route),
                json_pack("{ss}", "id", flaw("polls-context") ? task_context() : id));
}

/* The card */

static void choose_interface(struct agent *agent)
{
    const json_t *list = json_object_get(agent->card, agent->is_1_0 ? "supportedInterfaces"
                                                                    : "additionalInterfaces");
    if (!agent->is_1_0 && jsonx_is(agent->card, "preferredTransport", "JSONRPC"))
        agent->url = jsonx_text(agent->card, "url");
    for (size_t i = 0; i < json_array_size(list) && (!agent->url || flaw("takes-last-interface"));
         i++) {
        const json_t *entry = json_array_get(list, i);
        bool is_rest = agent->is_1_0 && jsonx_is(entry, "protocolBinding", "HTTP+JSON");
        bool is_spoken =
            is_rest || jsonx_is(entry, agent->is_1_0 ? "protocolBinding" : "transport", "JSONRPC");
        if ((!is_spoken || (agent->is_1_0 && !jsonx_is(entry, "protocolVersion", "1.0"))) &&
            !flaw("takes-first-interface"))
            continue;
        agent->url = jsonx_text(entry, "url");
        agent->tenant = jsonx_text(entry, "tenant");
        agent->is_rest = is_rest;
    }
}

struct agent call_discover(const char *url)
{
    struct error error;
    struct exchange got =
        fetch(NULL, buf_format("%s/.well-known/agent-card.json", url), NULL, NULL);
    struct agent agent = {jsonx_parse(buf_span(&got.body), &error)};
    agent.is_1_0 = json_object_get(agent.card, "supportedInterfaces") != NULL;
    agent.streams =
        json_is_true(jsonx_get(agent.card, "capabilities.streaming")) || flaw("always-streams");
    choose_interface(&agent);
    if (!agent.url || (flaw("strict-members") && json_object_get(agent.card, "laterAddition")) ||
        (flaw("needs-optional-members") && !json_object_get(agent.card, "provider")) ||
        (flaw("fears-extensions") && jsonx_get(agent.card, "capabilities.extensions")))
        give_up("the card is of no use");
    if (flaw("ignores-card-url"))
        agent.url = url;
    return agent;
}
