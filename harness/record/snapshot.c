/* The snapshots of requests. */
#include "harness/record/snapshot_text.h"
#include "mocks/agent/dialects/dialect.h"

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

/* Adds the text under `key`, if that is what it holds, and removes it from `object`. */
static void move_text(struct snapshots *snapshots, json_t *object, const char *key)
{
    if (!json_is_string(json_object_get(object, key)))
        return;
    snapshot_add_text(snapshots, jsonx_span(json_object_get(object, key)), 2);
    json_object_del(object, key);
}

static void add_chat_message(struct snapshots *snapshots, json_t *message)
{
    snapshot_add_heading(snapshots, "message from", jsonx_span(json_object_get(message, "role")));
    move_text(snapshots, message, "content");
    json_object_del(message, "role");
    snapshot_keep_id(snapshots, message, "tool_call_id");
    const json_t *calls = json_object_get(message, "tool_calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        snapshot_keep_id(snapshots, json_array_get(calls, i), "id");
    snapshot_add_members(snapshots, message, 2);
}

static void add_tool(struct snapshots *snapshots, json_t *tool)
{
    json_t *function = json_object_get(tool, "function");
    snapshot_add_heading(snapshots, "tool", jsonx_span(json_object_get(function, "name")));
    move_text(snapshots, function, "description");
    json_object_del(function, "name");
    snapshot_add_members(snapshots, function ? function : tool, 2);
}

static void move_list(struct snapshots *snapshots, json_t *request, const char *key,
                      void (*add_item)(struct snapshots *, json_t *))
{
    const json_t *list = json_object_get(request, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        add_item(snapshots, json_array_get(list, i));
    json_object_del(request, key);
}

/* Some gateways list results as they finish. This puts those at `first` in the order of `calls`. */
static void order_results(json_t *messages, size_t first, const json_t *calls)
{
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *id = json_object_get(json_array_get(calls, i), "id");
        for (size_t at = first; jsonx_is(json_array_get(messages, at), "role", "tool"); at++) {
            json_t *result = json_array_get(messages, at);
            if (json_equal(id, json_object_get(result, "tool_call_id"))) {
                json_array_insert(messages, first++, result);
                json_array_remove(messages, at + 1);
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
    json_t *messages = json_object_get(body, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++)
        order_results(messages, i + 1, json_object_get(json_array_get(messages, i), "tool_calls"));
    move_list(snapshots, body, "messages", add_chat_message);
    move_list(snapshots, body, "tools", add_tool);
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
    bool is_message = dialect_operation(rpc) == JOURNAL_MESSAGE;
    struct snapshot *snapshot = NULL;
    if (is_message || snapshots->format > 1) {
        snapshot = snapshot_begin(snapshots, is_message || json_is_object(message)
                                                 ? buf_format(SNAPSHOT_MESSAGE_TITLE "%s", agent)
                                                 : title_of_other(agent, rpc, request));
        snapshot_keep_id(snapshots, message, "messageId");
        snapshot_add_heading(snapshots, "method", span_of(rpc ? rpc : request->method));
        snapshot_add_members(snapshots, params, 2);
        add_headers(snapshots, request);
    }
    json_decref(body);
    return snapshot && drop_if_repeated(snapshots) ? NULL : snapshot;
}
