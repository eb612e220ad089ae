#include "harness/record/view.h"

#include <ctype.h>
#include <string.h>

#include "harness/record/redact.h"
#include "harness/stream/generated.h"
#include "src/base/file.h"

#define TITLE_MARK "=== "

/* Masking */

/* If *text starts with something that differs from run to run, skips it and returns its mask. */
static const char *skip_generated(struct span *text, const json_t *aliases)
{
    const char *alias = generated_skip_alias(text, aliases);
    if (alias)
        return alias;
    if (generated_skip_uuid(text))
        return "<id>";
    return generated_skip_time(text) ? "<time>" : NULL;
}

/* Appends one line, with no end. Control characters are spelt out, so the file stays plain text. */
static void add_masked(struct buf *out, struct span text, const json_t *aliases)
{
    while (text.size > 0) {
        const char *mask = skip_generated(&text, aliases);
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
    return &views->items[views->count - 1].text;
}

/* Takes `title`. */
static struct view *begin(struct views *views, char *title)
{
    views->items = mem_grow(views->items, views->count, sizeof *views->items);
    views->items[views->count].title = title;
    return &views->items[views->count++];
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
    struct fixture fixture = {0};
    struct fixture_request *request = &fixture_add(&fixture)->request;
    request->target = mem_strdup("/");
    buf_add(&request->body, body);
    redact_fixture(&fixture, NULL, 0);
    struct error not_json;
    json_t *value = jsonx_parse(buf_span(&request->body), &not_json);
    fixture_release(&fixture);
    return value ? value : json_null();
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

/* A gateway may make up the ids of calls. The mock LLM checks that they pair up. */
static void add_chat_message(struct views *views, json_t *message)
{
    add_heading(views, "message from", jsonx_span(json_object_get(message, "role")));
    move_text(views, message, "content");
    json_object_del(message, "role");
    json_object_del(message, "tool_call_id");
    const json_t *calls = json_object_get(message, "tool_calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        json_object_del(json_array_get(calls, i), "id");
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

struct view *views_add_llm_request(struct views *views, size_t number, struct span body)
{
    struct view *view = begin(views, buf_format(VIEW_LLM_TITLE "%zu", number));
    json_t *request = parse_redacted(body);
    json_t *messages = json_object_get(request, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++)
        order_results(messages, i + 1, json_object_get(json_array_get(messages, i), "tool_calls"));
    move_list(views, request, "messages", add_chat_message);
    move_list(views, request, "tools", add_tool);
    add_heading(views, "settings", span_of(NULL));
    add_members(views, request, 2);
    json_decref(request);
    return view;
}

struct view *views_add_message(struct views *views, const char *agent, struct span body)
{
    struct view *view = begin(views, buf_format(VIEW_MESSAGE_TITLE "%s", agent));
    json_t *request = parse_redacted(body);
    json_object_del(jsonx_get(request, "params.message"), "messageId");
    add_heading(views, "method", jsonx_span(json_object_get(request, "method")));
    add_members(views, json_object_get(request, "params"), 2);
    json_decref(request);
    return view;
}

/* Frames */

/* A pause's `resume` is the gateway's own business, and the next step shows whether it works. */
static void add_frame(struct views *views, const char *name, const json_t *data)
{
    static const char *const generated[] = {"session_id", "plan_id", "task_id", "parent_task_id",
                                            "resume"};
    char *text = jsonx_dump(data);
    json_t *frame = parse_redacted(span_of(text));
    for (size_t i = 0; i < COUNT_OF(generated); i++)
        json_object_del(frame, generated[i]);
    add_heading(views, "event", span_of(name));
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

static void add_call(struct views *views, const json_t *call)
{
    begin(views, mem_strdup("frames of a call"));
    for (size_t i = 0; i < COUNT_OF(call_events); i++)
        if (json_object_get(call, call_events[i]))
            add_frame(views, call_events[i], json_object_get(call, call_events[i]));
}

void views_add_stream(struct views *views, const struct plan_stream *stream)
{
    json_t *calls_by_id = json_object();
    for (size_t i = 0; i < stream->count; i++)
        if (stage_of(&stream->events[i]) < COUNT_OF(call_events))
            file_frame(calls_by_id, &stream->events[i]);
    const char *id;
    json_t *calls;
    json_object_foreach (calls_by_id, id, calls) {
        for (size_t i = 0; i < json_array_size(calls); i++)
            add_call(views, json_array_get(calls, i));
    }
    json_decref(calls_by_id);

    json_t *answer = plan_stream_answer(stream);
    begin(views, mem_strdup("answer"));
    add_heading(views, "event", span_of("text.delta"));
    add_text(views, jsonx_span(answer), 2);
    json_decref(answer);

    begin(views, mem_strdup("other frames"));
    for (size_t i = 0; i < stream->count; i++) {
        const struct plan_event *event = &stream->events[i];
        if (stage_of(event) == COUNT_OF(call_events) && strcmp(event->name, "text.delta") != 0)
            add_frame(views, event->name, event->data);
    }
}

/* The set */

void views_release(struct views *views)
{
    for (size_t i = 0; i < views->count; i++) {
        free(views->items[i].title);
        buf_release(&views->items[i].text);
    }
    free(views->items);
    json_decref(views->aliases);
    *views = (struct views){0};
}

void views_alias_workdir(struct views *views, const char *folder)
{
    json_object_set_new_nocheck(views->aliases, folder, json_string("<workdir>"));
}

/* Titles that end in a number go by its value. */
static int compare_views(const void *left, const void *right)
{
    const struct view *a = left, *b = right;
    size_t a_size = strlen(a->title), b_size = strlen(b->title);
    if (span_starts_with(span_of(a->title), VIEW_LLM_TITLE) &&
        span_starts_with(span_of(b->title), VIEW_LLM_TITLE) && a_size != b_size)
        return a_size < b_size ? -1 : 1;
    int order = strcmp(a->title, b->title);
    return order ? order : strcmp(buf_text(&a->text), buf_text(&b->text));
}

bool views_save(const struct views *views, const char *folder, struct error *error)
{
    struct view *sorted = mem_alloc((views->count + 1) * sizeof *sorted);
    for (size_t i = 0; i < views->count; i++)
        sorted[i] = views->items[i];
    qsort(sorted, views->count, sizeof *sorted, compare_views);
    struct buf text = {0};
    for (size_t i = 0; i < views->count; i++)
        buf_printf(&text, TITLE_MARK "%s\n%s", sorted[i].title, buf_text(&sorted[i].text));
    char *path = file_join(folder, VIEWS_FILE);
    bool ok = file_write(path, buf_span(&text), error);
    free(path);
    buf_release(&text);
    free(sorted);
    return ok;
}

bool views_load(struct views *views, const char *folder, struct error *error)
{
    struct buf text = {0};
    char *path = file_join(folder, VIEWS_FILE);
    bool ok = file_read(path, VIEWS_MAX_BYTES, &text, error);
    struct span rest = buf_span(&text);
    if (ok && !span_starts_with(rest, TITLE_MARK))
        ok = error_set(error, "%s must start with \"" TITLE_MARK "\" and a title", path);
    for (struct span line; ok && span_split(&rest, '\n', &line);) {
        if (span_ends_with(line, "\r")) /* as a checkout may leave it */
            line.size--;
        if (span_skip(&line, TITLE_MARK))
            begin(views, span_copy(line));
        else
            buf_printf(newest(views), "%.*s\n", SPAN_ARGS(line));
    }
    free(path);
    buf_release(&text);
    return ok;
}
