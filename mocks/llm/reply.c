#include "mocks/llm/reply.h"

#include "mocks/llm/provider.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

#define DEFAULT_PROMPT_TOKENS 10
#define DEFAULT_COMPLETION_TOKENS 5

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

static bool takes_text(const struct llm_conversation *conversation, struct span name)
{
    for (size_t i = 0; i < conversation->tool_count; i++)
        if (conversation->tools[i].takes_text &&
            span_equal(jsonx_span(conversation->tools[i].name), name))
            return true;
    return false;
}

static void add_call(struct llm_reply *reply, const json_t *name, const json_t *with,
                     const json_t *id, size_t number)
{
    struct llm_call call = {.name = jsonx_span(name)};
    call.takes_text = takes_text(reply->conversation, call.name);
    if (reply->quirks & LLM_QUIRK_SAME_ID && reply->call_count)
        buf_add(&call.id, buf_span(&reply->calls[0].id));
    else if (id)
        buf_add(&call.id, jsonx_span(id));
    else if (!(reply->quirks & LLM_QUIRK_NO_ID))
        llm_add_number(&call.id, "call_", (int64_t)number);

    struct error not_json;
    json_t *value = json_is_string(with) ? jsonx_parse(jsonx_span(with), &not_json)
                    : with               ? jsonx_share(with)
                                         : json_object();
    jsonx_add_as_text(&call.arguments, with ? with : value);
    if (json_is_object(value))
        call.object = value;
    else
        json_decref(value);

    reply->calls = mem_grow(reply->calls, reply->call_count, sizeof *reply->calls);
    reply->calls[reply->call_count++] = call;
}

static void add_written_call(struct llm_reply *reply, const json_t *spec, size_t number)
{
    add_call(reply, json_object_get(spec, "call"), json_object_get(spec, "with"),
             json_object_get(spec, "id"), number);
}

/* A client that has no other way asks for structured output by forcing a call. */
static void read_json(struct llm_reply *reply, const json_t *json, size_t *calls_made)
{
    const struct llm_conversation *asked = reply->conversation;
    if (asked->forced_tool && !asked->wants_json) {
        add_call(reply, asked->forced_tool, json, NULL, ++*calls_made);
        return;
    }
    char *text = jsonx_dump(json);
    reply->text = reply->json_text = jsonx_string(span_of(text));
    free(text);
}

static void read_usage(struct llm_reply *reply, const struct llm_provider *provider)
{
    const json_t *usage = json_object_get(reply->spec, "usage");
    int64_t prompt = provider->window ? llm_provider_count(provider, reply->conversation)
                                      : DEFAULT_PROMPT_TOKENS;
    reply->has_usage = !usage || json_is_object(usage);
    reply->usage = (struct llm_usage){jsonx_integer(usage, "prompt", prompt),
                                      jsonx_integer(usage, "completion", DEFAULT_COMPLETION_TOKENS),
                                      jsonx_integer(usage, "cached", 0)};
}

static size_t read_cut(const json_t *spec, const char *key)
{
    int64_t size = jsonx_integer(spec, key, 0);
    return size > 0 ? (size_t)size : SIZE_MAX;
}

void llm_reply_init(struct llm_reply *reply, const json_t *spec,
                    const struct mock_llm_request *request, size_t *calls_made)
{
    *reply = (struct llm_reply){
        .spec = spec,
        .text = json_is_string(spec) ? spec : json_object_get(spec, "text"),
        .reasoning = json_object_get(spec, "reasoning"),
        .finish = jsonx_span(json_object_get(spec, "finish")),
        .then = jsonx_text(spec, "then"),
        .openrouter = json_object_get(spec, "dialect")
                          ? jsonx_is(spec, "dialect", "openrouter")
                          : request->provider->like == LLM_LIKE_OPENROUTER,
        .quirks = read_quirks(json_object_get(spec, "quirks")),
        .chars_per_delta = read_cut(spec, "chars_per_delta"),
        .bytes_per_write = read_cut(spec, "bytes_per_write"),
        .number = request->number,
        .request = request->body,
        .conversation = request->conversation,
    };
    if (json_object_get(spec, "call"))
        add_written_call(reply, spec, ++*calls_made);
    const json_t *calls = json_is_array(spec) ? spec : json_object_get(spec, "calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        add_written_call(reply, json_array_get(calls, i), ++*calls_made);
    if (json_object_get(spec, "json"))
        read_json(reply, json_object_get(spec, "json"), calls_made);
    llm_pieces_join(reply->text, &reply->whole_text);
    llm_pieces_join(reply->reasoning, &reply->whole_reasoning);
    read_usage(reply, request->provider);
    if (!reply->finish.data)
        reply->finish = span_of(reply->call_count ? "tool_calls" : "stop");
}

void llm_reply_release(struct llm_reply *reply)
{
    for (size_t i = 0; i < reply->call_count; i++) {
        buf_release(&reply->calls[i].id);
        buf_release(&reply->calls[i].arguments);
        json_decref(reply->calls[i].object);
    }
    free(reply->calls);
    buf_release(&reply->whole_text);
    buf_release(&reply->whole_reasoning);
    json_decref(reply->json_text);
}

struct llm_error llm_reply_error(const struct llm_reply *reply, int status)
{
    struct span message = jsonx_span(json_object_get(reply->spec, "message"));
    return (struct llm_error){status,
                              message.data ? message : span_of("The mock LLM failed on purpose"),
                              .openrouter = reply->openrouter, .is_scripted = true};
}

bool llm_reply_fails(const struct llm_reply *reply)
{
    return span_contains(span_of(reply->then), "error");
}

struct llm_error llm_reply_late_error(const struct llm_reply *reply)
{
    return llm_reply_error(reply, reply->openrouter ? 502 : 500);
}

struct span llm_reply_finish(const struct llm_reply *reply, const struct llm_word *words)
{
    for (; words->scripts; words++)
        if (span_is(reply->finish, words->scripts))
            return span_of(words->own);
    return reply->finish;
}

void llm_add_text(struct buf *out, const char *before, struct span text)
{
    buf_add_text(out, before);
    if (text.data)
        jsonx_write_string(out, text);
    else
        buf_add_text(out, "null");
}

void llm_add_number(struct buf *out, const char *before, int64_t number)
{
    buf_add_text(out, before);
    buf_add_integer(out, number);
}

void llm_add_comma(struct buf *out)
{
    if (!span_ends_with(buf_span(out), "["))
        buf_add_char(out, ',');
}

void llm_add_signature(struct buf *out, struct span text)
{
    struct sha256 hash = crypto_sha256(text);
    buf_add_char(out, '"');
    crypto_base64_encode(out, (struct span){(const char *)hash.bytes, sizeof hash.bytes});
    buf_add_char(out, '"');
}

void llm_reply_write(const struct llm_reply *reply, struct mock_exchange *exchange,
                     struct span bytes)
{
    for (; bytes.size; bytes = span_from(bytes, reply->bytes_per_write))
        mock_exchange_write(exchange, span_slice(bytes, 0, reply->bytes_per_write));
}
