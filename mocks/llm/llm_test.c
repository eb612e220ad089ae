#include "mocks/llm/llm_testkit.h"

#define ASK "'model': 'm', 'messages': [{'role': 'user', 'content': 'hi'}]"
#define WHOLE "{" ASK "}"
#define STREAM "{" ASK ", 'stream': true}"
#define STREAM_WITH_USAGE "{" ASK ", 'stream': true, 'stream_options': {'include_usage': true}}"
#define TWO_CALLS "'calls': [{'call': 'a', 'with': '123456'}, {'call': 'b', 'with': 'xy'}]"

static void start(struct bench *bench, const char *request, const char *reply)
{
    llm_start_at(bench, "/v1/chat/completions", request, reply);
}

static void ask(struct bench *bench, const char *request, const char *reply)
{
    start(bench, request, reply);
    bench_finish(bench);
}

BENCH_TEST(a_stream_has_role_text_finish_and_done)
{
    ask(bench, STREAM, "{'text': ['né€', 'b'], 'chars_per_delta': 2}");
    assert_true(headers_have_media_type(&bench->headers, "text/event-stream"));
    assert_chunks(bench, "choices.0.delta",
                  "[{'role': 'assistant', 'content': ''}, {'content': 'né'}, {'content': '€'},"
                  " {'content': 'b'}, {}]");
    assert_chunks(bench, "choices.0.finish_reason", "['stop']");
    assert_true(span_ends_with(buf_span(&bench->body), "}\n\ndata: [DONE]\n\n"));
    assert_span(buf_span(&bench_entry(bench)->reply), buf_text(&bench->body));
    assert_string_equal(bench_entry(bench)->summary, "request 1, answered with text");
}

BENCH_TEST(usage_comes_on_request_from_openai_and_always_from_openrouter)
{
    ask(bench, STREAM, "'a'");
    assert_chunks(bench, "usage", "[]");
    ask(bench, STREAM_WITH_USAGE, "{'usage': {'prompt': 7, 'cached': 3}}");
    assert_chunks(bench, "usage",
                  "[{'prompt_tokens': 7, 'completion_tokens': 5, 'total_tokens': 12,"
                  " 'prompt_tokens_details': {'cached_tokens': 3}}]");
    assert_contains(buf_text(&bench->body), "\"choices\":[]");
    ask(bench, STREAM_WITH_USAGE, "{'usage': false}");
    assert_chunks(bench, "usage", "[]");
    ask(bench, STREAM, "{'dialect': 'openrouter', 'finish': 'length'}");
    assert_chunks(bench, "usage.total_tokens", "[15]");
    assert_chunks(bench, "choices.0.native_finish_reason", "['length']");
}

BENCH_TEST(call_ids_count_on_until_the_owner_changes)
{
    ask(bench, STREAM, "{'call': 'f', 'with': {'a': 1}}");
    assert_chunks(bench, "choices.0.delta.tool_calls.0",
                  "[{'index': 0, 'id': 'call_1', 'type': 'function',"
                  "  'function': {'name': 'f', 'arguments': ''}},"
                  " {'index': 0, 'function': {'arguments': '{\\'a\\':1}'}}]");
    assert_chunks(bench, "choices.0.finish_reason", "['tool_calls']");
    ask(bench, STREAM, "[{'call': 'f'}, {'call': 'f', 'id': 'mine'}]");
    assert_chunks(bench, "choices.0.delta.tool_calls.0.id", "['call_2', 'mine']");
    llm_own(bench, NULL, 0);
    ask(bench, STREAM, "{'call': 'f'}");
    assert_chunks(bench, "choices.0.delta.tool_calls.0.id", "['call_1']");
}

BENCH_TEST(each_quirk_changes_the_calls)
{
    static const char *const cases[][3] = {
        {"[]", "index", "[0, 0, 1, 1]"},
        {"'whole'", "function.arguments", "['123456', 'xy']"},
        {"['no-index']", "index", "[]"},
        {"['index-zero']", "index", "[0, 0, 0, 0]"},
        {"['no-id']", "id", "[]"},
        {"['same-id']", "id", "['call_1', 'call_1']"},
        {"['whole', 'trailing-space']", "function.arguments", "['123456', ' ', 'xy', ' ']"},
        {"['interleaved']", "function.arguments", "['', '', '1234', 'xy', '56']"},
        {"['interleaved']", "index", "[0, 1, 0, 1, 0]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *reply = buf_format("{" TWO_CALLS ", 'quirks': %s}", cases[i][0]);
        char *path = buf_format("choices.0.delta.tool_calls.0.%s", cases[i][1]);
        llm_own(bench, NULL, 0);
        ask(bench, STREAM, reply);
        assert_chunks(bench, path, cases[i][2]);
        free(reply);
        free(path);
    }
}

BENCH_TEST(a_fault_follows_the_text_in_place_of_a_finish)
{
    static const struct {
        const char *then, *part;
        enum http_outcome outcome;
    } cases[] = {
        {"error", "\"finish_reason\":\"error\"}],\"error\":{\"message\":\"no\"", HTTP_COMPLETE},
        {"bare-error", "}\n\ndata: {\"error\":{\"message\":\"no\"", HTTP_COMPLETE},
        {"error-event", "\n\nevent: error\ndata: {\"error\":", HTTP_COMPLETE},
        {"garbage", "data: {this is not JSON\n\n", HTTP_COMPLETE},
        {"end", "Half", HTTP_COMPLETE},
        {"close", "Half", HTTP_BROKEN},
        {"reset", "Half", HTTP_BROKEN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *reply = buf_format("{'text': 'Half', 'message': 'no', 'then': '%s'}", cases[i].then);
        ask(bench, STREAM, reply);
        assert_int_equal(bench->outcome, cases[i].outcome);
        assert_contains(buf_text(&bench->body), cases[i].part);
        assert_lacks(buf_text(&bench->body), "\"stop\"");
        assert_lacks(buf_text(&bench->body), "[DONE]");
        assert_false(bench_entry(bench)->abandoned);
        free(reply);
    }
}

BENCH_TEST(a_peer_that_leaves_a_hanging_reply_has_abandoned_it)
{
    start(bench, STREAM, "{'text': 'Half', 'then': 'hang'}");
    llm_wait_for_text(bench, "Half");
    assert_false(bench_entry(bench)->ended);
    bench_hang_up(bench);
    assert_true(bench_entry(bench)->abandoned);
}

BENCH_TEST(the_gate_holds_the_next_delta_and_names_its_condition)
{
    start(bench, STREAM, "{'text': ['One', {'wait_for': {'polled': 'shop'}}, 'Two']}");
    llm_wait_for_text(bench, "One");
    assert_lacks(buf_text(&bench_entry(bench)->reply), "Two");
    struct buf waiting = {0};
    assert_true(wait_for_describe_waiters(bench->wait_for, &waiting));
    assert_string_equal(buf_text(&waiting), "llm waits for {\"polled\":\"shop\"}");

    bench->wait_for_is_open = true;
    wait_for_look_again(bench->wait_for);
    bench_finish(bench);
    assert_chunks(bench, "choices.0.delta.content", "['', 'One', 'Two']");
    assert_false(wait_for_describe_waiters(bench->wait_for, &waiting));
    buf_release(&waiting);
}

BENCH_TEST(pacing_holds_the_finish_and_a_new_owner_drops_it)
{
    llm_own(bench, NULL, UINT32_MAX);
    start(bench, STREAM, "'One'");
    llm_wait_for_text(bench, "One");
    mock_llm_set_owner(bench->llm, NULL);
    bench_finish(bench);
    assert_int_equal(bench->outcome, HTTP_BROKEN);
    assert_chunks(bench, "choices.0.finish_reason", "[]");
    assert_true(bench_entry(bench)->ended && !bench_entry(bench)->abandoned);
    ask(bench, STREAM, "'One'");
    assert_int_equal(bench->status, 400);

    llm_own(bench, NULL, 1);
    ask(bench, STREAM, "'One'");
    assert_chunks(bench, "choices.0.finish_reason", "['stop']");
}

BENCH_TEST(framing_can_be_changed_or_given_whole)
{
    ask(bench, STREAM, "{'comments': true, 'crlf': true, 'dialect': 'openrouter'}");
    assert_true(span_ends_with(buf_span(&bench->body),
                               "}\r\n\r\n: OPENROUTER PROCESSING\r\n\r\ndata: [DONE]\r\n\r\n"));
    ask(bench, STREAM, "{'raw': ['data: a', 'b\\n'], 'bytes_per_write': 2}");
    assert_span(buf_span(&bench->body), "data: ab\n");
}

static bool comes_in_chunks(struct bench *bench, const char *reply)
{
    ask(bench, STREAM, reply);
    assert_true(headers_have_media_type(&bench->headers, "text/event-stream"));
    assert_contains(buf_text(&bench->body), "{\"content\":\"b\"}");
    return !headers_get(&bench->headers, "Content-Length") &&
           span_is(span_of(headers_get(&bench->headers, "Transfer-Encoding")), "chunked");
}

BENCH_TEST(every_stream_comes_in_chunks)
{
    bench->wait_for_is_open = true;
    assert_true(comes_in_chunks(bench, "{'text': ['a', 'b']}"));
    assert_true(comes_in_chunks(bench, "{'text': ['a', {'wait_for': {'polled': 'x'}}, 'b']}"));
    assert_true(comes_in_chunks(bench, "{'text': 'b', 'bytes_per_write': 100}"));
    assert_true(comes_in_chunks(bench, "{'text': 'b', 'then': 'end'}"));
    llm_own(bench, NULL, 1);
    assert_true(comes_in_chunks(bench, "'b'"));
}

BENCH_TEST(a_request_for_no_stream_gets_one_object)
{
    llm_start_at(bench, "/api/v1/chat/completions", WHOLE, "{'text': ['a', 'b'], " TWO_CALLS "}");
    bench_finish(bench);
    assert_reply(bench, "object", "'chat.completion'");
    assert_reply(bench, "choices.0.message.content", "'ab'");
    assert_reply(
        bench, "choices.0.message.tool_calls.1",
        "{'id': 'call_2', 'type': 'function', 'function': {'name': 'b', 'arguments': 'xy'}}");
    assert_reply(bench, "usage.total_tokens", "15");
    ask(bench, WHOLE, "{'then': 'error', 'message': 'no'}");
    assert_int_equal(bench->status, 200);
    assert_reply(bench, "error.message", "'no'");
    assert_null(jsonx_get(bench->json, "choices"));
    ask(bench, WHOLE, "{'text': 'a', 'then': 'close'}");
    assert_int_equal(bench->outcome, HTTP_BROKEN);
}

BENCH_TEST(a_status_comes_in_the_dialects_own_body)
{
    ask(bench, STREAM, "{'status': 429, 'retry_after': 2, 'message': 'slow'}");
    assert_int_equal(bench->status, 429);
    assert_string_equal(headers_get(&bench->headers, "Retry-After"), "2");
    assert_reply(bench, "error",
                 "{'message': 'slow', 'type': 'rate_limit_error', 'param': null, 'code': null}");
    ask(bench, STREAM, "{'status': 402, 'dialect': 'openrouter'}");
    assert_reply(bench, "error.code", "402");
}

BENCH_TEST(the_owner_hears_of_refusals_but_not_of_its_own)
{
    llm_own(bench, "key", 0);
    ask(bench, WHOLE, "'a'");
    assert_int_equal(bench->status, 401);
    headers_add(&bench->request_headers, "Authorization", "Bearer key");
    ask(bench, "{'model': 'm'}", "'a'");
    assert_int_equal(bench->status, 400);
    assert_reply(bench, "error.param", "'messages'");
    ask(bench, WHOLE, NULL);
    assert_int_equal(bench->status, 400);
    assert_reply(bench, "error.message", "'request 3 is one too many'");
    llm_start_at(bench, "/chat/completions", WHOLE, "'a'");
    bench_finish(bench);
    assert_int_equal(bench->status, 404);
    assert_int_equal(llm_refusals, 2);
}

/* With its keys, this has 16 characters of ASCII before the text. */
#define SAYING(text, more)                                                                         \
    "{'model':'m','messages':[{'role':'user','content':'." text "'}]" more "}"

BENCH_TEST(a_window_is_counted_by_script_and_kept_to_the_token)
{
    llm_own_provider(bench, "{'window': 7, 'allowed_refusals': 1}");
    ask(bench, SAYING("abcdéé渡", ""), "'a'");
    assert_reply(bench, "usage.prompt_tokens", "7");
    ask(bench, SAYING("abcdeéé渡", ""), "'a'");
    assert_int_equal(bench->status, 400);
    assert_reply(bench, "error.code", "'context_length_exceeded'");
    assert_contains(buf_text(&bench->body), "is 7 tokens. However, your messages resulted in 8");
    assert_int_equal(llm_refusals, 0);
    ask(bench, SAYING("", ",'tools':[{'type':'function','function':{'name':'f'}}]"), "'a'");
    assert_int_equal(llm_refusals, 1);

    llm_own_provider(bench, "{'window': 7, 'chars_per_token': 2, 'like': 'bedrock'}");
    ask(bench, SAYING("", ""), "'a'");
    assert_reply(bench, "error.message", "'Input is too long for requested model.'");
    assert_reply(bench, "error.code", "null");
}

BENCH_TEST(each_provider_has_its_own_habits)
{
    static const char *const likes[] = {"{'like':'openai'}", "{'like':'openrouter'}",
                                        "{'like':'bedrock'}", "{}"};
    static const struct {
        const char *request;
        int statuses[COUNT_OF(likes)];
    } cases[] = {
        {SAYING("", ",'temperature':1"), {200, 200, 200, 200}},
        {SAYING("", ",'cache_control':{}"), {400, 200, 200, 200}},
        {SAYING("", ",'models':['a','b','c']"), {400, 200, 200, 200}},
        {SAYING("", ",'models':['a','b','c','d']"), {400, 400, 200, 200}},
        {"{'model':'m','messages':[{'role':'assistant','tool_calls':[{'id':'a','function':"
         "{'name':'f','arguments':''}}]},{'role':'tool','tool_call_id':'a','content':''}]}",
         {200, 200, 400, 200}},
    };
    for (size_t like = 0; like < COUNT_OF(likes); like++) {
        llm_own_provider(bench, likes[like]);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            ask(bench, cases[i].request, "'a'");
            assert_int_equal(bench->status, cases[i].statuses[like]);
        }
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
