#include "src/proto/chat_reply.h"

#include <string.h>

#include "src/base/testkit.h"

/* Bodies are written with ' for ". */
#define DELTA(delta) "data: {'choices':[{'delta':" delta ",'finish_reason':null}]}\n\n"
#define TEXT(text) DELTA("{'content':'" text "'}")
#define PIECE(members) DELTA("{'tool_calls':[{" members "}]}")
#define CALL(members, name, arguments)                                                             \
    PIECE(members "'function':{'name':'" name "','arguments':'" arguments "'}")
#define MORE(members, arguments) PIECE(members "'function':{'arguments':'" arguments "'}")
#define FINISH(reason) "data: {'choices':[{'delta':{},'finish_reason':'" reason "'}]}\n\n"
#define DONE "data: [DONE]\n\n"
#define END FINISH("tool_calls") DONE

static char *double_quoted(const char *text)
{
    char *copy = mem_strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    return copy;
}

/* Notes pieces of text as <text>, and a failure as !message. */
static struct chat_reply decode(struct span body, size_t cut, struct buf *seen)
{
    struct span pieces[] = {span_slice(body, 0, cut), span_from(body, cut)};
    struct span *inputs[] = {&pieces[0], &pieces[1], NULL};
    struct chat_decoder *decoder = chat_decoder_new(NULL);
    enum chat_result result = CHAT_NEEDS_MORE;
    struct span text;
    struct error error;
    for (size_t i = 0; i < COUNT_OF(inputs) && result == CHAT_NEEDS_MORE; i++) {
        while ((result = chat_decoder_next(decoder, inputs[i], &text, &error)) == CHAT_TEXT)
            buf_printf(seen, "<%.*s>", SPAN_ARGS(text));
    }
    struct chat_reply reply = {0};
    if (result == CHAT_DONE)
        reply = chat_decoder_take(decoder);
    else
        buf_printf(seen, "!%s", result == CHAT_FAILED ? error.message : "no end");
    chat_decoder_free(decoder);
    return reply;
}

/* Decodes `body` cut at every place. Calls are noted as [id name arguments]. */
static void expect(const char *body, const char *outcome)
{
    char *bytes = double_quoted(body);
    char *wanted = double_quoted(outcome);
    for (size_t cut = 0; cut <= strlen(bytes); cut++) {
        struct buf seen = {0};
        struct chat_reply reply = decode(span_of(bytes), cut, &seen);
        for (size_t i = 0; i < reply.call_count; i++)
            buf_printf(&seen, "[%s %s %s]", buf_text(&reply.calls[i].id),
                       buf_text(&reply.calls[i].name), buf_text(&reply.calls[i].arguments));
        assert_string_equal(buf_text(&seen), wanted);
        chat_reply_release(&reply);
        buf_release(&seen);
    }
    free(bytes);
    free(wanted);
}

static struct chat_reply reply_to(const char *body, struct buf *seen)
{
    char *bytes = double_quoted(body);
    buf_truncate(seen, 0);
    struct chat_reply reply = decode(span_of(bytes), 0, seen);
    free(bytes);
    return reply;
}

static void note_outcome(const char *body, struct buf *seen)
{
    struct chat_reply reply = reply_to(body, seen);
    chat_reply_release(&reply);
}

TEST(text_comes_piece_by_piece)
{
    expect(": OPENROUTER PROCESSING\n\n" DELTA("{'role':'assistant','content':null}") TEXT("")
               TEXT("caf\xC3\xA9") DELTA("{'refusal':'no'}") FINISH("stop") DONE TEXT("late"),
           "<caf\xC3\xA9><no>");
}

TEST(a_finish_reason_is_enough_without_done)
{
    expect(TEXT("a") "data: {'choices':[{'delta':{'content':'b'},'finish_reason':'stop'}]}",
           "<a><b>");
}

TEST(a_reply_with_no_finish_reason_has_failed)
{
    const char *failure = "!the LLM's reply ended with no finish reason";
    const char *bodies[] = {"", DONE, TEXT("a"), TEXT("a") DONE, CALL("", "f", "{}"), ": wait"};
    struct buf seen = {0};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        note_outcome(bodies[i], &seen);
        assert_contains(buf_text(&seen), failure);
    }
    buf_release(&seen);
}

TEST(every_form_of_error_gives_the_providers_words)
{
    expect(TEXT("a") "data: "
                     "{'error':{'code':502,'message':'down'},'choices':[{'delta':{'content':''},'"
                     "finish_reason':'error'}]}\n\n",
           "<a>!down");
    expect("data: {'error':{'message':'down','metadata':{'raw':'why'}},'choices':[]}\n\n",
           "!down: why");
    expect("data: {'error':'down'}\n\n", "!down");
    expect("data: {'choices':[{'error':{'message':'down'}}]}\n\n", "!down");
    expect("event: error\ndata: {'message':'down'}\n\n", "!down");
    expect("event: error\ndata: down\n\n", "!the LLM reported an error: down");
    expect("data: {'error':{'code':5}}\n\n", "!the LLM reported an error: {'error':{'code':5}}");
    expect("\n {'error':{'message':'down'}}", "!down");
    expect("data: {'choices':[{'finish_reason':'error'}]}\n\n" DONE,
           "!the LLM reported an error: {'choices':[{'finish_reason':'error'}]}");
    expect("data: {'cho\n\n" FINISH("stop"),
           "!the LLM sent a chunk that is not a JSON object: {'cho");
    expect("data: {'error':null,'choices':[{'finish_reason':'stop'}]}\n\n", "");
}

TEST(a_whole_reply_reads_like_a_stream)
{
    expect("{'choices':[{'message':{'content':'hi','tool_calls':[{'id':'a','function':{'name':'f','"
           "arguments':''}},{'id':'a','function':{'name':'f','arguments':''}}]}}]}",
           "<hi>[a f ][a f ]");
    struct buf seen = {0};
    note_outcome("{'choices':[]}", &seen);
    assert_contains(buf_text(&seen), "holds no message");
    buf_release(&seen);
}

TEST(interleaved_calls_are_told_apart_by_index)
{
    expect(CALL("'index':0,'id':'a',", "f", "") CALL("'index':1,'id':'b',", "g", "{")
               MORE("'index':0,", "{}") MORE("'index':1,", "}") MORE("'index':0,", " ") END,
           "[a f {} ][b g {}]");
}

TEST(a_new_id_with_a_name_starts_a_call_whatever_the_index)
{
    expect(CALL("'index':0,'id':'a',", "f", "{}") CALL("'index':0,'id':'b',", "f", "{")
               MORE("'index':0,", "}") END,
           "[a f {}][b f {}]");
    expect(CALL("'id':'a',", "f", "{") MORE("", "}") CALL("'id':'b',", "f", "{}") END,
           "[a f {}][b f {}]");
}

TEST(a_changed_id_or_a_repeated_name_alone_continues_the_call)
{
    expect(CALL("'index':0,'id':'a',", "f", "{") MORE("'index':0,'id':'z',", "}") END, "[a f {}]");
    expect(CALL("'index':0,'id':'a',", "f", "{\\'}") CALL("'index':0,'id':'a',", "f", "\\':1}")
               CALL("'index':0,'id':'a',", "f", "") END,
           "[a f {'}':1}]");
}

TEST(calls_with_empty_or_repeated_ids_stay_apart)
{
    expect(CALL("'index':0,'id':null,", "f", "{}") CALL("'index':1,'id':'',", "f", "{}") END,
           "[ f {}][ f {}]");
    expect(CALL("'id':'a',", "f", "{}") CALL("'id':'a',", "f", "") MORE("", "{}") END,
           "[a f {}][a f {}]");
}

TEST(calls_count_under_any_finish_reason_or_none)
{
    expect(CALL("'id':'a',", "f", "{}") FINISH("stop") DONE, "[a f {}]");
    expect(CALL("'id':'a',", "f", "{}") FINISH("odd") DONE, "[a f {}]");
    expect(PIECE("'id':'a','function':{'name':'f','arguments':{'x':1}}") DONE, "[a f {'x':1}]");
}

TEST(usage_comes_from_whichever_chunk_has_it)
{
    struct buf seen = {0};
    struct chat_reply reply = reply_to(
        FINISH("length") "data: "
                         "{'choices':[],'usage':{'prompt_tokens':12,'completion_tokens':-3,'prompt_"
                         "tokens_details':{'cached_tokens':4}}}\n\ndata: {'usage':null}\n\n" DONE,
        &seen);
    assert_int_equal(reply.finish, CHAT_FINISH_LENGTH);
    assert_int_equal(reply.usage.input_tokens, 12);
    assert_int_equal(reply.usage.output_tokens, 0);
    assert_int_equal(reply.usage.cached_input_tokens, 4);
    chat_reply_release(&reply);
    buf_release(&seen);
}

TEST(a_providers_own_word_for_an_early_end_is_not_a_stop)
{
    static const struct {
        const char *body;
        enum chat_finish finish;
    } cases[] = {
        {TEXT("a") FINISH("MAX_TOKENS") DONE, CHAT_FINISH_LENGTH},
        {TEXT("a") FINISH("SAFETY") DONE, CHAT_FINISH_CONTENT_FILTER},
        {TEXT("a") FINISH("abort") DONE, CHAT_FINISH_NONE},
        {TEXT("a") FINISH("end_turn") DONE, CHAT_FINISH_STOP},
    };
    struct buf seen = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct chat_reply reply = reply_to(cases[i].body, &seen);
        assert_int_equal(reply.finish, cases[i].finish);
        chat_reply_release(&reply);
    }
    buf_release(&seen);
}

TEST(a_reply_may_hold_only_so_many_calls)
{
    struct buf body = {0};
    struct buf seen = {0};
    for (size_t extra = 0; extra <= 1; extra++) {
        buf_truncate(&body, 0);
        for (size_t i = 0; i < CHAT_MAX_TOOL_CALLS + extra; i++)
            buf_add_text(&body, CALL("", "f", "{}"));
        buf_add_text(&body, END);
        struct chat_reply reply = reply_to(buf_text(&body), &seen);
        assert_int_equal(reply.call_count, extra ? 0 : CHAT_MAX_TOOL_CALLS);
        chat_reply_release(&reply);
    }
    assert_contains(buf_text(&seen), "more than 256 tool calls");
    buf_release(&body);
    buf_release(&seen);
}

TEST(a_chunk_may_be_only_so_large)
{
    const char *starts[] = {"data: {'choices':[{'finish_reason':'stop'}]}",
                            "{'choices':[{'message':{},'finish_reason':'stop'}]}"};
    struct buf seen = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(starts); i++) {
        size_t extra = i % 2;
        char *body = mem_alloc(CHAT_MAX_CHUNK_BYTES + 2);
        memset(body, ' ', CHAT_MAX_CHUNK_BYTES + extra);
        memcpy(body, starts[i / 2], strlen(starts[i / 2]));
        note_outcome(body, &seen);
        assert_string_equal(buf_text(&seen),
                            extra ? "!the LLM sent a chunk of more than 8388608 bytes" : "");
        free(body);
    }
    buf_release(&seen);
}

TEST(a_call_that_is_sent_again_whole_counts_once)
{
    expect(CALL("'index':0,'id':'a',", "f", "{") MORE("'index':0,", "}")
               CALL("'index':0,'id':'a',", "f", "{}") END,
           "[a f {}]");
}

TEST(a_name_may_come_in_pieces_and_empty_arguments_may_hold_a_place)
{
    expect(CALL("'index':0,'id':'a',", "fi", "") CALL("'index':0,", "nd", "{}") END, "[a find {}]");
    expect(CALL("'index':0,'id':'a',", "f", "{}") MORE("'index':0,", "{\\'x\\':1}") END,
           "[a f {'x':1}]");
}

TEST(other_shapes_of_text_and_calls_are_read)
{
    expect(DELTA("{'content':[{'type':'thinking','text':'hm'},{'type':'text','text':'a'}]}")
               FINISH("stop"),
           "<a>");
    expect("data: null\n\nevent: ping\ndata: alive\n\n" TEXT("a") FINISH("stop"), "<a>");
    expect("data: {'choices':[{'message':{'content':'a'},'finish_reason':'stop'}]}\n\n", "<a>");
    expect(TEXT("a") "data: {'choices':[{'message':{'content':'a'},'finish_reason':'stop'}]}\n\n",
           "<a>");
    expect(DELTA("{'function_call':{'name':'f','arguments':'{'}}")
               DELTA("{'function_call':{'arguments':'}'}}") FINISH("function_call"),
           "[ f {}]");
}

TEST(what_cannot_be_read_is_not_passed_over)
{
    expect(DELTA("{'content':7}") END, "!the LLM sent content that is not text");
    expect(DELTA("{'tool_calls':{}}") END, "!the LLM sent tool_calls that are not a list");
    expect(DELTA("{'tool_calls':[7]}") END, "!the LLM sent a tool call that is not an object");
    struct buf seen = {0};
    note_outcome(END, &seen);
    assert_contains(buf_text(&seen), "ended for tool calls, but holds none");
    buf_release(&seen);
}

TEST(a_page_or_a_list_in_place_of_a_reply_is_quoted)
{
    expect("\n<html>\nSign in", "!the LLM sent a chunk that is not a JSON object: <html>\nSign in");
    expect("[{'error':'quota'}]",
           "!the LLM sent a chunk that is not a JSON object: [{'error':'quota'}]");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
