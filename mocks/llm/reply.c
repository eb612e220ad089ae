#include "mocks/llm/reply.h"

#include "src/base/utf8.h"

#define DEFAULT_PROMPT_TOKENS 10

size_t llm_piece_count(const json_t *text)
{
    return json_is_array(text) ? json_array_size(text) : text != NULL;
}

const json_t *llm_piece_at(const json_t *text, size_t index)
{
    return json_is_array(text) ? json_array_get(text, index) : text;
}

void llm_pieces_join(const json_t *pieces, struct buf *out)
{
    for (size_t i = 0; i < llm_piece_count(pieces); i++)
        buf_add(out, jsonx_span(llm_piece_at(pieces, i)));
}

struct span llm_take_chars(struct span *text, size_t count)
{
    struct span taken = count >= text->size ? *text : utf8_first(*text, count);
    *text = span_from(*text, taken.size);
    return taken;
}

static unsigned read_quirks(const json_t *names)
{
    static const struct {
        const char *name;
        enum llm_quirk quirk;
    } known[] = {
        {"whole", LLM_QUIRK_WHOLE},
        {"no-index", LLM_QUIRK_NO_INDEX},
        {"index-zero", LLM_QUIRK_INDEX_ZERO},
        {"no-id", LLM_QUIRK_NO_ID},
        {"same-id", LLM_QUIRK_SAME_ID},
        {"trailing-space", LLM_QUIRK_TRAILING_SPACE},
        {"interleaved", LLM_QUIRK_INTERLEAVED},
    };
    unsigned quirks = 0;
    for (size_t at = 0; at < llm_piece_count(names); at++) {
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            if (span_is(jsonx_span(llm_piece_at(names, at)), known[i].name))
                quirks |= known[i].quirk;
        }
    }
    return quirks;
}

static void add_call(struct llm_reply *reply, const json_t *spec, size_t number)
{
    struct llm_call call = {.name = jsonx_span(json_object_get(spec, "call"))};
    const json_t *id = json_object_get(spec, "id");
    if (reply->quirks & LLM_QUIRK_SAME_ID && reply->call_count)
        buf_add(&call.id, buf_span(&reply->calls[0].id));
    else if (id)
        buf_add(&call.id, jsonx_span(id));
    else if (!(reply->quirks & LLM_QUIRK_NO_ID))
        buf_printf(&call.id, "call_%zu", number);

    const json_t *with = json_object_get(spec, "with");
    if (json_is_string(with))
        buf_add(&call.arguments, jsonx_span(with));
    else if (with)
        jsonx_write(&call.arguments, with);
    else
        buf_add_text(&call.arguments, "{}");

    reply->calls = mem_grow(reply->calls, reply->call_count, sizeof *reply->calls);
    reply->calls[reply->call_count++] = call;
}

static size_t read_cut(const json_t *spec, const char *key)
{
    int64_t size = jsonx_integer(spec, key, 0);
    return size > 0 ? (size_t)size : SIZE_MAX;
}

void llm_reply_init(struct llm_reply *reply, const json_t *spec,
                    const struct llm_conversation *conversation, size_t number, size_t *calls_made)
{
    *reply = (struct llm_reply){
        .spec = spec,
        .text = json_is_string(spec) ? spec : json_object_get(spec, "text"),
        .finish = jsonx_span(json_object_get(spec, "finish")),
        .then = jsonx_text(spec, "then"),
        .openrouter = jsonx_is(spec, "dialect", "openrouter"),
        .quirks = read_quirks(json_object_get(spec, "quirks")),
        .chars_per_delta = read_cut(spec, "chars_per_delta"),
        .bytes_per_write = read_cut(spec, "bytes_per_write"),
        .number = number,
        .conversation = conversation,
        .prompt_tokens = DEFAULT_PROMPT_TOKENS,
    };
    if (json_object_get(spec, "call"))
        add_call(reply, spec, ++*calls_made);
    const json_t *calls = json_is_array(spec) ? spec : json_object_get(spec, "calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        add_call(reply, json_array_get(calls, i), ++*calls_made);
    if (!reply->finish.data)
        reply->finish = span_of(reply->call_count ? "tool_calls" : "stop");
}

void llm_reply_release(struct llm_reply *reply)
{
    for (size_t i = 0; i < reply->call_count; i++) {
        buf_release(&reply->calls[i].id);
        buf_release(&reply->calls[i].arguments);
    }
    free(reply->calls);
}

bool llm_reply_has_usage(const struct llm_reply *reply)
{
    const json_t *usage = json_object_get(reply->spec, "usage");
    return !usage || json_is_object(usage);
}

struct llm_error llm_reply_error(const struct llm_reply *reply, int status)
{
    struct span message = jsonx_span(json_object_get(reply->spec, "message"));
    return (struct llm_error){status,
                              message.data ? message : span_of("The mock LLM failed on purpose"),
                              .openrouter = reply->openrouter, .is_scripted = true};
}

void llm_reply_write(const struct llm_reply *reply, struct mock_exchange *exchange,
                     struct span bytes)
{
    for (; bytes.size; bytes = span_from(bytes, reply->bytes_per_write))
        mock_exchange_write(exchange, span_slice(bytes, 0, reply->bytes_per_write));
}
