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

void llm_heard_set_finish(struct llm_heard *heard, const struct llm_word *words, struct span own)
{
    while (words->own && !span_is(own, words->own))
        words++;
    if (own.data)
        llm_heard_set(heard, "finish", jsonx_string(words->own ? span_of(words->scripts) : own));
}

void llm_heard_note_given(struct llm_heard *heard, const json_t *value)
{
    if (!json_string_length(value))
        return;
    if (!json_object_get(heard->facts, "given"))
        llm_heard_set(heard, "given", json_array());
    json_array_append_new(json_object_get(heard->facts, "given"), jsonx_share(value));
}

int64_t llm_heard_count(const json_t *usage, const char *key)
{
    int64_t count = jsonx_integer(usage, key, 0);
    return count >= 0 && count <= INT32_MAX ? count : 0;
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
    if (heard->reasoning.size)
        llm_heard_set(heard, "reasoning", jsonx_string(buf_span(&heard->reasoning)));
    buf_release(&heard->reasoning);
    llm_heard_set(heard, "text", take_text(&heard->text));
    llm_heard_set(heard, "calls", calls);
    return heard->facts;
}
