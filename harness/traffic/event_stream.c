#include "harness/traffic/event_stream.h"

#include "src/base/jsonx_count.h"

void event_stream_release(struct event_stream *stream)
{
    for (size_t i = 0; i < stream->count; i++) {
        free(stream->events[i].name);
        json_decref(stream->events[i].data);
    }
    free(stream->events);
    buf_release(&stream->half_character);
    buf_release(&stream->line);
    sse_strict_release(&stream->reader);
    *stream = (struct event_stream){0};
}

void event_stream_add(struct event_stream *stream, struct span name, json_t *data)
{
    stream->events = mem_grow(stream->events, stream->count, sizeof *stream->events);
    stream->events[stream->count++] = (struct stream_event){span_copy(name), data};
    stream->is_last_at_fault = true;
}

static bool has_room(struct event_stream *stream, struct span data, struct error *error)
{
    if (stream->count >= EVENT_STREAM_MAX_EVENTS)
        return error_set(error, "the stream has more than %d events", EVENT_STREAM_MAX_EVENTS);
    stream->value_count += jsonx_count_values(data);
    return stream->value_count <= EVENT_STREAM_MAX_VALUES ||
           error_set(error, "the stream has more than %d JSON values", EVENT_STREAM_MAX_VALUES);
}

static bool not_sse(struct error *error)
{
    return error_prefix(error, "invalid SSE at line %d of the stream", error->line);
}

bool event_stream_feed(struct event_stream *stream, struct span bytes, event_stream_taker *take,
                       void *arg, struct error *error)
{
    for (;;) {
        struct sse_strict_event event;
        stream->is_last_at_fault = false;
        switch (sse_strict_next(&stream->reader, &bytes, &event, error)) {
        case SSE_STRICT_MORE:
            return true;
        case SSE_STRICT_INVALID:
            return not_sse(error);
        case SSE_STRICT_EVENT:
            if (!(event.is_dropped || has_room(stream, event.data, error)) ||
                !take(arg, event, error))
                return false;
        }
    }
}

static bool end_line(struct event_stream *stream, event_stream_taker *take, void *arg,
                     struct error *error)
{
    struct span text = buf_span(&stream->line);
    if (stream->line_count++ == 0)
        span_skip(&text, "\xEF\xBB\xBF");
    struct sse_strict_event event = {.data = span_trim(text)};
    stream->is_last_at_fault = false;
    bool ok = !event.data.size || (has_room(stream, event.data, error) && take(arg, event, error));
    buf_truncate(&stream->line, 0);
    return ok || error_prefix(error, "at line %zu of the stream", stream->line_count);
}

bool event_stream_feed_lines(struct event_stream *stream, struct span bytes,
                             event_stream_taker *take, void *arg, struct error *error)
{
    for (size_t end; (end = span_find(bytes, span_of("\n"))) != SPAN_NOT_FOUND;) {
        buf_add(&stream->line, span_slice(bytes, 0, end));
        bytes = span_from(bytes, end + 1);
        if (!end_line(stream, take, arg, error))
            return false;
    }
    buf_add(&stream->line, bytes);
    return true;
}

bool event_stream_end(const struct event_stream *stream, struct error *error)
{
    return sse_strict_end(&stream->reader, error) || not_sse(error);
}

json_t *event_stream_names(const struct event_stream *stream)
{
    json_t *names = json_array();
    for (size_t i = 0; i < stream->count; i++)
        json_array_append_new(names, json_string(stream->events[i].name));
    return names;
}

json_t *event_stream_data(const struct event_stream *stream, const char *name)
{
    json_t *list = json_array();
    for (size_t i = 0; i < stream->count; i++)
        if (!strcmp(stream->events[i].name, name))
            json_array_append(list, stream->events[i].data);
    return list;
}

json_t *event_stream_text(const struct event_stream *stream, const char *name, const char *member)
{
    struct buf text = {0};
    for (size_t i = 0; i < stream->count; i++)
        if (!strcmp(stream->events[i].name, name))
            buf_add(&text, jsonx_span(json_object_get(stream->events[i].data, member)));
    json_t *joined = jsonx_string(buf_span(&text));
    buf_release(&text);
    return joined;
}
