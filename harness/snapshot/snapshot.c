/* The snapshots of requests. */
#include "harness/a2a/view.h"
#include "harness/snapshot/text.h"
#include "mocks/llm/api.h"

/* Headers */

/* What an HTTP library, a cache or a tracer adds. */
static bool says_nothing(const char *name)
{
    static const char *const starts[] = {
        "accept-",    "baggage",      "cache-control", "connection",        "content-length",
        "expect",     "host",         "if-",           "keep-alive",        "pragma",
        "sec-fetch-", "tracep",       "traces",        "transfer-encoding", "upgrade",
        "user-agent", "x-stainless-",
    };
    bool is_noise = strcmp(name, "te") == 0;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        is_noise = is_noise || span_starts_with(span_of(name), starts[i]);
    return is_noise;
}

/* Any other value may be a credential, of which only the presence is compared. */
static json_t *describe_header(const char *name, json_t *value)
{
    static const char *const shown[] = {"a2a-version", "a2a-extensions", "x-a2a-extensions"};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        if (strcmp(name, shown[i]) == 0)
            return json_incref(value);
    return json_true();
}

/* A scheme with nothing after it, or with what a script makes of a missing token, is none. */
static bool holds_nothing(struct span value)
{
    static const char *const nothing[] = {"", "Bearer", "Bearer undefined", "Bearer null",
                                          "Bearer None"};
    bool is_nothing = false;
    for (size_t i = 0; i < COUNT_OF(nothing); i++)
        is_nothing = is_nothing || span_is(span_trim(value), nothing[i]);
    return is_nothing;
}

static void add_headers(struct snapshots *snapshots, const struct snapshot_request *request)
{
    if (snapshots->format == 1)
        return;
    json_t *all = headers_to_json(request->headers), *kept = json_object(), *value;
    const char *name;
    json_object_foreach (all, name, value) {
        if (!says_nothing(name) && !holds_nothing(jsonx_span(value)))
            json_object_set_new(kept, name, describe_header(name, value));
    }
    const char *mark = strchr(request->target, '?');
    struct span query = span_of(mark ? mark + 1 : NULL);
    for (struct span pair, key; span_split(&query, '&', &pair) && span_split(&pair, '=', &key);) {
        char *parameter = buf_format("?%.*s", SPAN_ARGS(key));
        json_object_set_new(kept, parameter, json_true());
        free(parameter);
    }
    snapshot_add_heading(snapshots, "headers", span_of(NULL));
    snapshot_add_members(snapshots, kept, 2);
    json_decref(kept);
    json_decref(all);
}

/* Requests */

/* The key under which `object` holds this very value; or "", which no API uses. */
static const char *key_of(const json_t *object, const json_t *wanted)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        if (value == wanted)
            return key;
    }
    return "";
}

/* Adds `text` if it is a member of `source`, and then the other members but `named_by`. */
static void add_source(struct snapshots *snapshots, const json_t *source, const char *named_by,
                       const json_t *text)
{
    json_t *rest = json_copy((json_t *)source);
    json_object_del(rest, named_by);
    if (json_is_string(text) && json_object_del(rest, key_of(source, text)) == 0)
        snapshot_add_text(snapshots, jsonx_span(text), 2);
    snapshot_add_members(snapshots, rest, 2);
    json_decref(rest);
}

/* The conversation's pointer to the id is not valid afterwards. A name may serve as one. */
static void keep_id(const struct snapshots *snapshots, const json_t *source, const json_t *id)
{
    char *key = mem_strdup(key_of(source, id));
    if (*key && strcmp(key, "name") != 0)
        snapshot_keep_id(snapshots, (json_t *)source, key);
    free(key);
}

static void add_message(struct snapshots *snapshots, const struct llm_message *message)
{
    const char *role = jsonx_text(message->source, "role");
    snapshot_add_heading(snapshots, "message from",
                         span_of(role ? role : llm_role_name(message->role)));
    keep_id(snapshots, message->source, message->answers);
    for (size_t i = 0; i < message->call_count; i++)
        keep_id(snapshots, message->calls[i].source, message->calls[i].id);
    add_source(snapshots, message->source, "role", message->text);
}

/* Some gateways list results as they finish. This puts those after `asking` in its calls' order. */
static void order_results(struct llm_message *asking, const struct llm_message *end)
{
    struct llm_message *first = asking + 1;
    for (size_t i = 0; i < asking->call_count; i++) {
        for (struct llm_message *at = first; at < end && at->role == LLM_TOOL; at++) {
            if (json_equal(asking->calls[i].id, at->answers)) {
                struct llm_message result = *at;
                memmove(first + 1, first, (size_t)(at - first) * sizeof *at);
                *first++ = result;
                break;
            }
        }
    }
}

struct snapshot *snapshots_add_llm_request(struct snapshots *snapshots, size_t number,
                                           const struct snapshot_request *request)
{
    struct snapshot *snapshot =
        snapshot_begin(snapshots, buf_format(SNAPSHOT_LLM_TITLE "%zu", number));
    json_t *body = snapshot_parse_redacted(request->body);
    struct llm_conversation *conversation = llm_api_read(request->target, body);
    for (size_t i = 0; i < conversation->message_count; i++) {
        order_results(&conversation->messages[i],
                      conversation->messages + conversation->message_count);
        add_message(snapshots, &conversation->messages[i]);
    }
    for (size_t i = 0; i < conversation->tool_count; i++) {
        const struct llm_tool *tool = &conversation->tools[i];
        snapshot_add_heading(snapshots, "tool", jsonx_span(tool->name));
        add_source(snapshots, tool->source, "name", tool->description);
    }
    for (const char *const *key = conversation->api->content_keys; *key; key++)
        json_object_del(body, *key);
    if (conversation->model && !json_object_get(body, "model"))
        json_object_set_new(body, "model", jsonx_share(conversation->model));
    llm_conversation_free(conversation);
    snapshot_keep_named(snapshots, body);
    snapshot_add_heading(snapshots, "settings", span_of(NULL));
    snapshot_add_members(snapshots, body, 2);
    add_headers(snapshots, request);
    json_decref(body);
    return snapshot;
}

/* How often a gateway polls, or fetches a card, depends on time. */
static bool drop_if_repeated(struct snapshots *snapshots)
{
    struct snapshot *last = snapshots->items[snapshots->count - 1];
    for (size_t i = 0; last->kind == SNAPSHOT_OTHER_REQUEST && i + 1 < snapshots->count; i++) {
        if (strcmp(snapshots->items[i]->title, last->title) == 0 &&
            span_equal(buf_span(&snapshots->items[i]->text), buf_span(&last->text))) {
            snapshot_free(snapshots->items[--snapshots->count]);
            return true;
        }
    }
    return false;
}

static char *title_of_other(const char *agent, const char *rpc,
                            const struct snapshot_request *request)
{
    if (rpc)
        return buf_format(SNAPSHOT_OTHER_TITLE "%s: %s", agent, rpc);
    return buf_format(SNAPSHOT_OTHER_TITLE "%s: %s %.*s", agent, request->method,
                      (int)strcspn(request->target, "?"), request->target);
}

struct snapshot *snapshots_add_agent_request(struct snapshots *snapshots, const char *agent,
                                             const struct snapshot_request *request)
{
    json_t *body = snapshot_parse_redacted(request->body);
    const char *rpc = jsonx_text(body, "method");
    json_t *params = rpc ? json_object_get(body, "params") : body;
    json_t *message = json_object_get(params, "message");
    bool is_message = operation_of_method(rpc) == OP_SEND;
    struct snapshot *snapshot = NULL;
    if (is_message || snapshots->format > 1) {
        snapshot = snapshot_begin(snapshots, is_message || json_is_object(message)
                                                 ? buf_format(SNAPSHOT_MESSAGE_TITLE "%s", agent)
                                                 : title_of_other(agent, rpc, request));
        snapshot_keep_id(snapshots, message, "messageId");
        snapshot_keep_named(snapshots, json_object_get(message, "metadata"));
        snapshot_keep_named(snapshots, json_object_get(params, "metadata"));
        snapshot_add_heading(snapshots, "method", span_of(rpc ? rpc : request->method));
        snapshot_add_members(snapshots, params, 2);
        add_headers(snapshots, request);
    }
    json_decref(body);
    return snapshot && drop_if_repeated(snapshots) ? NULL : snapshot;
}

struct snapshot *snapshots_add_aside(struct snapshots *snapshots,
                                     const struct snapshot_request *request)
{
    return snapshots_add_agent_request(snapshots, SNAPSHOTS_LLM_PARTY, request);
}

/* MCP's handshake and lists, and whatever is only fetched, may be cached. */
static bool is_call(const char *rpc, const struct snapshot_request *request)
{
    if (!rpc)
        return request->body.size > 0;
    return !span_starts_with(span_of(rpc), "notifications/") &&
           !span_ends_with(span_of(rpc), "/list") && strcmp(rpc, "initialize") != 0 &&
           strcmp(rpc, "server/discover") != 0 && strcmp(rpc, "ping") != 0;
}

struct snapshot *snapshots_add_service_request(struct snapshots *snapshots, const char *service,
                                               const struct snapshot_request *request)
{
    json_t *body = snapshot_parse_redacted(request->body);
    const char *rpc = jsonx_text(body, "method");
    if (!rpc && jsonx_text(body, "jsonrpc")) { /* the answer to a server's ping */
        json_decref(body);
        return NULL;
    }
    struct snapshot *snapshot = snapshot_begin(
        snapshots, is_call(rpc, request) ? buf_format(SNAPSHOT_CALL_TITLE "%s", service)
                                         : title_of_other(service, rpc, request));
    json_t *params = rpc ? json_object_get(body, "params") : body;
    /* A counter; and the library's name and version, which are left out as a User-Agent is. */
    json_object_del(json_object_get(params, "_meta"), "progressToken");
    json_object_del(json_object_get(params, "_meta"), "io.modelcontextprotocol/clientInfo");
    json_object_del(params, "clientInfo");
    snapshot_keep_named(snapshots, params);
    snapshot_add_heading(snapshots, "method", span_of(rpc ? rpc : request->method));
    if (json_is_null(body))
        snapshot_add_redacted_text(snapshots, request->body, 2);
    snapshot_add_members(snapshots, params, 2);
    add_headers(snapshots, request);
    json_decref(body);
    return drop_if_repeated(snapshots) ? NULL : snapshot;
}
