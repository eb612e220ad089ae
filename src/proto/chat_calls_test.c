/*
 * A property test. Each seed makes up a reply, and a provider with its own habits to send it.
 * The whole body must decode to that reply; any part of it, to that reply or to an error.
 */
#include "src/proto/chat_calls.h"

#include "src/base/testkit.h"
#include "src/base/utf8.h"

#define SEEDS 2000
#define CUTS_PER_SEED 4
#define MAX_CALLS 4

enum index_habit {
    INDEX_RIGHT,
    INDEX_FROM_ONE,
    INDEX_TEXT,
    INDEX_ZERO,
    INDEX_NONE,
    INDEX_PER_PIECE,
    INDEX_HABITS
};
enum id_habit {
    ID_FIRST,
    ID_ALWAYS,
    ID_NONE,
    ID_SHARED,
    ID_PER_PIECE,
    ID_HABITS
};

struct provider {
    uint64_t random;
    enum index_habit indexes;
    enum id_habit ids;
    bool repeats_name;
    bool interleaves;
    const char *line_end;
    int pieces_sent;
    struct buf body;
    struct buf meant; /* as `describe` writes a reply */
};

static size_t below(struct provider *provider, size_t bound)
{
    provider->random = provider->random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(provider->random >> 33) % bound;
}

/* One of the ways to say nothing. */
static void put_nothing(struct provider *provider, json_t *object, const char *key)
{
    size_t way = below(provider, 3);
    if (way > 0)
        json_object_set_new(object, key, way == 1 ? json_null() : json_string(""));
}

/* Takes `delta`. */
static void send_chunk(struct provider *provider, json_t *delta, const char *finish)
{
    const char *end = provider->line_end;
    json_t *choice = json_pack("{so}", "delta", delta);
    put_nothing(provider, choice, "finish_reason");
    if (finish)
        json_object_set_new(choice, "finish_reason", json_string(finish));
    json_t *chunk = json_pack("{s[o] sn}", "choices", choice, "usage");
    put_nothing(provider, chunk, "error");

    if (below(provider, 5) == 0)
        buf_printf(&provider->body, ": wait%s%sdata: {\"choices\":%sdata: []}%s%s", end, end, end,
                   end, end);
    buf_add_text(&provider->body, below(provider, 2) ? "data: " : "data:");
    jsonx_write(&provider->body, chunk);
    buf_printf(&provider->body, "%s%s", end, end);
    json_decref(chunk);
}

static json_t *index_of(const struct provider *provider, int call)
{
    switch (provider->indexes) {
    case INDEX_RIGHT:
        return json_integer(call);
    case INDEX_FROM_ONE:
        return json_integer(call + 1);
    case INDEX_TEXT:
        return jsonx_format("%d", call);
    case INDEX_ZERO:
        return json_integer(0);
    case INDEX_PER_PIECE:
        return json_integer(provider->pieces_sent);
    case INDEX_NONE:
    case INDEX_HABITS:
        break;
    }
    return json_null();
}

static void send_piece(struct provider *provider, int call, const char *name, bool first,
                       struct span arguments)
{
    json_t *function = json_pack("{so}", "arguments", jsonx_string(arguments));
    put_nothing(provider, function, "name");
    if (first || provider->repeats_name)
        json_object_set_new(function, "name", json_string(name));

    json_t *piece = json_pack("{so so}", "index", index_of(provider, call), "function", function);
    put_nothing(provider, piece, "id");
    if (provider->ids == ID_ALWAYS || (provider->ids == ID_FIRST && first))
        json_object_set_new(piece, "id", jsonx_format("id%d", call));
    else if (provider->ids == ID_SHARED && first)
        json_object_set_new(piece, "id", json_string("id"));
    else if (provider->ids == ID_PER_PIECE)
        json_object_set_new(piece, "id", jsonx_format("id%d", provider->pieces_sent));
    provider->pieces_sent++;

    json_t *delta = json_pack("{s[o]}", "tool_calls", piece);
    put_nothing(provider, delta, "content");
    send_chunk(provider, delta, NULL);
}

static struct span take_some(struct provider *provider, struct span *rest)
{
    struct span some = utf8_first(*rest, below(provider, 3) ? below(provider, 9) : rest->size);
    *rest = span_from(*rest, some.size);
    return some;
}

static void send_calls(struct provider *provider, size_t count)
{
    static const char *const arguments[MAX_CALLS] = {"{\"input\":\"un  café\"}",
                                                     "{\"a\":{\"b\":[{}]},\"c\":null}",
                                                     "{\"s\":\"}{\\\"\\\\\"}", "{\"n\":4}"};
    const char *names[MAX_CALLS];
    struct span rest[MAX_CALLS];
    for (size_t i = 0; i < count; i++) {
        names[i] = below(provider, 3) ? "find" : "fetch";
        rest[i] = span_of(arguments[i]);
        buf_printf(&provider->meant, "[%s %s]", names[i], arguments[i]);
        send_piece(provider, (int)i, names[i], true, take_some(provider, &rest[i]));
        while (!provider->interleaves && rest[i].size > 0)
            send_piece(provider, (int)i, names[i], false, take_some(provider, &rest[i]));
    }
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < count; i++) {
            if (rest[i].size > 0)
                send_piece(provider, (int)i, names[i], false, take_some(provider, &rest[i]));
            more |= rest[i].size > 0;
        }
    }
}

/* Habits are combined only so far as something still tells which call a piece belongs to. */
static struct provider provider_of(uint64_t seed)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    struct provider provider = {.random = seed};
    provider.indexes = (enum index_habit)below(&provider, INDEX_HABITS);
    bool counts_pieces = provider.indexes == INDEX_PER_PIECE;
    provider.ids = (enum id_habit)below(&provider, counts_pieces ? ID_PER_PIECE : ID_HABITS);
    provider.repeats_name =
        !counts_pieces && provider.ids != ID_PER_PIECE && below(&provider, 3) == 0;
    provider.interleaves =
        (provider.indexes <= INDEX_TEXT || (provider.ids == ID_ALWAYS && !counts_pieces)) &&
        below(&provider, 2);
    provider.line_end = line_ends[below(&provider, COUNT_OF(line_ends))];
    return provider;
}

static void send_reply(struct provider *provider)
{
    static const char *const finishes[] = {"stop", "odd", "tool_calls", NULL};
    size_t calls = below(provider, MAX_CALLS + 1);
    if (below(provider, 4) == 0)
        buf_add_text(&provider->body, UTF8_BOM);
    struct span text = span_of(calls == 0 || below(provider, 2) ? "Été\r\ndata: [DONE] 😀" : "");
    buf_add(&provider->meant, text);
    while (text.size > 0)
        send_chunk(
            provider,
            json_pack("{so sn}", "content", jsonx_string(take_some(provider, &text)), "tool_calls"),
            NULL);
    send_calls(provider, calls);

    const char *finish = finishes[below(provider, calls ? COUNT_OF(finishes) : 2)];
    send_chunk(provider, below(provider, 2) ? json_object() : json_null(), finish);
    if (!finish || below(provider, 2))
        buf_printf(&provider->body, "data: [DONE]%s", below(provider, 2) ? provider->line_end : "");
}

static void describe(struct buf *out, struct chat_reply reply)
{
    buf_add(out, buf_span(&reply.text));
    for (size_t i = 0; i < reply.call_count; i++)
        buf_printf(out, "[%s %s]", buf_text(&reply.calls[i].name),
                   buf_text(&reply.calls[i].arguments));
    chat_reply_release(&reply);
}

/* Feeds the first `size` bytes in reads of any length. True if they gave a reply. */
static bool decodes_rightly(struct provider *provider, uint64_t seed, size_t size)
{
    struct chat_decoder *decoder = chat_decoder_new(NULL);
    struct span rest = span_slice(buf_span(&provider->body), 0, size);
    struct error error;
    enum chat_result result = CHAT_NEEDS_MORE;
    while (result == CHAT_NEEDS_MORE) {
        struct span read = span_slice(rest, 0, 1 + below(provider, 80));
        struct span *input = rest.size > 0 ? &read : NULL;
        struct span text;
        rest = span_from(rest, read.size);
        do
            result = chat_decoder_next(decoder, input, &text, &error);
        while (result == CHAT_TEXT);
    }
    struct buf seen = {0};
    describe(&seen, chat_decoder_take(decoder));
    if (result == CHAT_DONE && !span_equal(buf_span(&seen), buf_span(&provider->meant)))
        fail_msg("seed %d, %zu bytes: %s is not %s", (int)seed, size, buf_text(&seen),
                 buf_text(&provider->meant));
    buf_release(&seen);
    chat_decoder_free(decoder);
    return result == CHAT_DONE;
}

TEST(a_mangled_stream_gives_the_right_reply_and_a_cut_one_that_or_an_error)
{
    size_t failures = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct provider provider = provider_of(seed);
        send_reply(&provider);
        if (!decodes_rightly(&provider, seed, provider.body.size))
            fail_msg("seed %d: the whole body was refused", (int)seed);
        for (int i = 0; i < CUTS_PER_SEED; i++)
            failures += !decodes_rightly(&provider, seed, below(&provider, provider.body.size));
        buf_release(&provider.body);
        buf_release(&provider.meant);
    }
    assert_in_range(failures, 1, SEEDS * CUTS_PER_SEED - 1);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
