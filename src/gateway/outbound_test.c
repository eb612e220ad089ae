/* Nothing here connects to any server but its own. */
#include "src/gateway/outbound.h"

#include "src/base/testkit.h"
#include "src/net/http_server.h"

static void assert_origin(const char *url, const char *json)
{
    json_t *origin = outbound_origin(url);
    assert_json(origin, json);
    json_decref(origin);
}

TEST(an_origin_holds_no_credential)
{
    assert_origin("https://user:secret@a.test:8443/secret?key=secret#secret",
                  "'https://a.test:8443'");
    assert_origin("http://a.test?mail=a@secret", "'http://a.test'");
    assert_origin("http://[::1]:80", "'http://[::1]:80'");
    assert_origin("http://user:sec/ret@a.test/", "null");
}

TEST(only_an_agent_is_kept_from_link_local_addresses)
{
    struct config config = {0};
    assert_true(outbound_options(&config, &(struct plan_call){0}).no_link_local);
    assert_false(
        outbound_options(&config, &(struct plan_call){.peer = PLAN_PEER_LLM}).no_link_local);
}

TEST(the_lower_reply_limit_holds)
{
    struct config config = {.max_reply_bytes = 10};
    assert_int_equal(
        outbound_options(&config, &(struct plan_call){.max_reply_bytes = 9}).max_reply_bytes, 9);
    assert_int_equal(
        outbound_options(&config, &(struct plan_call){.max_reply_bytes = 11}).max_reply_bytes, 10);
}

/* `header` is the name of one more, or NULL. */
static bool follows(enum plan_peer peer, const char *method, int status, const char *header)
{
    struct http_reply reply = {.status = status};
    headers_add(&reply.headers, "location", "/there");
    if (header)
        headers_add(&reply.headers, header, "e30=");
    char *url = outbound_redirect(
        &(struct plan_call){.peer = peer, .method = method, .url = "http://a.test/here"}, &reply);
    bool followed = url != NULL;
    free(url);
    headers_release(&reply.headers);
    return followed;
}

TEST(only_an_agents_redirect_that_repeats_the_request_and_took_no_payment_is_followed)
{
    for (int status = 300; status <= 309; status++) {
        bool repeats = status == 307 || status == 308;
        assert_int_equal(follows(PLAN_PEER_AGENT, "POST", status, NULL), repeats);
        assert_int_equal(follows(PLAN_PEER_AGENT, "GET", status, NULL),
                         repeats || (status >= 301 && status <= 303));
    }
    assert_false(follows(PLAN_PEER_LLM, "POST", 307, NULL));
    assert_false(follows(PLAN_PEER_AGENT, "POST", 307, "PAYMENT-RESPONSE"));
    assert_false(follows(PLAN_PEER_AGENT, "POST", 307, "x-payment-response"));
}

struct scene {
    struct loop *loop;
    struct http_server *server;
    struct timer *leave;
    enum http_outcome outcome;
};

static void leave(void *arg)
{
    struct scene *scene = arg;
    http_server_free(scene->server);
}

static void redirect_and_leave(void *arg, struct http_exchange *exchange,
                               const struct http_request *request)
{
    struct scene *scene = arg;
    (void)request;
    http_add_header(exchange, "Location", "/there");
    http_respond(exchange, 307, NULL, span_of(""));
    timer_start(scene->leave, 0);
}

static void note_outcome(void *arg, const struct http_reply *reply)
{
    struct scene *scene = arg;
    scene->outcome = reply->outcome;
    loop_stop(scene->loop);
}

TEST(a_request_that_was_redirected_is_never_called_unsent)
{
    struct config config = {.max_reply_bytes = 100};
    struct error error;
    struct scene scene = {.loop = loop_new()};
    scene.leave = timer_new(scene.loop, leave, &scene);
    scene.server = http_server_new(
        scene.loop, &(struct http_server_options){.handler = redirect_and_leave, .arg = &scene},
        &error);
    struct outbound *outbound = outbound_new(scene.loop, &config);
    char *url = buf_format("http://127.0.0.1:%d/here", http_server_port(scene.server));
    struct plan_call call = {
        .purpose = "send", .method = "POST", .url = url, .max_reply_bytes = 100};

    outbound_start(outbound, NULL, &call,
                   &(struct outbound_listener){.on_end = note_outcome, .arg = &scene});
    loop_run(scene.loop);
    assert_int_equal(scene.outcome, HTTP_BROKEN);
    free(url);
    outbound_free(outbound);
    timer_free(scene.leave);
    loop_free(scene.loop);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
