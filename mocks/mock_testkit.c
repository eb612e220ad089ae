#include "mocks/mock_testkit.h"

#include <string.h>

static void wake(void *arg)
{
    struct bench *bench = arg;
    loop_stop(bench->loop);
}

static bool wait_for_is_open(void *arg, const struct yamlx *condition)
{
    const struct bench *bench = arg;
    (void)condition;
    return bench->wait_for_is_open;
}

int bench_setup(void **state)
{
    struct bench *bench = mem_alloc(sizeof *bench);
    bench->loop = loop_new();
    bench->client = http_client_new(bench->loop);
    bench->journal = journal_new(bench->loop, wake, bench);
    bench->wait_for = wait_for_new(bench->loop, wait_for_is_open, bench);
    *state = bench;
    return 0;
}

static void forget_reply(struct bench *bench)
{
    headers_release(&bench->headers);
    buf_release(&bench->body);
    json_decref(bench->json);
    bench->json = NULL;
}

int bench_teardown(void **state)
{
    struct bench *bench = *state;
    forget_reply(bench);
    headers_release(&bench->request_headers);
    http_client_free(bench->client);
    mock_llm_free(bench->llm);
    mock_agent_free(bench->agent);
    wait_for_free(bench->wait_for);
    journal_free(bench->journal);
    loop_free(bench->loop);
    free(bench);
    return 0;
}

void bench_wait(struct bench *bench)
{
    loop_run(bench->loop);
}

static void on_data(void *arg, struct span bytes)
{
    struct bench *bench = arg;
    buf_add(&bench->body, bytes);
    wake(bench);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct bench *bench = arg;
    struct error not_json;
    bench->call = NULL;
    bench->outcome = reply->outcome;
    bench->status = reply->status;
    headers_add_all(&bench->headers, &reply->headers);
    bench->json = jsonx_parse(buf_span(&bench->body), &not_json);
    wake(bench);
}

void bench_start(struct bench *bench, const char *url, struct span body)
{
    const char *usual_method = body.data ? "POST" : "GET";
    const struct http_call_options options = {
        .method = bench->method ? bench->method : usual_method,
        .url = url,
        .headers = &bench->request_headers,
        .body = body,
        .max_reply_bytes = 1 << 20,
        .at_most_once = true,
        .on_data = on_data,
        .on_end = on_end,
        .arg = bench,
    };
    forget_reply(bench);
    bench->call = http_call_start(bench->client, &options);
}

void bench_finish(struct bench *bench)
{
    while (bench->call)
        bench_wait(bench);
}

const struct journal_entry *bench_entry(struct bench *bench)
{
    while (!journal_count(bench->journal))
        bench_wait(bench);
    return journal_at(bench->journal, journal_count(bench->journal) - 1);
}

void bench_hang_up(struct bench *bench)
{
    const struct journal_entry *entry = bench_entry(bench);
    http_call_cancel(bench->call);
    bench->call = NULL;
    while (!entry->ended)
        bench_wait(bench);
}

void bench_agent(struct bench *bench, const char *spec)
{
    json_t *json = testkit_json(spec);
    const struct mock_agent_options options = {
        .name = "shop",
        .spec = json,
        .path = "/at",
        .did = "did:bindu:test",
        .journal = bench->journal,
        .wait_for = bench->wait_for,
    };
    struct error error;
    mock_agent_free(bench->agent);
    bench->agent = mock_agent_new(bench->loop, &options, &error);
    assert_non_null(bench->agent);
    json_decref(json);
}

void bench_get(struct bench *bench, const char *path)
{
    const char *endpoint = mock_agent_url(bench->agent);
    char *url = buf_format("%.*s%s", (int)(strlen(endpoint) - strlen("/at")), endpoint, path);
    bench_start(bench, url, (struct span){0});
    bench_finish(bench);
    free(url);
}

void bench_start_rpc(struct bench *bench, const char *method, json_t *params)
{
    json_t *request = json_pack("{ss ss ss so}", "jsonrpc", "2.0", "id", RPC_ID, "method", method,
                                "params", params);
    char *body = jsonx_dump(request);
    bench_start(bench, mock_agent_url(bench->agent), span_of(body));
    free(body);
    json_decref(request);
}

void bench_rpc(struct bench *bench, const char *method, const char *params)
{
    bench_start_rpc(bench, method, testkit_json(params));
    bench_finish(bench);
}

json_t *bench_message(const char *patch)
{
    json_t *params = testkit_json(
        "{'message': {'kind': 'message', 'role': 'user', 'parts': [{'kind': 'text', 'text': 'hi'}],"
        " 'messageId': '" RPC_ID "', 'taskId': '" TASK_ID "', 'contextId': '" CONTEXT_ID "'},"
        " 'configuration': {'acceptedOutputModes': []}}");
    json_t *changes = testkit_json(patch);
    jsonx_merge(json_object_get(params, "message"), changes);
    json_decref(changes);
    return params;
}

void bench_send(struct bench *bench, const char *patch)
{
    bench_start_rpc(bench, "message/send", bench_message(patch));
    bench_finish(bench);
}
