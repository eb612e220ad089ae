#include "harness/check/fake_testkit.h"

#include <string.h>

#include "src/net/http_server.h"

char fake_plan[1024];

static void note_plan(const char *lines)
{
    snprintf(fake_plan, sizeof fake_plan, "%s", lines);
}

static void serve_text(struct fake *fake, struct http_exchange *exchange, struct answer answer)
{
    struct buf text = {0};
    for (const char *at = answer.body ? answer.body : "no"; *at; at++) {
        if (*at == '@')
            buf_printf(&text, "http://127.0.0.1:%d", http_server_port(fake->server));
        else
            buf_add_char(&text, (char)(*at == '\'' ? '"' : *at));
    }
    const char *type = answer.type ? answer.type : answer.body ? "application/json" : "text/plain";
    if (answer.location)
        http_add_header(exchange, "Location", answer.location);
    if (answer.is_endless)
        http_stream_begin(fake->open = exchange, answer.status, type);
    else
        http_respond(exchange, answer.status, type, buf_span(&text));
    for (int i = 0; answer.is_endless && i < 30000; i++)
        http_stream_write(exchange, buf_span(&text));
    buf_release(&text);
}

static struct answer choose_answer(struct fake *fake, const struct http_request *request)
{
    const char *version = headers_get(&request->headers, "A2A-Version");
    char *seen =
        buf_format("<%s> %s %s", version ? version : "", request->target, buf_text(&request->body));
    struct answer *rule = fake->answers;
    while (rule->when && (rule->times < 0 || !strstr(seen, rule->when)))
        rule++;
    free(seen);
    if (rule->times > 0 && !--rule->times)
        rule->times = -1;
    return rule->when ? *rule : (struct answer){NULL, 200, ERROR(-32001)};
}

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    struct fake *fake = arg;
    bool wants_card = fake->card && strstr(request->path, "well-known");
    struct answer answer =
        wants_card ? (struct answer){"", 200, .body = fake->card} : choose_answer(fake, request);
    if (!answer.members) {
        serve_text(fake, exchange, answer);
        return;
    }
    struct error error;
    char *text = buf_format("{'jsonrpc': '2.0', 'id': null, %s}", answer.members);
    json_t *reply = testkit_json(text), *call = jsonx_parse(buf_span(&request->body), &error);
    json_object_set(reply, "id", json_object_get(call, "id"));
    http_respond_json(exchange, answer.status, reply);
    json_decref(call);
    json_decref(reply);
    free(text);
}

void fake_check_port(struct loop *loop, int port, struct fake *fake)
{
    char *url = buf_format("http://127.0.0.1:%d", port);
    struct session_options options = {
        .url = url, .only = fake->only, .on_plan = note_plan, .timeout_ms = 120000};
    while (fake->only[options.only_count])
        options.only_count++;
    fake->end = session_run(loop, &options, &fake->report);
    assert_int_equal(fake->end.messages_withheld, 0);
    free(url);
}

struct fake fake_check(struct fake fake)
{
    struct loop *loop = loop_new();
    struct error error;
    const struct http_server_options serving = {
        .max_body_bytes = 4096, .handler = serve, .arg = &fake};
    fake.server = http_server_new(loop, &serving, &error);
    assert_non_null(fake.server);
    fake_check_port(loop, http_server_port(fake.server), &fake);
    if (fake.open)
        http_abort(fake.open, HTTP_ABORT_NOW);
    http_server_free(fake.server);
    loop_free(loop);
    return fake;
}

void fake_release(struct fake *fake)
{
    report_release(&fake->report);
    free(fake->end.trouble);
    free(fake->end.idleness);
}

void fake_expect_findings(struct fake fake, const char *findings, size_t least_passed)
{
    struct buf found = {0};
    for (size_t i = 0; i < fake.report.count; i++) {
        if (fake.report.results[i]->failure)
            buf_printf(&found, "%s ", fake.report.results[i]->id);
    }
    assert_string_equal(buf_text(&found), findings);
    assert_true(report_count(&fake.report, RESULT_PASSED) >= least_passed);
    buf_release(&found);
    fake_release(&fake);
}
