/* What a session makes of servers that are no agents, and of streams. */
#include "harness/check/session.h"
#include "src/base/testkit.h"
#include "src/net/http_server.h"

/* Answers with `status`, `type` and `body`. With a card, that is served and only calls get these.
 */
struct site {
    int status;
    const char *type, *body, *location;
    bool endless, has_card;

    struct http_server *server;
    struct http_exchange *open;
};

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    struct site *site = arg;
    if (site->has_card && span_contains(span_of(request->path), "well-known")) {
        json_t *card =
            json_pack("{s[] so s[{ss ss}]}", "skills", "url",
                      jsonx_format("http://127.0.0.1:%d/", http_server_port(site->server)),
                      "additionalInterfaces", "url", "nowhere", "transport", "GRPC");
        http_respond_json(exchange, 200, card);
        json_decref(card);
    } else if (site->endless) {
        site->open = exchange;
        http_stream_begin(exchange, site->status, site->type);
        for (int i = 0; i < 30000; i++)
            http_stream_write(exchange, span_of(site->body));
    } else {
        if (site->location)
            http_add_header(exchange, "Location", site->location);
        http_respond(exchange, site->status, site->type, span_of(site->body));
    }
}

static void expect_trouble(struct site site, const char *cause)
{
    struct loop *loop = loop_new();
    struct error error;
    const struct http_server_options serving = {
        .max_body_bytes = 4096, .handler = serve, .arg = &site};
    site.server = http_server_new(loop, &serving, &error);
    assert_non_null(site.server);
    char *url = buf_format("http://127.0.0.1:%d", http_server_port(site.server));
    const char *only = "interface";
    const struct session_options options = {
        .url = url, .only = &only, .only_count = 1, .timeout_ms = 120000};
    struct report report = {0};
    struct session_end end = session_run(loop, &options, &report);
    assert_non_null(end.trouble);
    assert_contains(end.trouble, cause);
    assert_int_equal(report_count(&report, RESULT_PASSED), 0);
    if (site.open)
        http_abort(site.open, HTTP_ABORT_NOW);
    report_release(&report);
    free(end.trouble);
    free(url);
    http_server_free(site.server);
    loop_free(loop);
}

TEST(what_stands_in_place_of_a_card_is_named)
{
    expect_trouble((struct site){200, "text/html", "<html>"}, "HTTP 200, an HTML page");
    expect_trouble((struct site){200, "application/json", "{}"}, "JSON that is no agent card");
    expect_trouble((struct site){401, "text/html", "<html>"}, "it wants credentials");
    expect_trouble((struct site){302, NULL, "", "/login"}, "may be a login page");
    expect_trouble((struct site){200, "text/event-stream", ": hi\n", .endless = true},
                   "an event stream came");
}

TEST(an_endless_stream_is_cut_off)
{
    expect_trouble((struct site){200, "text/event-stream", "data: 1\n\n", NULL, true, true},
                   "the stream does not end");
}

TEST(grpc_is_reported_as_not_checked)
{
    expect_trouble((struct site){404, "text/html", "<html>", .has_card = true},
                   "GRPC at nowhere: only JSON-RPC and HTTP+JSON are checked");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_stands_in_place_of_a_card_is_named),
        cmocka_unit_test(an_endless_stream_is_cut_off),
        cmocka_unit_test(grpc_is_reported_as_not_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
