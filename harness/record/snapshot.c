/* The views of requests. */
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

static void add_headers(struct views *views, const struct view_request *request)
{
    if (views->format == 1)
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
    view_add_heading(views, "headers", span_of(NULL));
    view_add_members(views, kept, 2);
    json_decref(kept);
    json_decref(all);
}

/* Requests */

/* Adds the text under `key`, if that is what it holds, and removes it from `object`. */
static void move_text(struct views *views, json_t *object, const char *key)
{
    if (!json_is_string(json_object_get(object, key)))
        return;
    view_add_text(views, jsonx_span(json_object_get(object, key)), 2);
    json_object_del(object, key);
}

static void add_chat_message(struct views *views, json_t *message)
{
    view_add_heading(views, "message from", jsonx_span(json_object_get(message, "role")));
    move_text(views, message, "content");
    json_object_del(message, "role");
    view_keep_id(views, message, "tool_call_id");
    const json_t *calls = json_object_get(message, "tool_calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        view_keep_id(views, json_array_get(calls, i), "id");
    view_add_members(views, message, 2);
}

static void add_tool(struct views *views, json_t *tool)
{
    json_t *function = json_object_get(tool, "function");
    view_add_heading(views, "tool", jsonx_span(json_object_get(function, "name")));
    move_text(views, function, "description");
    json_object_del(function, "name");
    view_add_members(views, function ? function : tool, 2);
}

static void move_list(struct views *views, json_t *request, const char *key,
                      void (*add_item)(struct views *, json_t *))
{
    const json_t *list = json_object_get(request, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        add_item(views, json_array_get(list, i));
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

struct view *views_add_llm_request(struct views *views, size_t number,
                                   const struct view_request *request)
{
    struct view *view = view_begin(views, buf_format(VIEW_LLM_TITLE "%zu", number));
    json_t *body = view_parse_redacted(request->body);
    json_t *messages = json_object_get(body, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++)
        order_results(messages, i + 1, json_object_get(json_array_get(messages, i), "tool_calls"));
    move_list(views, body, "messages", add_chat_message);
    move_list(views, body, "tools", add_tool);
    view_add_heading(views, "settings", span_of(NULL));
    view_add_members(views, body, 2);
    add_headers(views, request);
    json_decref(body);
    return view;
}

/* How often a gateway polls, or fetches a card, depends on time. */
static bool drop_if_repeated(struct views *views)
{
    struct view *last = views->items[views->count - 1];
    for (size_t i = 0; last->kind == VIEW_OTHER_REQUEST && i + 1 < views->count; i++) {
        if (strcmp(views->items[i]->title, last->title) == 0 &&
            span_equal(buf_span(&views->items[i]->text), buf_span(&last->text))) {
            view_free(views->items[--views->count]);
            return true;
        }
    }
    return false;
}

static char *title_of_other(const char *agent, const char *rpc, const struct view_request *request)
{
    if (rpc)
        return buf_format(VIEW_OTHER_TITLE "%s: %s", agent, rpc);
    return buf_format(VIEW_OTHER_TITLE "%s: %s %.*s", agent, request->method,
                      (int)strcspn(request->target, "?"), request->target);
}

struct view *views_add_agent_request(struct views *views, const char *agent,
                                     const struct view_request *request)
{
    json_t *body = view_parse_redacted(request->body);
    const char *rpc = jsonx_text(body, "method");
    json_t *params = rpc ? json_object_get(body, "params") : body;
    json_t *message = json_object_get(params, "message");
    bool is_message = dialect_operation(rpc) == JOURNAL_MESSAGE;
    struct view *view = NULL;
    if (is_message || views->format > 1) {
        view = view_begin(views, is_message || json_is_object(message)
                                     ? buf_format(VIEW_MESSAGE_TITLE "%s", agent)
                                     : title_of_other(agent, rpc, request));
        view_keep_id(views, message, "messageId");
        view_add_heading(views, "method", span_of(rpc ? rpc : request->method));
        view_add_members(views, params, 2);
        add_headers(views, request);
    }
    json_decref(body);
    return view && drop_if_repeated(views) ? NULL : view;
}
