/* The gRPC client against a server that misbehaves, and the mock agent against such a client. */
#include "harness/a2a/view.h"
#include "mocks/agent/agent.h"
#include "mocks/grpc/a2a_service.h"
#include "mocks/grpc/grpc.h"
#include "src/base/testkit.h"
#include "src/net/http2/call.h"
#include "src/net/http2/server.h"

#define BYTES(text) ((struct span){(text), sizeof(text) - 1})

TEST(an_address_takes_the_scheme_of_its_card_unless_it_has_one)
{
    static const char *const cases[][3] = {
        {"https://a:1/path", "http://c", "https://a:1"},
        {"a:1", "http://c", "http://a:1"},
        {"a:1", "https://c", "https://a:1"},
        {"a", "http://c", "https://a"},
        {"[::1]:1", "http://c", "http://[::1]:1"},
        {"dns:///a:1", "http://c", "http://a:1"},
        {"grpcs://a:1", "http://c", "https://a:1"},
        {"unix:///a", "http://c", "unix:///a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *url = a2a_grpc.locate(cases[i][0], cases[i][1]);
        assert_string_equal(url, cases[i][2]);
        free(url);
    }
}

struct bad_reply {
    struct span body;
    const char *status; /* NULL for a reset */
    enum ending ending;
    const char *outcome;
};

static void serve(void *arg, struct http2_exchange *exchange, const struct http_request *request)
{
    const struct bad_reply *reply = *(const struct bad_reply **)arg;
    struct headers trailers = {0};
    http2_begin(exchange, 200, &request->headers); /* for its Content-Type */
    http2_write(exchange, reply->body);
    headers_add(&trailers, "grpc-status", reply->status ? reply->status : "");
    if (reply->status)
        http2_end(exchange, &trailers);
    else
        http2_abort(exchange, true);
    headers_release(&trailers);
}

static void stop(void *arg, struct exchange *exchange)
{
    (void)exchange;
    loop_stop(arg);
}

TEST(a_bad_reply_ends_the_call_with_its_cause)
{
    const struct bad_reply *reply,
        replies[] = {
            {BYTES("\0\x7f\0\0\0"), NULL, ENDING_ENDLESS, "2130706432 bytes is over the limit"},
            {BYTES("\1\0\0\0\1"), NULL, ENDING_BROKEN, "is compressed"},
            {BYTES("<html>"), NULL, ENDING_BROKEN, "starts with the byte 0x3c"},
            {BYTES("\0\0\0\0\1\x0a"), NULL, ENDING_BROKEN, "Task: field 1 is cut short"},
            {BYTES("\0\0\0\0\0"), NULL, ENDING_BROKEN, "reset with INTERNAL_ERROR"},
            {BYTES("\0\0\0\0\2\x0a"), "0", ENDING_BROKEN, "2 bytes is cut short after 1"},
            {BYTES(""), "0", ENDING_BROKEN, "OK came with no message"},
            {BYTES(""), "17", ENDING_BROKEN, "not a number from 0 to 16"},
            {BYTES("\0\0\0\0\0"), "13", ENDING_COMPLETE, "gRPC INTERNAL (InternalError)"},
        };
    struct error error;
    struct loop *loop = loop_new();
    struct http_client *client = http_client_new(loop);
    struct http2_server *server = http2_server_new(
        loop, &(struct http2_server_options){0, 100, .handler = serve, .arg = &reply}, &error);
    struct interface interface = {buf_format("http://127.0.0.1:%d", http2_server_port(server)),
                                  .binding = &a2a_grpc, .spelling = IN_1_0, .version = "1.0"};
    for (reply = replies; reply < replies + COUNT_OF(replies); reply++) {
        struct draft draft = binding_draft(&interface, &(struct a2a_request){OP_GET, "t"});
        struct exchange *got = exchange_new(
            &interface, &draft, &(struct exchange_options){client, .on_end = stop, .arg = loop});
        binding_send(got);
        loop_run(loop);
        assert_contains(view_outcome(got).text, reply->outcome);
        assert_int_equal(got->ending, reply->ending);
        assert_false(view_succeeded(got));
        exchange_free(got);
    }
    free(interface.url);
    http2_server_free(server);
    http_client_free(client);
    loop_free(loop);
}

struct bad_request {
    struct span body;
    const char *status, *message;
    struct loop *loop;
};

static void expect_refusal(void *arg, const struct http_reply *reply)
{
    const struct bad_request *request = arg;
    assert_string_equal(headers_get(&reply->headers, "grpc-status"), request->status);
    assert_contains(headers_get(&reply->headers, "grpc-message"), request->message);
    loop_stop(request->loop);
}

TEST(the_mock_refuses_a_bad_request_as_a_grpc_server_does)
{
    struct buf large = {0};
    buf_add_repeated(&large, span_of("x"), 4 * 1024 * 1024 + GRPC_PREFIX_BYTES + 1);
    struct bad_request requests[] = {
        {BYTES(""), "13", "there is no message"},
        {BYTES("\0\0\0\0\0\0\0\0\0\0"), "13", "takes one message"},
        {BYTES("\0\0\0\0\1\x12"), "13", "GetTaskRequest: field 2 is cut short"},
        {BYTES("\1\0\0\0\0"), "12", "compressed"},
        {BYTES("\0\0\x40\0\1"), "8", "4194305 bytes is over the limit"},
        {buf_span(&large), "8", "over the limit"},
    };
    struct error error;
    struct headers headers = {0};
    struct loop *loop = loop_new();
    struct http_client *client = http_client_new(loop);
    json_t *spec = testkit_json("{'kind':'echo','dialect':'1.0','binding':'grpc'}");
    struct mock_agent *agent =
        mock_agent_new(loop, &(struct mock_agent_options){"a", spec}, &error);
    char *url = buf_format("http://%s/" A2A_SERVICE "/GetTask", mock_agent_grpc_address(agent));
    headers_add(&headers, "Content-Type", GRPC_MEDIA_TYPE);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        requests[i].loop = loop;
        http2_call_start(
            client, &(struct http_call_options){"POST", url, &headers, requests[i].body,
                                                .on_end = expect_refusal, .arg = &requests[i]});
        loop_run(loop);
    }
    headers_release(&headers);
    free(url);
    json_decref(spec);
    buf_release(&large);
    mock_agent_free(agent);
    http_client_free(client);
    loop_free(loop);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
