#include "harness/check/rules/push/receiver.h"

#include "src/base/testkit.h"
#include "src/net/http_client.h"
#include "src/net/http_server.h"

#define ENDED "{\"task\": {\"id\": \"t\", \"status\": {\"state\": \"TASK_STATE_COMPLETED\"}}}"

TEST(bad_options_are_refused_with_the_cause)
{
    static const struct {
        struct webhook_options options;
        const char *cause;
    } cases[] = {
        {{"8099"}, "HOST:PORT"},
        {{"127.0.0.1:65536"}, "HOST:PORT"},
        {{"0.0.0.0:8099"}, "needs --webhook-url"},
        {{NULL, "https://hooks.example"}, "needs --webhook-listen"},
        {{"127.0.0.1:8099", "ftp://hooks.example"}, "http://"},
        {{"127.0.0.1:8099", "https://hooks.example/?a=b"}, "query"},
        {{"127.0.0.1:8099", "http://[fe80::1]/"}, "link-local"},
    };
    struct error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(receiver_accepts(&cases[i].options, &error));
        assert_contains(error.message, cases[i].cause);
    }
    assert_true(receiver_accepts(&(struct webhook_options){"[::1]:65535"}, &error));
}

TEST(a_loopback_hook_suits_only_an_agent_on_loopback)
{
    const struct webhook_options none = {0}, given = {.url = "https://hooks.example"};
    assert_true(receiver_suits(&none, "http://localhost:1/"));
    assert_true(receiver_suits(&none, "http://[::1]:1/"));
    assert_false(receiver_suits(&none, "http://127.0.0.1.example/"));
    assert_true(receiver_suits(&given, "https://agent.example/"));
}

static void agree(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    (void)arg;
    (void)request;
    http_respond(exchange, 200, NULL, span_of(""));
}

static struct http_server *new_stranger(struct loop *loop)
{
    struct error error;
    return http_server_new(
        loop, &(struct http_server_options){.max_body_bytes = 64, .handler = agree}, &error);
}

TEST(a_url_is_used_only_if_it_leads_to_the_receiver)
{
    struct loop *loop = loop_new();
    struct http_server *stranger = new_stranger(loop), *placeholder = new_stranger(loop);
    char *listen = buf_format("127.0.0.1:%d", http_server_port(placeholder));
    char *wrong = buf_format("http://127.0.0.1:%d", http_server_port(stranger));
    char *right = buf_format("http://%s/below/", listen);
    http_server_free(placeholder);
    struct error error;
    assert_null(receiver_new(loop, &(struct webhook_options){listen, wrong}, &error));
    assert_contains(error.message, "did not arrive");
    struct receiver *receiver =
        receiver_new(loop, &(struct webhook_options){listen, right}, &error);
    assert_non_null(receiver);
    assert_false(receiver_was_called(receiver));
    assert_contains(receiver_add_hook(receiver)->url, right);
    receiver_free(receiver);
    http_server_free(stranger);
    free(listen);
    free(wrong);
    free(right);
    loop_free(loop);
}

struct answer {
    struct loop *loop;
    int status;
};

static void note_status(void *arg, const struct http_reply *reply)
{
    struct answer *answer = arg;
    answer->status = reply->status ? reply->status : -1;
    loop_stop(answer->loop);
}

static int post(struct loop *loop, const char *url, struct span body)
{
    struct answer answer = {loop};
    struct http_client *client = http_client_new(loop);
    http_call_start(client,
                    &(struct http_call_options){"POST", url, .body = body, .max_reply_bytes = 64,
                                                .on_end = note_status, .arg = &answer});
    while (!answer.status)
        loop_run(loop);
    http_client_free(client);
    return answer.status;
}

TEST(a_hook_keeps_a_bounded_record_and_still_sees_the_end)
{
    struct loop *loop = loop_new();
    struct error error;
    struct receiver *receiver = receiver_new(loop, &(struct webhook_options){0}, &error);
    struct hook *hook = receiver_add_hook(receiver);
    hook->stumbles = true;
    char *unknown = buf_format("%s0", hook->url), *huge = mem_alloc(RECEIVER_MAX_BODY_BYTES + 1);
    assert_int_equal(post(loop, unknown, span_of(ENDED)), 404);
    assert_false(receiver_was_called(receiver));
    assert_int_equal(post(loop, hook->url, (struct span){huge, RECEIVER_MAX_BODY_BYTES + 1}), 413);
    assert_int_equal(post(loop, hook->url, (struct span){huge, RECEIVER_MAX_BODY_BYTES}), 200);
    for (int i = 1; i < RECEIVER_MAX_KEPT; i++)
        assert_int_equal(post(loop, hook->url, span_of("{}")), 200);
    assert_int_equal(post(loop, hook->url, span_of(ENDED)), 503);
    assert_int_equal(hook->end_repeats, 0);
    assert_int_equal(post(loop, hook->url, span_of(ENDED)), 200);
    assert_int_equal(hook->end_repeats, 1);
    assert_int_equal(hook->kept_count, RECEIVER_MAX_KEPT);
    assert_int_equal(hook->calls, RECEIVER_MAX_KEPT + 3);
    free(unknown);
    free(huge);
    receiver_free(receiver);
    loop_free(loop);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
