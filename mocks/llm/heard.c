#include "mocks/llm/heard.h"

struct llm_heard_call *llm_heard_call(struct llm_heard *heard, int64_t index, struct span id)
{
    for (size_t i = heard->call_count; i-- > 0;) {
        struct llm_heard_call *call = &heard->calls[i];
        if (call->index == index && (!id.size || span_equal(id, buf_span(&call->id))))
            return call;
    }
    heard->calls = mem_grow(heard->calls, heard->call_count, sizeof *heard->calls);
    struct llm_heard_call *call = &heard->calls[heard->call_count++];
    *call = (struct llm_heard_call){.index = index};
    buf_add(&call->id, id);
    return call;
}

void llm_heard_set(struct llm_heard *heard, const char *key, json_t *value)
{
    if (!heard->facts)
        heard->facts = json_object();
    if (value && !json_is_null(value))
        json_object_set_new(heard->facts, key, value);
}

void llm_heard_set_usage(struct llm_heard *heard, int64_t prompt, int64_t completion)
{
    llm_heard_set(
        heard, "usage",
        json_pack("{sI sI}", "prompt", (json_int_t)prompt, "completion", (json_int_t)completion));
}

static json_t *take_text(struct buf *text)
{
    json_t *string = jsonx_string(buf_span(text));
    buf_release(text);
    return string;
}

json_t *llm_heard_take(struct llm_heard *heard)
{
    json_t *calls = json_array();
    for (size_t i = 0; i < heard->call_count; i++) {
        struct llm_heard_call *call = &heard->calls[i];
        json_array_append_new(calls, json_pack("{so so so}", "id", take_text(&call->id), "name",
                                               take_text(&call->name), "arguments",
                                               take_text(&call->arguments)));
    }
    free(heard->calls);
    llm_heard_set(heard, "text", take_text(&heard->text));
    llm_heard_set(heard, "calls", calls);
    return heard->facts;
}
