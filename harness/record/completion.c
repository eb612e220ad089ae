#include "harness/record/completion.h"

#include "harness/traffic/sse_strict.h"

struct call {
    int64_t index;
    struct buf id, name, arguments;
};

struct completion {
    json_t *said;
    struct buf text;
    struct call *calls;
    size_t count;
};

/* Some providers give every call index 0, or none, so a new id starts a call as well. */
static struct call *call_for(struct completion *completion, const json_t *delta)
{
    int64_t index = jsonx_integer(delta, "index", 0);
    struct span id = jsonx_span(jsonx_get(delta, "id"));
    for (size_t i = completion->count; i-- > 0;) {
        struct call *call = &completion->calls[i];
        if (call->index == index && (!id.size || span_equal(id, buf_span(&call->id))))
            return call;
    }
    completion->calls = mem_grow(completion->calls, completion->count, sizeof *completion->calls);
    struct call *call = &completion->calls[completion->count++];
    *call = (struct call){.index = index};
    buf_add(&call->id, id);
    return call;
}

static void keep(struct completion *completion, const char *key, json_t *value)
{
    if (value && !json_is_null(value))
        json_object_set(completion->said, key, value);
}

static bool read_chunk(struct completion *completion, struct span data)
{
    struct error not_json;
    json_t *chunk = jsonx_parse(data, &not_json);
    const json_t *delta = jsonx_get(chunk, "choices.0.delta");
    if (!delta)
        delta = jsonx_get(chunk, "choices.0.message");
    buf_add(&completion->text, jsonx_span(jsonx_get(delta, "content")));
    const json_t *deltas = jsonx_get(delta, "tool_calls");
    for (size_t i = 0; i < json_array_size(deltas); i++) {
        const json_t *piece = json_array_get(deltas, i);
        struct call *call = call_for(completion, piece);
        if (!call->name.size)
            buf_add(&call->name, jsonx_span(jsonx_get(piece, "function.name")));
        buf_add(&call->arguments, jsonx_span(jsonx_get(piece, "function.arguments")));
    }
    keep(completion, "finish", jsonx_get(chunk, "choices.0.finish_reason"));
    keep(completion, "usage", jsonx_get(chunk, "usage"));
    keep(completion, "error", jsonx_get(chunk, "error"));
    bool is_json = chunk != NULL;
    json_decref(chunk);
    return is_json;
}

static json_t *take_text(struct buf *text)
{
    json_t *string = jsonx_string(buf_span(text));
    buf_release(text);
    return string;
}

json_t *completion_read(struct span body)
{
    struct completion completion = {.said = json_object()};
    if (!read_chunk(&completion, body)) {
        struct sse_strict reader = {.tolerant = true};
        struct sse_strict_event event;
        struct error passed_over;
        while (sse_strict_next(&reader, &body, &event, &passed_over) == SSE_STRICT_EVENT)
            read_chunk(&completion, event.data);
        sse_strict_release(&reader);
    }
    json_t *calls = json_array();
    for (struct call *call = completion.calls; call < completion.calls + completion.count; call++)
        json_array_append_new(calls, json_pack("{so so so}", "id", take_text(&call->id), "name",
                                               take_text(&call->name), "arguments",
                                               take_text(&call->arguments)));
    free(completion.calls);
    json_object_set_new(completion.said, "text", take_text(&completion.text));
    json_object_set_new(completion.said, "calls", calls);
    return completion.said;
}
