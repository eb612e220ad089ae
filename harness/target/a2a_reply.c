#include "harness/target/a2a_reply.h"

#include "harness/a2a/plain.h"

enum state a2a_reply_state(const struct front_call *call)
{
    return state_of_word(span_of(jsonx_text(call->result, "state")));
}

bool a2a_reply_is_at_rest(const struct front_call *call)
{
    return state_is_terminal(a2a_reply_state(call)) || state_is_interrupted(a2a_reply_state(call));
}

const json_t *a2a_reply_last_event(const struct front_call *call, const char *name)
{
    for (size_t i = call->stream.count; i-- > 0;)
        if (strcmp(call->stream.events[i].name, name) == 0)
            return call->stream.events[i].data;
    return NULL;
}

bool a2a_reply_take(struct front_call *call, const struct exchange *exchange,
                    const struct payload *payload)
{
    if (payload->error) {
        event_stream_add(&call->stream, span_of("error"), jsonx_share(payload->error));
        return true;
    }
    json_t *item =
        payload->kind == ITEM_NONE ? NULL : plain_item(payload, exchange->interface->spelling);
    if (!item)
        return false;
    if (exchange->operation == OP_GET && json_equal(item, call->result)) {
        json_decref(item);
        return true;
    }
    plain_apply(&call->result, item);
    if (view_context_id(item))
        json_object_set(call->memory, "context", json_object_get(item, "contextId"));
    event_stream_add(&call->stream, jsonx_span(json_object_get(item, "kind")), item);
    return true;
}

json_t *a2a_reply_answer(const struct front_call *call)
{
    struct buf text = {0};
    const json_t *artifacts = json_object_get(call->result, "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        size_t before = text.size;
        buf_add_text(&text, before ? "\n" : "");
        size_t start = text.size;
        plain_add_text(&text, json_array_get(artifacts, i));
        if (text.size == start)
            buf_truncate(&text, before);
    }
    if (!text.size)
        plain_add_text(&text, jsonx_get(call->result, "status.message"));
    if (!text.size)
        plain_add_text(&text, a2a_reply_last_event(call, "message"));
    json_t *value = jsonx_string(buf_span(&text));
    buf_release(&text);
    return value;
}

bool a2a_reply_task(const struct front_call *call, json_t **value, struct error *error)
{
    (void)error;
    *value = jsonx_share(call->result);
    return true;
}

/* Where a text was cut into chunks is not compared. */
static void join_texts(json_t *parts)
{
    struct buf text = {0};
    for (size_t i = 0; i < json_array_size(parts); i++) {
        json_t *part = json_array_get(parts, i);
        buf_truncate(&text, 0);
        buf_add(&text, jsonx_span(json_object_get(part, "text")));
        while (jsonx_is(part, "kind", "text") &&
               jsonx_is(json_array_get(parts, i + 1), "kind", "text")) {
            buf_add(&text, jsonx_span(json_object_get(json_array_get(parts, i + 1), "text")));
            json_array_remove(parts, i + 1);
            json_object_set_new(part, "text", jsonx_string(buf_span(&text)));
        }
    }
    buf_release(&text);
}

/* The way to a task's end depends on when it was polled, so only the end counts. */
void a2a_reply_account(const struct front_call *call, json_t *account)
{
    json_t *ended = json_deep_copy(call->result), *artifacts = json_object_get(ended, "artifacts");
    json_object_del(ended, "history");
    json_object_del(json_object_get(ended, "status"), "timestamp");
    for (size_t i = 0; i < json_array_size(artifacts); i++)
        join_texts(json_object_get(json_array_get(artifacts, i), "parts"));
    if (ended)
        json_object_set_new(account, "task", ended);
    for (size_t i = 0; i < call->stream.count; i++) {
        const struct stream_event *event = &call->stream.events[i];
        if (strcmp(event->name, "error") == 0 || strcmp(event->name, "message") == 0)
            front_call_account_for_event(account, event);
    }
}
