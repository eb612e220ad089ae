/*
 * The front of a service with an HTTP API of its own. assay.yaml gives the requests that open a
 * session, the one that carries a message, and the place of the answer in its reply.
 */
#include "harness/match/match.h"
#include "harness/match/path.h"
#include "harness/scenario/expand.h"
#include "harness/target/environment.h"
#include "harness/target/front_call.h"
#include "harness/target/target_file.h"
#include "harness/traffic/clues.h"
#include "src/net/url.h"

#define QUOTED_BYTES 300

static const struct yamlx *setting(const struct front_call *call, const char *key)
{
    return yamlx_get(call->target->launch->file->settings, key);
}

/* Requests */

/* The next of `before` that this client has to send, or NULL. */
static const struct yamlx *next_opening(const struct front_call *call)
{
    const struct yamlx *before = setting(call, "before");
    size_t sent = (size_t)jsonx_integer(call->memory, "opened", 0);
    return before && sent < before->count ? before->items[sent] : NULL;
}

static json_t *for_url(struct span text)
{
    struct buf escaped = {0};
    url_add_escaped(&escaped, text);
    json_t *value = jsonx_string(buf_span(&escaped));
    buf_release(&escaped);
    return value;
}

static json_t *as_it_is(struct span text)
{
    return jsonx_string(text);
}

/* A new tree. The file's references have been checked, so only a limit fails. */
static struct yamlx *fill_in(struct front_call *call, const struct yamlx *template,
                             json_t *(*spell)(struct span), struct error *error)
{
    json_t *values = json_copy(call->target->addresses);
    json_object_set_new(values, "text", spell(yamlx_span(yamlx_get(call->step, "send"))));
    json_object_set_new(values, "session", spell(span_of(front_call_session(call))));
    struct yamlx *filled = expand_captures(template, values, error);
    json_decref(values);
    return filled;
}

static bool send_request(struct front_call *call, const struct yamlx *request, const char *path,
                         struct error *error)
{
    json_t *body = yamlx_to_json(yamlx_get(request, "body"));
    front_call_next_request(call);
    if (body)
        front_call_set_body(call, body);
    json_decref(body);
    if (!front_call_set_headers(&call->headers, yamlx_get(request, "headers"), error) ||
        !front_call_set_headers(&call->headers, yamlx_get(call->step, "headers"), error))
        return false;
    const char *method = yamlx_text(request, "method");
    front_call_request(call, method ? method : "POST", path);
    return true;
}

static bool send_next(struct front_call *call, struct error *error)
{
    const struct yamlx *raw = yamlx_get(call->step, "request");
    const struct yamlx *opening = raw ? NULL : next_opening(call);
    call->streaming = opening ? FRONT_STREAM_NEVER : FRONT_STREAM_MAY;
    if (raw)
        return send_request(call, raw, yamlx_text(raw, "path"), error);

    const struct yamlx *template = opening ? opening : setting(call, "send");
    struct yamlx *request = fill_in(call, template, as_it_is, error);
    struct yamlx *path =
        request ? fill_in(call, yamlx_get(template, "path"), for_url, error) : NULL;
    bool ok = path && send_request(call, request, path->text, error);
    yamlx_free(request);
    yamlx_free(path);
    if (ok)
        return true;
    const struct yamlx *text =
        yamlx_get(call->step, "send"); /* the error's place is in assay.yaml */
    error->line = text->line;
    error->column = text->column;
    return false;
}

/* A new value: what the reply's JSON has at `path`; or NULL. */
static json_t *find_in_reply(const struct front_call *call, struct span path)
{
    struct error not_json;
    json_t *body = jsonx_parse(buf_span(&call->reply), &not_json);
    json_t *value = jsonx_share(path.size ? path_follow(body, path) : body);
    json_decref(body);
    return value;
}

static bool open_session(struct front_call *call, struct error *error)
{
    const struct yamlx *path = yamlx_get(next_opening(call), "session");
    if (call->status >= 300)
        return error_set(error, "%s %s of target.before was answered with HTTP %d: %.*s",
                         call->method, call->path, call->status,
                         SPAN_ARGS(span_slice(buf_span(&call->reply), 0, QUOTED_BYTES)));
    json_t *named = path ? find_in_reply(call, yamlx_span(path)) : NULL;
    char *session = jsonx_as_text(named);
    if (session)
        json_object_set_new(call->memory, "session", json_string(session));
    free(session);
    json_decref(named);
    if (path && !named)
        return error_set(error, "the reply to %s %s has no session at %s", call->method, call->path,
                         path->text);
    json_object_set_new(call->memory, "opened",
                        json_integer(jsonx_integer(call->memory, "opened", 0) + 1));
    return send_next(call, error);
}

/* Replies */

/* Data such as [DONE], or a bare word of the answer, stays text. */
static bool add_event(void *arg, struct sse_strict_event event, struct error *error)
{
    struct front_call *call = arg;
    if (event.is_dropped)
        return true;
    bool may_be_json = event.data.size && event.data.data[0] && strchr("{[\"", event.data.data[0]);
    json_t *data = may_be_json || call->is_in_lines ? jsonx_parse(event.data, error) : NULL;
    if (!data && call->is_in_lines && !span_is(event.data, "[DONE]"))
        return error_prefix(error, "this is not JSON, though the Content-Type says so");
    if (!data)
        data = jsonx_string(event.data);
    const struct yamlx *member = setting(call, "event_name");
    struct span name = member ? jsonx_span(path_follow(data, yamlx_span(member))) : span_of(NULL);
    if (!name.size)
        name = event.name.size ? event.name : span_of("message");
    event_stream_add(&call->stream, name, data);
    return true;
}

static bool read_events(struct front_call *call, struct span bytes, struct error *error)
{
    if (call->is_in_lines)
        return event_stream_feed_lines(&call->stream, bytes, add_event, call, error);
    call->stream.reader.tolerant = true;
    return event_stream_feed(&call->stream, bytes, add_event, call, error);
}

static void go_on(struct front_call *call)
{
    struct error error;
    bool ok = call->streaming == FRONT_STREAM_NEVER ? open_session(call, &error)
                                                    : !call->is_in_lines || call->flaw.message[0] ||
                                                          read_events(call, span_of("\n"), &error);
    if (!ok)
        call->flaw = error;
}

static struct span answer_path(const struct front_call *call)
{
    const struct yamlx *rule = setting(call, "answer");
    return yamlx_span(rule && rule->kind == YAMLX_MAP ? yamlx_get(rule, "path") : rule);
}

/* What an event adds to the answer, or NULL. */
static const json_t *piece_of(const struct front_call *call, const struct stream_event *event)
{
    const struct yamlx *rule = setting(call, "answer");
    const struct yamlx *name = yamlx_get(rule, "event"), *matcher = yamlx_get(rule, "when");
    struct span path = answer_path(call);
    const json_t *piece = path.size ? path_follow(event->data, path) : event->data;
    bool counts = piece && !json_is_null(piece) && !span_is(jsonx_span(event->data), "[DONE]") &&
                  (!name || span_is(yamlx_span(name), event->name)) &&
                  (!matcher || match(matcher, event->data, NULL));
    return counts ? piece : NULL;
}

/* Appends the answer, and returns whether any part of the reply is where assay.yaml says. */
static bool find_answer(const struct front_call *call, struct buf *out)
{
    struct span path = answer_path(call);
    const struct yamlx *rule = setting(call, "answer");
    bool picks_events = rule && rule->kind == YAMLX_MAP;
    if (!path.size && (!call->is_stream || (call->is_in_lines && !picks_events))) {
        buf_add(out, buf_span(&call->reply));
        return true;
    }
    json_t *whole = call->is_stream ? NULL : find_in_reply(call, path);
    bool is_found = whole && !json_is_null(whole);
    if (is_found)
        jsonx_add_as_text(out, whole);
    json_decref(whole);

    for (size_t i = 0; i < call->stream.count; i++) {
        const json_t *piece = piece_of(call, &call->stream.events[i]);
        if (!piece)
            continue;
        jsonx_add_as_text(out, piece);
        is_found = true;
    }
    return is_found;
}

static json_t *answer(const struct front_call *call)
{
    struct buf text = {0};
    find_answer(call, &text);
    json_t *value = jsonx_string(buf_span(&text));
    buf_release(&text);
    return value;
}

/* How often such an event comes depends on time. */
static bool only_keeps_alive(const struct stream_event *event)
{
    return clue_name_ends_in(span_of(event->name), " heartbeat keepalive ") ||
           strcmp(event->name, "ping") == 0;
}

/* JSON that is all the answer stands only as `body`, where its ids and times can be told. */
static void account_for(const struct front_call *call, json_t *account)
{
    json_object_set_new(account, "status", json_integer(call->status));
    for (size_t i = 0; i < call->stream.count; i++) {
        const struct stream_event *event = &call->stream.events[i];
        if (strcmp(event->name, "error") == 0 ||
            (!piece_of(call, event) && !only_keeps_alive(event)))
            front_call_account_for_event(account, event);
    }
    json_t *body = call->is_stream ? NULL : find_in_reply(call, span_of(NULL));
    if (body && !answer_path(call).size)
        json_object_del(account, "answer");
    if (!body && !call->is_stream && answer_path(call).size)
        body = jsonx_string(buf_span(&call->reply));
    if (body)
        json_object_set_new(account, "body", body);
}

/* With a wrong `target.answer`, `lacks` would pass and prove nothing. */
static bool may_end(const struct front_call *call, struct error *error)
{
    const struct yamlx *matcher = yamlx_get(call->step, "answer");
    struct buf text = {0};
    bool is_missed = matcher && (matcher->size || matcher->count) && !find_answer(call, &text);
    buf_release(&text);
    if (is_missed)
        return error_set(error,
                         "nothing in the reply is where target.answer looks; it begins: %.*s",
                         SPAN_ARGS(span_trim(span_slice(buf_span(&call->reply), 0, QUOTED_BYTES))));
    return !call->is_stream || event_stream_end(&call->stream, error);
}

/* Settings */

static bool mentions_text(const struct yamlx *node)
{
    bool does = span_contains(yamlx_span(node), "${text}");
    for (size_t i = 0; !does && i < node->count; i++)
        does = mentions_text(node->items[i]);
    return does;
}

static bool check_request(const struct yamlx *request, struct error *error)
{
    const struct yamlx *body = yamlx_get(request, "body");
    struct span text = span_trim(yamlx_span(body));
    if ((span_starts_with(text, "{") || span_starts_with(text, "[")) && mentions_text(body))
        return grammar_refuse(body, error,
                              "a quote in the text would break this JSON; write the body as a map, "
                              "with no quotes around it");
    return !request->key || mentions_text(request) ||
           grammar_refuse(request, error, "this must have ${text} in it, where the message goes");
}

/* clang-format off */
#define REQUEST_FIELDS \
    {"method", &grammar_method, "The HTTP method. Default: POST"}, \
    {"path", &grammar_url_path, "The URL's path, such as /chat", .required = true}, \
    {"headers", &grammar_headers, "The request's headers"}, \
    {"body", &shape_any, "The body: a map is sent as JSON, and text is sent unchanged"}
/* clang-format on */

static const struct shape message = {.fields = FIELDS(REQUEST_FIELDS), .check = check_request};
static const struct shape opening = {
    .fields = FIELDS(REQUEST_FIELDS, {"session", &grammar_sentence,
                                      "The JSON path in the reply whose value becomes ${session}"}),
    .check = check_request,
};
static const struct shape openings = {.items = &opening};
static const struct shape answer_rule = {
    .scalars = SHAPE_TEXT,
    .fields = FIELDS(
        {"path", &shape_text, "The JSON path of the answer's text, in the reply or in each event"},
        {"event", &grammar_sentence, "Take the answer only from events with this name"},
        {"when", &match_shape, "Take the answer only from events whose data matches this"}),
};

const struct front http_front = {
    .settings =
        {.fields = FIELDS(
             FRONT_SERVER_SETTINGS,
             {"send", &message,
              "The request that sends a message. Put ${text} where the message goes, and "
              "${session} for the conversation's id",
              .required = true},
             {"before", &openings,
              "Requests to send before a conversation's first message, such as one that creates a "
              "thread"},
             {"answer", &answer_rule,
              "The JSON path of the answer in the reply, such as messages.-1.content. Default: the "
              "whole body"},
             {"event_name", &grammar_sentence,
              "The field of an event's data that holds its name. Default: the event: line"})},
    .terms =
        &(const struct scenario_terms){"http", WORDS("request", "headers", "status", "response",
                                                     "events", "never", "frames", "sequence")},
    .noun = "target",
    .ready_path = "/",
    .ready_below = 600,
    .port_variable = "PORT",
    .prepare = environment_for_sdks,
    .send = send_next,
    .read = read_events,
    .go_on = go_on,
    .line_types = WORDS("application/x-ndjson", "application/ndjson", "application/jsonl",
                        "application/x-jsonl", "application/jsonlines", "application/x-jsonlines",
                        "application/json-lines", "application/stream+json"),
    .failure_status = 300,
    .stream_keys = WORDS("never", "frames", "sequence"),
    .alarms = (const struct front_alarm[]){{"error", "the reply has an error event"}, {0}},
    .may_end = may_end,
    .refusal_advice = "Change target.send in assay.yaml to the method, path, headers and body that "
                      "your service expects.",
    .session_advice = "Put ${session} where target.send has the conversation's id, as in "
                      "thread_id: \"${session}\". If the service has no such id, use --isolate.",
    .answer = answer,
    .account = account_for,
};
