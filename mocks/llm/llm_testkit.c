#include "mocks/llm/llm_testkit.h"

static const char *next_reply;
size_t llm_refusals;

static json_t *pick_reply(void *arg, const struct mock_llm_request *request, struct error *error)
{
    (void)arg;
    error_set(error, "request %zu is one too many", request->number);
    return next_reply ? testkit_json(next_reply) : NULL;
}

static void on_refused(void *arg, const struct mock_llm_request *request, const char *reason)
{
    (void)arg;
    if (request->conversation)
        assert_string_equal(request->entry->refusal, reason);
    llm_refusals++;
}

void llm_own(struct bench *bench, const char *api_key, uint64_t pace_ms)
{
    struct error error;
    if (!bench->llm)
        bench->llm = mock_llm_new(bench->loop, 0, (struct mock_tls){0}, &error);
    mock_llm_set_owner(bench->llm,
                       &(struct mock_llm_owner){bench->journal, bench->wait_for, api_key, pace_ms,
                                                pick_reply, on_refused});
    llm_refusals = 0;
}

void llm_start_at(struct bench *bench, const char *path, const char *request, const char *reply)
{
    if (!bench->llm)
        llm_own(bench, NULL, 0);
    const char *base = mock_llm_url(bench->llm);
    char *url = buf_format("%.*s%s", (int)(strlen(base) - strlen("/v1")), base, path);
    json_t *json = request ? testkit_json(request) : NULL;
    char *body = json ? jsonx_dump(json) : NULL;
    next_reply = reply;
    bench_start(bench, url, span_of(body));
    free(body);
    json_decref(json);
    free(url);
}

void assert_chunks(const struct bench *bench, const char *path, const char *expected)
{
    json_t *found = json_array();
    for (struct span rest = buf_span(&bench->body), line; span_split(&rest, '\n', &line);) {
        struct error not_json;
        json_t *chunk = span_skip(&line, "data: ") ? jsonx_parse(line, &not_json) : NULL;
        json_t *value = jsonx_get(chunk, path);
        if (value && !json_is_null(value))
            json_array_append(found, value);
        json_decref(chunk);
    }
    assert_json(found, expected);
    json_decref(found);
}

void llm_wait_for_text(struct bench *bench, const char *text)
{
    while (!span_contains(buf_span(&bench->body), text))
        bench_wait(bench);
}

void llm_own_provider(struct bench *bench, const char *spec)
{
    json_t *json = testkit_json(spec);
    llm_own(bench, NULL, 0);
    mock_llm_set_owner(bench->llm, &(struct mock_llm_owner){.journal = bench->journal,
                                                            .pick_reply = pick_reply,
                                                            .on_refused = on_refused,
                                                            .provider = llm_provider_read(json)});
    json_decref(json);
}

void llm_ask_at(struct bench *bench, const char *path, const char *request, const char *reply)
{
    llm_start_at(bench, path, request, reply);
    bench_finish(bench);
}

static void assert_twin(struct bench *bench, const char *path, const struct llm_twins *twins,
                        bool is_good)
{
    struct buf request = {0};
    for (const char *at = twins->request; *at; at++)
        buf_add(&request,
                *at == '@' ? span_of(is_good ? twins->good : twins->bad) : (struct span){at, 1});
    size_t refusals = llm_refusals;
    llm_ask_at(bench, path, buf_text(&request), "'Fine'");
    int refused = twins->status ? twins->status : 400;
    if (bench->status != (is_good ? 200 : refused))
        fail_msg("%s gave %d: %s", buf_text(&request), bench->status, buf_text(&bench->body));
    if (!is_good)
        assert_contains(jsonx_text(bench->json, "error.message"), twins->words);
    assert_int_equal(llm_refusals, refusals + !is_good);
    buf_release(&request);
}

void assert_twins(struct bench *bench, const char *path, const struct llm_twins *twins,
                  size_t count)
{
    if (!bench->llm)
        llm_own(bench, NULL, 0);
    for (size_t i = 0; i < count; i++) {
        assert_twin(bench, path, &twins[i], false);
        assert_twin(bench, path, &twins[i], true);
    }
}
