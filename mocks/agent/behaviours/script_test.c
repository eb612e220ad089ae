/* Scripts that stream. ../agent_test.c has those that answer whole. */
#include "mocks/mock_testkit.h"

#define HI "{'message': {'messageId': 'm', 'role': 'ROLE_USER', 'parts': [{'text': 'hi'}]}}"
#define NAMED "'task': {'id': 't'}, "
#define BY_ID "{'id': 't'}"

static void start(struct bench *bench, const char *replies)
{
    char *spec = buf_format(
        "{'kind': 'script', 'dialect': '1.0', 'binding': 'all', 'replies': [%s]}", replies);
    bench_agent(bench, spec);
    free(spec);
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "A2A-Version", "1.0");
}

/* One word or so for an event: "+" marks an appended chunk, and "." the last. */
static void describe_event(const json_t *event, struct buf *out)
{
    const json_t *payload =
        json_object_get(event, "result") ? json_object_get(event, "result") : event;
    const json_t *chunk = json_object_get(payload, "artifactUpdate");
    const json_t *status = jsonx_get(payload, "statusUpdate.status");
    if (chunk) {
        buf_printf(out, "%s%s%s", json_is_true(jsonx_get(chunk, "append")) ? "+" : "",
                   jsonx_text(chunk, "artifact.parts.0.text"),
                   json_is_true(jsonx_get(chunk, "lastChunk")) ? "." : "");
    } else if (status) {
        buf_add_text(out, jsonx_text(status, "state") + sizeof "TASK_STATE");
        if (jsonx_text(status, "message.parts.0.text"))
            buf_printf(out, "(%s)", jsonx_text(status, "message.parts.0.text"));
    } else {
        buf_add_text(out,
                     event ? json_object_iter_key(json_object_iter((json_t *)payload)) : "junk");
    }
}

static void assert_events(const struct buf *body, const char *expected)
{
    struct buf words = {0};
    struct error not_json;
    for (struct span rest = buf_span(body), line; span_split(&rest, '\n', &line);) {
        if (!span_skip(&line, "data: "))
            continue;
        json_t *event = jsonx_parse(line, &not_json);
        buf_add_text(&words, words.size ? " " : "");
        if (jsonx_get(event, "error"))
            buf_printf(&words, "error%d", (int)jsonx_integer(event, "error.code", 0));
        else
            describe_event(event, &words);
        json_decref(event);
    }
    assert_string_equal(buf_text(&words), expected);
    buf_release(&words);
}

static void await_text(struct bench *bench, const char *text)
{
    while (!span_contains(buf_span(&bench->body), text))
        bench_wait(bench);
}

static void open_conditions(struct bench *bench)
{
    bench->wait_for_is_open = true;
    wait_for_look_again(bench->wait_for);
}

/* A second client, beside the bench's own. */
struct other {
    struct bench *bench;
    struct buf body;
    bool has_begun, has_ended;
};

static void note_head(void *arg, const struct http_reply *reply)
{
    (void)reply;
    struct other *other = arg;
    other->has_begun = true;
    loop_stop(other->bench->loop);
}

static void note_end(void *arg, const struct http_reply *reply)
{
    struct other *other = arg;
    buf_add(&other->body, buf_span(&reply->body));
    other->has_ended = true;
    loop_stop(other->bench->loop);
}

static void call_other(struct other *other, const char *method, const char *path)
{
    struct bench *bench = other->bench;
    char *url = buf_format("%s/rest/tasks/%s", mock_agent_url(bench->agent), path);
    http_call_start(bench->client,
                    &(struct http_call_options){method, url, &bench->request_headers,
                                                .max_reply_bytes = 1 << 20, .on_head = note_head,
                                                .on_end = note_end, .arg = other});
    free(url);
    while (!other->has_begun)
        bench_wait(bench);
}

static void finish_other(struct other *other)
{
    while (!other->has_ended)
        bench_wait(other->bench);
}

BENCH_TEST(a_stream_has_each_chunk_and_status_in_order)
{
    static const char *const cases[][2] = {
        {"{'chunks': ['a', {'message': 'half'}, {'parts': [{'kind': 'text', 'text': 'b'}]}]}",
         "task WORKING a WORKING(half) +b. COMPLETED"},
        {"{'state': 'working', 'chunks': ['a']}, {'state': 'working', 'message': 'm'}, "
         "{'state': 'failed', 'chunks': ['b']}",
         "task WORKING a WORKING WORKING(m) +b. FAILED"},
        {"{'chunks': ['a', {'raw': 'data: {\\n\\n'}, 'b']}", "task WORKING a junk +b. COMPLETED"},
        {"{'chunks': ['a', {'error': {'code': -32603, 'message': 'x'}}, 'b']}",
         "task WORKING a error-32603"},
        {"{'state': 'working', 'chunks': ['a']}, {'body': 'data: ?\\n\\n'}",
         "task WORKING a WORKING junk"},
        {"{'as': 'message', 'text': 'a'}, {'chunks': ['b']}", "message"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start(bench, cases[i][0]);
        bench_rpc(bench, "SendStreamingMessage", HI);
        assert_true(headers_have_media_type(&bench->headers, "text/event-stream"));
        assert_events(&bench->body, cases[i][1]);
    }
}

BENCH_TEST(a_first_reply_that_is_no_task_starts_no_stream)
{
    start(bench, "{'error': {'code': -32603, 'message': 'x'}, 'status': 503}, {'chunks': ['a']}");
    bench_rpc(bench, "SendStreamingMessage", HI);
    assert_int_equal(bench->status, 503);
    assert_reply(bench, "error.code", "-32603");
}

BENCH_TEST(a_script_offers_streams_only_if_it_has_chunks_or_says_so)
{
    start(bench, "'a'");
    bench_rpc(bench, "SendStreamingMessage", HI);
    assert_reply(bench, "error.code", "-32004");
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_OTHER);
    bench_agent(bench, "{'kind': 'script', 'dialect': '1.0', 'streaming': true, 'replies': ['a']}");
    bench_rpc(bench, "SendStreamingMessage", HI);
    assert_events(&bench->body, "task a. COMPLETED");
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_MESSAGE);
}

BENCH_TEST(a_subscriber_or_a_poll_goes_on_from_a_cut)
{
    start(bench, "{" NAMED "'chunks': ['a', {'then': 'close'}, 'b', {'then': 'close'}, 'c']}");
    bench_rpc(bench, "SendStreamingMessage", HI);
    assert_int_equal(bench->outcome, HTTP_BROKEN);
    assert_events(&bench->body, "task WORKING a");
    bench_rpc(bench, "SubscribeToTask", BY_ID);
    assert_events(&bench->body, "task +b");
    for (int i = 0; i < 2; i++) {
        bench_rpc(bench, "GetTask", BY_ID);
        assert_reply(bench, "result.status.state", "'TASK_STATE_COMPLETED'");
        assert_reply(bench, "result.artifacts.0.parts",
                     "[{'text': 'a'}, {'text': 'b'}, {'text': 'c'}]");
    }
}

BENCH_TEST(a_caller_that_does_not_stream_gets_the_whole)
{
    start(bench, "{'chunks': ['a', {'raw': 'x'}, {'message': 'half'}, 'b']}");
    bench_rpc(bench, "SendMessage", HI);
    assert_reply(bench, "result.task.artifacts.0.parts", "[{'text': 'a'}, {'text': 'b'}]");
    assert_null(jsonx_get(bench->json, "result.task.status.message"));
}

#define HELD "{" NAMED "'chunks': ['first', {'wait_for': 'x'}, 'second']}, 'Next'"

static void start_held_stream(struct bench *bench)
{
    start(bench, HELD);
    bench_start_rpc(bench, "SendStreamingMessage", testkit_json(HI));
    await_text(bench, "first");
}

BENCH_TEST(while_a_stream_waits_a_poll_sees_the_task_as_it_stands)
{
    struct other poller = {bench};
    start_held_stream(bench);
    call_other(&poller, "GET", "t");
    finish_other(&poller);
    assert_contains(buf_text(&poller.body), "TASK_STATE_WORKING");
    assert_events(&bench->body, "task WORKING first");
    open_conditions(bench);
    bench_finish(bench);
    assert_events(&bench->body, "task WORKING first +second. COMPLETED");
    buf_release(&poller.body);
}

BENCH_TEST(a_cancel_ends_a_stream_that_waits)
{
    struct other canceler = {bench};
    start_held_stream(bench);
    call_other(&canceler, "POST", "t:cancel");
    finish_other(&canceler);
    bench_finish(bench);
    assert_events(&bench->body, "task WORKING first CANCELED");
    assert_false(wait_for_describe_waiters(bench->wait_for, &canceler.body));
    buf_release(&canceler.body);
}

BENCH_TEST(a_subscriber_gets_the_rest_when_the_first_client_leaves)
{
    struct other subscriber = {bench};
    start_held_stream(bench);
    call_other(&subscriber, "GET", "t:subscribe");
    http_call_cancel(bench->call);
    bench->call = NULL;
    while (!journal_at(bench->journal, 0)->ended)
        bench_wait(bench);
    open_conditions(bench);
    finish_other(&subscriber);
    assert_events(&subscriber.body, "task +second. COMPLETED");
    buf_release(&subscriber.body);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
