/* A recorded agent as a scripted one: a reply for each message, which is how its task ended up. */
#include <ctype.h>

#include "harness/a2a/plain.h"
#include "harness/record/export.h"
#include "harness/traffic/sse_strict.h"

#define SIGNATURE_KEY "\"did.message.signature\""

static json_t *parse(const struct buf *body)
{
    struct error not_json;
    return jsonx_parse(buf_span(body), &not_json);
}

/* Takes `value`, and leaves out what is missing or empty. */
static void set_if_any(json_t *object, const char *key, json_t *value)
{
    if (json_string_length(value) || json_object_size(value) || json_array_size(value))
        json_object_set(object, key, value);
    json_decref(value);
}

static json_t *text_of(const json_t *parts)
{
    struct buf text = {0};
    for (size_t i = 0; i < json_array_size(parts); i++)
        buf_add(&text, jsonx_span(jsonx_get(json_array_get(parts, i), "text")));
    json_t *string = jsonx_string(buf_span(&text));
    buf_release(&text);
    return string;
}

/* A script is written in A2A 0.3's spelling. */
static json_t *respell_part(const json_t *part)
{
    if (jsonx_get(part, "data"))
        return json_pack("{ss sO}", "kind", "data", "data", jsonx_get(part, "data"));
    if (jsonx_get(part, "file"))
        return json_pack("{ss ss sO}", "kind", "file", "text", "", "file", jsonx_get(part, "file"));
    if (jsonx_get(part, "url") || jsonx_get(part, "raw"))
        return json_pack("{ss s{sO* sO*}}", "kind", "file", "file", "uri", jsonx_get(part, "url"),
                         "bytes", jsonx_get(part, "raw"));
    return json_pack("{ss so}", "kind", "text", "text",
                     jsonx_string(jsonx_span(jsonx_get(part, "text"))));
}

static json_t *respell_state(const json_t *state)
{
    struct span name = jsonx_span(state);
    span_skip(&name, "TASK_STATE_");
    char *text = span_copy(name);
    for (char *at = text; *at; at++)
        *at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
    json_t *respelt = jsonx_string(span_of(text));
    free(text);
    return respelt;
}

static void describe_artifacts(json_t *reply, const json_t *artifacts)
{
    json_t *parts = json_array();
    bool is_text = true;
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const json_t *own = jsonx_get(json_array_get(artifacts, i), "parts");
        for (size_t k = 0; k < json_array_size(own); k++) {
            json_t *part = respell_part(json_array_get(own, k));
            is_text = is_text && jsonx_is(part, "kind", "text");
            json_array_append_new(parts, part);
        }
    }
    set_if_any(reply, is_text ? "text" : "parts", is_text ? text_of(parts) : json_incref(parts));
    json_decref(parts);
}

/* A later plan quotes a paused task's ids, and A2A's x402 keeps its terms in the status message. */
static json_t *describe_rest(const json_t *task, const json_t *reply)
{
    bool is_paused = span_ends_with(jsonx_span(jsonx_get(reply, "state")), "-required");
    json_t *rest = is_paused ? json_pack("{sO* sO* sO*}", "id", jsonx_get(task, "id"), "contextId",
                                         jsonx_get(task, "contextId"), "context_id",
                                         jsonx_get(task, "context_id"))
                             : json_object();
    json_t *metadata = jsonx_get(task, "status.message.metadata");
    if (json_object_size(metadata))
        json_object_set_new(rest, "status", json_pack("{s{sO}}", "message", "metadata", metadata));
    return rest;
}

static json_t *describe_task(const json_t *task)
{
    json_t *reply = json_pack("{so}", "state", respell_state(jsonx_get(task, "status.state")));
    describe_artifacts(reply, jsonx_get(task, "artifacts"));
    const json_t *history = jsonx_get(task, "history");
    const json_t *last = json_array_get(history, json_array_size(history) - 1);
    if (jsonx_given(jsonx_get(task, "status"), "message"))
        json_object_set_new(reply, "message", text_of(jsonx_get(task, "status.message.parts")));
    else if (json_object_size(reply) == 1 && view_is_agents(last))
        set_if_any(reply, "history", text_of(jsonx_get(last, "parts")));
    set_if_any(reply, "metadata", json_incref(jsonx_get(task, "metadata")));
    set_if_any(reply, "task", describe_rest(task, reply));
    if (!jsonx_is(reply, "state", "completed") || json_object_size(reply) != 2 ||
        !jsonx_get(reply, "text"))
        return reply;
    json_t *text = json_incref(jsonx_get(reply, "text"));
    json_decref(reply);
    return text;
}

static json_t *describe_refusal(const struct fixture_response *response, const json_t *body)
{
    static const char *const telling[] = {"PAYMENT-REQUIRED", "PAYMENT-RESPONSE",
                                          "X-PAYMENT-RESPONSE", "WWW-Authenticate"};
    json_t *reply = json_object(), *headers = json_object();
    if (response->status != 200)
        json_object_set_new(reply, "status", json_integer(response->status));
    for (size_t i = 0; i < COUNT_OF(telling); i++)
        set_if_any(headers, telling[i],
                   jsonx_string(span_of(headers_get(&response->headers, telling[i]))));
    set_if_any(reply, "headers", headers);
    if (jsonx_get(body, "jsonrpc") && json_is_object(jsonx_get(body, "error")))
        json_object_set(reply, "error", jsonx_get(body, "error"));
    else
        json_object_set_new(reply, "body",
                            body ? jsonx_share(body) : jsonx_string(buf_span(&response->body)));
    return reply;
}

json_t *export_read_values(const struct fixture_response *response)
{
    json_t *values = json_array(), *whole = parse(&response->body);
    struct span rest = whole ? span_of("") : buf_span(&response->body);
    struct sse_strict reader = {.tolerant = true};
    struct sse_strict_event event;
    struct error passed_over;
    json_array_append_new(values, whole);
    while (sse_strict_next(&reader, &rest, &event, &passed_over) == SSE_STRICT_EVENT)
        json_array_append_new(values, jsonx_parse(event.data, &passed_over));
    sse_strict_release(&reader);
    return values;
}

static struct payload unwrap(const json_t *value, int status, enum operation operation)
{
    return jsonx_get(value, "jsonrpc") || jsonx_get(value, "result")
               ? view_rpc_result(value)
               : view_payload(NULL, operation, status, value);
}

/* A stream's events add up to a task. */
static json_t *describe_reply(const struct fixture_response *response)
{
    if (response->abandoned && !response->chunked)
        return json_pack("{ss}", "then", "hang");
    json_t *values = export_read_values(response), *task = NULL, *reply;
    bool is_stream = headers_have_media_type(&response->headers, "text/event-stream");
    struct payload last = {0};
    for (size_t i = 0; i < json_array_size(values); i++) {
        last = unwrap(json_array_get(values, i), response->status, is_stream ? OP_STREAM : OP_SEND);
        json_t *item = is_stream && last.kind != ITEM_NONE ? plain_item(&last, IN_1_0) : NULL;
        if (item)
            plain_apply(&task, item);
        json_decref(item);
    }
    if (task && !last.error)
        reply = describe_task(task);
    else if (jsonx_get(last.item, "status"))
        reply = describe_task(last.item);
    else if (last.item || jsonx_get(last.json, "result"))
        reply = json_pack("{ss so}", "as", "message", "text", text_of(view_parts(last.item)));
    else
        reply = describe_refusal(response, json_array_get(values, json_array_size(values) - 1));
    json_decref(task);
    json_decref(values);
    return reply;
}

/* The last poll for a message's task before the task got another; or else the message itself. */
static const struct fixture_exchange *find_outcome(const struct fixture *fixture, size_t index)
{
    const struct fixture_exchange *sent = &fixture->exchanges[index], *outcome = sent;
    for (bool is_over = false; !is_over && ++index < fixture->count;) {
        json_t *request = parse(&fixture->exchanges[index].request.body);
        enum operation operation = operation_of_method(jsonx_text(request, "method"));
        const char *task = view_named_task(json_object_get(request, "params"));
        if (task && (operation == OP_GET || operation_is_message(operation)) &&
            view_mentions_task(buf_span(&sent->request.body), buf_span(&sent->response.body),
                               task)) {
            is_over = operation != OP_GET;
            outcome = is_over ? outcome : &fixture->exchanges[index];
        }
        json_decref(request);
    }
    return outcome;
}

static bool is_at(const struct fixture_request *request, const char *path)
{
    struct span target = {request->target, strcspn(request->target, "?")}, wanted = span_of(path);
    target.size -= span_ends_with(target, "/");
    wanted.size -= span_ends_with(wanted, "/");
    return !path || span_equal(target, wanted);
}

/* "1.0" or "0.3". NULL if the exchange is no message at `path`, or was only sent on to another. */
static const char *version_of_message(const struct fixture_exchange *exchange, const char *path)
{
    json_t *request = parse(&exchange->request.body);
    const char *rpc = jsonx_text(request, "method"), *version = NULL;
    enum operation operation = operation_of_method(rpc);
    struct span target = span_of(exchange->request.target);
    bool is_rest =
        span_contains(target, "/message:send") || span_contains(target, "/message:stream");
    if (is_rest && !path)
        version = span_contains(target, "/v1/message:") &&
                          !headers_get(&exchange->request.headers, "A2A-Version")
                      ? "0.3"
                      : "1.0";
    else if (operation_is_message(operation) && is_at(&exchange->request, path) &&
             exchange->response.status / 100 != 3)
        version = span_is(span_of(rpc), operation_method(operation, DIALECT_1_0)) ? "1.0" : "0.3";
    json_decref(request);
    return version;
}

static bool speaks_bindu(const struct fixture *fixture)
{
    bool has_sign = false;
    for (const struct fixture_exchange *at = fixture->exchanges;
         at < fixture->exchanges + fixture->count; at++) {
        bool is_card = fixture_asks_for_card(&at->request) && at->response.status == 200;
        has_sign |=
            span_contains(buf_span(&at->response.body), is_card ? "did:bindu:" : "\"context_id\"");
    }
    return has_sign;
}

/* The script's card tells the truth, so what was first tried in another version is left out. */
json_t *export_agent(const struct fixture *fixture, const char *path)
{
    const char *dialect = NULL;
    for (size_t i = fixture->count; !dialect && i-- > 0;)
        dialect = version_of_message(&fixture->exchanges[i], path);
    if (!dialect)
        return json_pack("{ss}", "kind", "echo");

    json_t *agent = json_pack("{ss}", "kind", "script"), *replies = json_array();
    if (!strcmp(dialect, "1.0") || !speaks_bindu(fixture))
        json_object_set_new(agent, "dialect", json_string(dialect));
    for (size_t i = 0; i < fixture->count; i++) {
        if (!span_is(span_of(version_of_message(&fixture->exchanges[i], path)), dialect))
            continue;
        const struct fixture_response *outcome = &find_outcome(fixture, i)->response;
        json_array_append_new(replies, describe_reply(outcome));
        if (span_contains(buf_span(&outcome->body), SIGNATURE_KEY))
            json_object_set_new(agent, "signs", json_true());
    }
    json_object_set_new(agent, "replies", replies);
    return agent;
}
