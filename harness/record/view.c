#include "harness/record/view.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "harness/stream/generated.h"
#include "harness/traffic/redact.h"
#include "mocks/dialect.h"

/* Appends one line, with no end. Control characters are spelt out, so the file stays plain text. */
static void add_masked(struct buf *out, struct span text, const json_t *aliases)
{
    bool may_start[UCHAR_MAX + 1] = {0}; /* for speed */
    const char *from;
    json_t *to;
    json_object_foreach ((json_t *)aliases, from, to) {
        may_start[(unsigned char)from[0]] = true;
    }
    while (text.size > 0) {
        const char *mask =
            may_start[(unsigned char)text.data[0]] ? generated_skip_alias(&text, aliases) : NULL;
        if (mask) {
            buf_add_text(out, mask);
            continue;
        }
        if (iscntrl((unsigned char)text.data[0]) && text.data[0] != '\t')
            buf_printf(out, "\\x%02x", (unsigned char)text.data[0]);
        else
            buf_add_char(out, text.data[0]);
        text = span_from(text, 1);
    }
}

/* Writing values. These add to the newest view. */

static struct buf *newest(struct views *views)
{
    return &views->items[views->count - 1]->text;
}

/* Takes `title`. */
static struct view *begin(struct views *views, char *title)
{
    struct buf masked = {0};
    add_masked(&masked, span_of(title), views->aliases);
    struct view *view = views_add(views, buf_span(&masked));
    buf_release(&masked);
    free(title);
    return view;
}

static void add_heading(struct views *views, const char *kind, struct span name)
{
    buf_printf(newest(views), "%s%s", kind, name.size ? " " : "");
    add_masked(newest(views), name, views->aliases);
    buf_add_char(newest(views), '\n');
}

static void add_text(struct views *views, struct span text, int indent)
{
    bool ends_a_line = span_ends_with(text, "\n");
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_printf(newest(views), "%*s", line.size ? indent : 0, "");
        add_masked(newest(views), line, views->aliases);
        buf_add_char(newest(views), '\n');
    }
    if (ends_a_line)
        buf_add_char(newest(views), '\n');
}

static void add_members(struct views *views, const json_t *value, int indent);

static void add_member(struct views *views, const char *key, const json_t *value, int indent)
{
    struct buf *out = newest(views);
    buf_printf(out, "%*s", indent, "");
    add_masked(out, span_of(key), views->aliases);
    if (span_contains(jsonx_span(value), "\n")) {
        buf_add_text(out, ": |\n");
        add_text(views, jsonx_span(value), indent + 2);
    } else if (json_object_size(value) || json_array_size(value)) {
        buf_add_text(out, ":\n");
        add_members(views, value, indent + 2);
    } else {
        char *scalar = jsonx_dump(value);
        buf_add_text(out, ": ");
        add_masked(out, span_of(scalar), views->aliases);
        buf_add_char(out, '\n');
        free(scalar);
    }
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Keys are sorted, since their order means nothing. */
static void add_members(struct views *views, const json_t *value, int indent)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        add_member(views, "item", json_array_get(value, i), indent);
    const char **keys = mem_alloc((json_object_size(value) + 1) * sizeof *keys);
    size_t count = 0;
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        add_member(views, keys[i], json_object_get(value, keys[i]), indent);
    free(keys);
}

/* A new value: the JSON in `body` without its secrets, or null. */
static json_t *parse_redacted(struct span body)
{
    struct redactor *redactor = redactor_new();
    redactor_learn_request(redactor, "/", &(struct headers){0}, body);
    char *clean = redactor_clean(redactor, body);
    struct error not_json;
    json_t *value = jsonx_parse(span_of(clean), &not_json);
    free(clean);
    redactor_free(redactor);
    return value ? value : json_null();
}

/* A gateway may make up ids in any shape, so format 1 left them out. */
static void keep_id(const struct views *views, json_t *object, const char *key)
{
    if (views->format == 1)
        json_object_del(object, key);
    else
        made_up_reshape_id(views->made_up, object, key);
}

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
    return json_string("present");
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
        json_object_set_new(kept, parameter, json_string("present"));
        free(parameter);
    }
    add_heading(views, "headers", span_of(NULL));
    add_members(views, kept, 2);
    json_decref(kept);
    json_decref(all);
}

/* Requests */

/* Adds the text under `key`, if that is what it holds, and removes it from `object`. */
static void move_text(struct views *views, json_t *object, const char *key)
{
    if (!json_is_string(json_object_get(object, key)))
        return;
    add_text(views, jsonx_span(json_object_get(object, key)), 2);
    json_object_del(object, key);
}

static void add_chat_message(struct views *views, json_t *message)
{
    add_heading(views, "message from", jsonx_span(json_object_get(message, "role")));
    move_text(views, message, "content");
    json_object_del(message, "role");
    keep_id(views, message, "tool_call_id");
    const json_t *calls = json_object_get(message, "tool_calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        keep_id(views, json_array_get(calls, i), "id");
    add_members(views, message, 2);
}

static void add_tool(struct views *views, json_t *tool)
{
    json_t *function = json_object_get(tool, "function");
    add_heading(views, "tool", jsonx_span(json_object_get(function, "name")));
    move_text(views, function, "description");
    json_object_del(function, "name");
    add_members(views, function ? function : tool, 2);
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
    struct view *view = begin(views, buf_format(VIEW_LLM_TITLE "%zu", number));
    json_t *body = parse_redacted(request->body);
    json_t *messages = json_object_get(body, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++)
        order_results(messages, i + 1, json_object_get(json_array_get(messages, i), "tool_calls"));
    move_list(views, body, "messages", add_chat_message);
    move_list(views, body, "tools", add_tool);
    add_heading(views, "settings", span_of(NULL));
    add_members(views, body, 2);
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
    json_t *body = parse_redacted(request->body);
    const char *rpc = jsonx_text(body, "method");
    json_t *params = rpc ? json_object_get(body, "params") : body;
    json_t *message = json_object_get(params, "message");
    bool is_message = dialect_operation(rpc) == JOURNAL_MESSAGE;
    struct view *view = NULL;
    if (is_message || views->format > 1) {
        view = begin(views, is_message || json_is_object(message)
                                ? buf_format(VIEW_MESSAGE_TITLE "%s", agent)
                                : title_of_other(agent, rpc, request));
        keep_id(views, message, "messageId");
        add_heading(views, "method", span_of(rpc ? rpc : request->method));
        add_members(views, params, 2);
        add_headers(views, request);
    }
    json_decref(body);
    return view && drop_if_repeated(views) ? NULL : view;
}

/* Frames */

/* Parallel calls pause in any order. */
static void order_pauses(json_t *paused)
{
    for (size_t i = 1; i < json_array_size(paused); i++) {
        char *text = jsonx_dump(json_array_get(paused, i));
        size_t at = 0;
        for (bool is_before = true; is_before && at < i; at += is_before) {
            char *other = jsonx_dump(json_array_get(paused, at));
            is_before = strcmp(other, text) <= 0;
            free(other);
        }
        json_array_insert(paused, at, json_array_get(paused, i));
        json_array_remove(paused, i + 1);
        free(text);
    }
}

/* With no `name`, it is what an event of the answer has besides its text. */
static void add_frame(struct views *views, const char *name, const json_t *data, bool has_twin)
{
    static const char *const ids[] = {"session_id", "plan_id", "task_id", "parent_task_id",
                                      "part_id"};
    char *text = jsonx_dump(data);
    json_t *frame = parse_redacted(span_of(text));
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        keep_id(views, frame, ids[i]);
    if (!json_is_object(json_object_get(frame, "resume")) || views->format == 1)
        keep_id(views, frame, "resume");
    if (views->format > 1)
        order_pauses(json_object_get(frame, "paused"));
    if (has_twin)
        json_object_del(frame, "task_id");
    add_heading(views, name ? "event" : "its other members", span_of(name));
    add_members(views, frame, 2);
    json_decref(frame);
    free(text);
}

static const char *const call_events[] = {"task.started", "task.artifact", "task.finished"};

/* The place of an event in call_events, or the count of those. */
static size_t stage_of(const struct plan_event *event)
{
    size_t stage = 0;
    while (stage < COUNT_OF(call_events) && strcmp(event->name, call_events[stage]) != 0)
        stage++;
    return stage;
}

/* An LLM may use an id again, so a stage that repeats is filed under a new call. */
static void file_frame(json_t *calls_by_id, const struct plan_event *event)
{
    const char *id = jsonx_text(event->data, "task_id");
    json_t *calls = json_object_get(calls_by_id, id ? id : "");
    if (!calls)
        json_object_set_new(calls_by_id, id ? id : "", calls = json_array());
    size_t at = json_array_size(calls);
    while (at > 0 && !json_object_get(json_array_get(calls, at - 1), event->name))
        at--;
    if (at == json_array_size(calls))
        json_array_append_new(calls, json_object());
    json_object_set(json_array_get(calls, at), event->name, event->data);
}

/* A new string: what a call asks of whom. */
static char *describe_errand(const json_t *started)
{
    json_t *errand = json_pack("[O? O?]", jsonx_get(started, "agent"), jsonx_get(started, "input"));
    char *text = jsonx_dump(errand);
    json_decref(errand);
    return text;
}

/* A new object: each errand, to whether several calls have it. Which gets which reply is chance. */
static json_t *find_twins(const struct plan_stream *stream)
{
    json_t *twins = json_object();
    for (size_t i = 0; i < stream->count; i++) {
        if (stage_of(&stream->events[i]) > 0)
            continue;
        char *errand = describe_errand(stream->events[i].data);
        json_object_set_new(twins, errand, json_boolean(json_object_get(twins, errand)));
        free(errand);
    }
    return twins;
}

static void add_call(struct views *views, const json_t *call, const json_t *twins)
{
    char *errand = describe_errand(json_object_get(call, call_events[0]));
    begin(views, mem_strdup("frames of a call"));
    for (size_t i = 0; i < COUNT_OF(call_events); i++)
        if (json_object_get(call, call_events[i]))
            add_frame(views, call_events[i], json_object_get(call, call_events[i]),
                      json_is_true(json_object_get(twins, errand)));
    free(errand);
}

/* Takes `text`. A part's other members follow its text, so that no text can pass for one. */
static void add_part(struct views *views, const json_t *first, struct buf *text)
{
    add_heading(views, "event", span_of("text.delta"));
    json_t *whole = jsonx_string(buf_span(text));
    add_text(views, jsonx_span(whole), 2);
    json_t *rest = views->format > 1 ? json_deep_copy(first) : NULL;
    json_object_del(rest, "delta");
    if (rest)
        add_frame(views, NULL, rest, false);
    json_decref(rest);
    json_decref(whole);
    buf_release(text);
}

/* Where deltas are cut is not compared, but where a part ends is. Format 1 has only one. */
static void add_answer(struct views *views, const struct plan_stream *stream)
{
    begin(views, mem_strdup("answer"));
    json_t *deltas = plan_stream_data(stream, "text.delta"), *first = NULL, *delta;
    struct buf text = {0};
    size_t i;
    json_array_foreach (deltas, i, delta) {
        if (first && views->format > 1 &&
            !span_equal(jsonx_span(jsonx_get(first, "part_id")),
                        jsonx_span(jsonx_get(delta, "part_id")))) {
            add_part(views, first, &text);
            first = NULL;
        }
        first = first ? first : delta;
        buf_add(&text, jsonx_span(jsonx_get(delta, "delta")));
    }
    add_part(views, first, &text);
    json_decref(deltas);
}

void views_add_stream(struct views *views, const struct plan_stream *stream)
{
    json_t *calls_by_id = json_object();
    for (size_t i = 0; i < stream->count; i++)
        if (stage_of(&stream->events[i]) < COUNT_OF(call_events))
            file_frame(calls_by_id, &stream->events[i]);
    const char *id;
    json_t *calls, *twins = find_twins(stream);
    json_object_foreach (calls_by_id, id, calls) {
        for (size_t i = 0; i < json_array_size(calls); i++)
            add_call(views, json_array_get(calls, i), twins);
    }
    json_decref(twins);
    json_decref(calls_by_id);

    add_answer(views, stream);
    begin(views, mem_strdup("other frames"));
    for (size_t i = 0; i < stream->count; i++) {
        const struct plan_event *event = &stream->events[i];
        if (stage_of(event) == COUNT_OF(call_events) && strcmp(event->name, "text.delta") != 0)
            add_frame(views, event->name, event->data, false);
    }
}
