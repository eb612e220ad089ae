#include "harness/target/plan/plan_stream.h"

#include <ctype.h>
#include <string.h>

#include "src/base/utf8.h"

#define QUOTED_BYTES 120

static bool is_verdict(const char *name)
{
    return !strcmp(name, "final") || !strcmp(name, "error") || !strcmp(name, "duplicate");
}

static bool is_documented(struct span name)
{
    static const char *const names[] = {
        "session", "plan",  "text.delta", "task.started",       "task.artifact", "task.finished",
        "final",   "error", "duplicate",  "compaction-summary", "done"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_is(name, names[i]))
            return true;
    return false;
}

/* Checks the newest event against those before it. */
static bool check_order(const struct event_stream *stream, struct error *error)
{
    const char *name = stream->events[stream->count - 1].name;
    if (stream->count == 1)
        return !strcmp(name, "session") ||
               error_set(error, "the stream starts with %s, not with session", name);

    const char *previous = stream->events[stream->count - 2].name;
    bool is_done = !strcmp(name, "done");
    if (!strcmp(previous, "done"))
        return error_set(error, "%s came after done, which must be last", name);
    if (is_verdict(previous) && !is_done)
        return error_set(error, "%s came after %s, which only done may follow", name, previous);
    if (is_done && !is_verdict(previous))
        return error_set(error, "done came with no final, error or duplicate before it");

    bool is_single = !strcmp(name, "session") || !strcmp(name, "plan");
    for (size_t i = 0; is_single && i < stream->count - 1; i++)
        if (!strcmp(stream->events[i].name, name))
            return error_set(error, "event %zu is a second %s", stream->count, name);
    return true;
}

/* A frame that names a session names the one that the stream opened with. */
static bool check_session(const struct event_stream *stream, struct error *error)
{
    const struct stream_event *newest = &stream->events[stream->count - 1];
    const json_t *announced = json_object_get(stream->events[0].data, "session_id");
    const json_t *named = json_object_get(newest->data, "session_id");
    return !named || jsonx_equal(named, announced) ||
           error_set(error, "event %zu (%s) has another session_id than the session event",
                     stream->count, newest->name);
}

#define ESCAPE_BYTES 6 /* of \uXXXX */

/* Whether `json` starts with the escape of a surrogate whose second digit is one of `digits`. */
static bool is_surrogate(struct span json, const char *digits)
{
    return json.size > ESCAPE_BYTES && span_starts_with(json, "\\u") &&
           tolower((unsigned char)json.data[2]) == 'd' && json.data[3] &&
           strchr(digits, json.data[3]);
}

/*
 * A gateway whose strings are UTF-16 may cut a delta between the halves of a character, and its
 * clients join them again. So the first half moves to the next delta, before parsing spoils both.
 */
static json_t *parse_delta(struct event_stream *stream, struct span json, struct error *error)
{
    struct buf whole = {0}, half = {0};
    for (size_t i = 0; i < json.size; i++) {
        struct span rest = span_from(json, i);
        if (is_surrogate(rest, "89abAB") && rest.data[ESCAPE_BYTES] == '"') {
            buf_add(&half, span_slice(rest, 0, ESCAPE_BYTES));
            i += ESCAPE_BYTES - 1;
            continue;
        }
        if (is_surrogate(rest, "cdefCDEF") && i > 0 && json.data[i - 1] == '"')
            buf_add(&whole, buf_span(&stream->half_character));
        buf_add_char(&whole, json.data[i]);
        if (json.data[i] == '\\' && rest.size > 1)
            buf_add_char(&whole, json.data[++i]);
    }
    buf_release(&stream->half_character);
    stream->half_character = half;
    json_t *data = jsonx_parse(buf_span(&whole), error);
    buf_release(&whole);
    return data;
}

static bool add_event(void *arg, struct sse_strict_event event, struct error *error)
{
    struct event_stream *stream = arg;
    size_t number = stream->count + 1;
    struct span quoted = utf8_clip(event.data, QUOTED_BYTES);
    if (event.is_dropped)
        return !is_documented(event.name) ||
               error_set(error, "event %zu (%.*s) has no data, so clients drop it", number,
                         SPAN_ARGS(event.name));
    if (event.name.size == 0)
        return error_set(error, "event %zu has no name: %.*s", number, SPAN_ARGS(quoted));
    if (memchr(event.name.data, '\0', event.name.size))
        return error_set(error, "event %zu has a NUL in its name", number);

    bool is_delta = span_is(event.name, "text.delta");
    bool has_escapes = span_find(event.data, span_of("\\u")) != SPAN_NOT_FOUND;
    json_t *data = is_delta && has_escapes ? parse_delta(stream, event.data, error)
                                           : jsonx_parse(event.data, error);
    if (!json_is_object(data)) {
        json_decref(data);
        return error_set(error, "the data of event %zu (%.*s) is no JSON object: %.*s", number,
                         SPAN_ARGS(event.name), SPAN_ARGS(quoted));
    }
    event_stream_add(stream, event.name, data);

    if (is_delta && !json_is_string(json_object_get(data, "delta")))
        return error_set(error, "event %zu (text.delta) has no text in its delta: %.*s", number,
                         SPAN_ARGS(quoted));
    return check_order(stream, error) && check_session(stream, error);
}

bool plan_stream_feed(struct event_stream *stream, struct span bytes, struct error *error)
{
    return event_stream_feed(stream, bytes, add_event, stream, error);
}

bool plan_stream_end(const struct event_stream *stream, struct error *error)
{
    if (!event_stream_end(stream, error))
        return false;
    if (stream->count == 0)
        return error_set(error, "the stream ended with no event in it");
    const char *last = stream->events[stream->count - 1].name;
    return !strcmp(last, "done") ||
           error_set(error, "the stream ended after %s, with no done", last);
}

json_t *plan_stream_answer(const struct event_stream *stream)
{
    return event_stream_text(stream, "text.delta", "delta");
}
