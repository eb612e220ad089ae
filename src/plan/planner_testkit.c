#include "src/plan/planner_testkit.h"

#include "src/base/file.h"
#include "src/plan/request/request.h"
#include "src/sources/library.h"

static struct library *load_library(const char *name, const char *text)
{
    struct error error;
    char *folder = file_make_scratch_folder("planner-test", &error);
    assert_non_null(folder);
    char *path = file_join(folder, name);
    assert_true(file_write(path, span_of(text), &error));
    struct library *library = library_load(folder, &(struct library_options){0}, &error);
    assert_non_null(library);
    assert_true(file_remove_tree(folder, &error));
    free(path);
    free(folder);
    return library;
}

struct bench *bench_new(void)
{
    return bench_new_with("recipes/tea.md", "---\ndescription: Makes tea\n---\nBOIL\n");
}

struct bench *bench_new_with(const char *path, const char *text)
{
    struct bench *bench = mem_alloc(sizeof *bench);
    bench->library = load_library(path, text);
    bench->settings = (struct planner_settings){.base_url = "http://llm.test/v1/",
                                                .api_key = "key",
                                                .model = "openrouter/test/model",
                                                .prompt = "PROMPT",
                                                .max_steps = 10,
                                                .library = bench->library,
                                                .read_file = bundle_file_read};
    return bench;
}

void bench_drop_plan(struct bench *bench)
{
    if (!bench->planner)
        return;
    planner_free(bench->planner);
    plan_request_free(bench->request);
    fake_free(bench->fake);
    bench->planner = NULL;
}

void bench_free(struct bench *bench)
{
    bench_drop_plan(bench);
    library_unref(bench->library);
    free(bench);
}

static void feed(void *planner, const struct plan_input *input)
{
    planner_feed(planner, input);
}

static bool next_action(void *planner, struct plan_action *action)
{
    return planner_next_action(planner, action);
}

/* Takes `text`, and returns it with " for '. */
static char *double_quoted(char *text)
{
    for (char *at = text; *at; at++) {
        if (*at == '\'')
            *at = '"';
    }
    return text;
}

void bench_start_bare(struct bench *bench, const char *request)
{
    bench_drop_plan(bench);
    char *body = double_quoted(mem_strdup(request));
    json_t *refusal = NULL;
    bench->request = plan_request_parse(span_of(body), NULL, &refusal);
    free(body);
    if (!bench->request)
        fail_msg("bad request in a test: %s", jsonx_text(refusal, "detail"));
    bench->planner = planner_new(&bench->settings, bench->request, span_of("seed"));
    bench->fake = fake_new_around(bench->planner, feed, next_action);
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_START});
}

void bench_start(struct bench *bench, const char *request)
{
    bench_start_bare(bench, request);
    while (bench->request->agent_count > 0 && span_is(span_of(fake_events(bench->fake)), "session"))
        fake_reply(bench->fake, fake_next_call(bench->fake), 404, "");
}

const json_t *bench_llm_streams(struct bench *bench, const char *delta, const char *finish_reason)
{
    struct fake_call *call = fake_next_call(bench->fake);
    assert_string_equal(call->sent.url, "http://llm.test/v1/chat/completions");
    char *body = double_quoted(buf_format("data: {'choices':[{'delta':%s,'finish_reason':'%s'}],"
                                          "'usage':{'prompt_tokens':10,'completion_tokens':5}}\n\n"
                                          "data: [DONE]\n\n",
                                          delta, finish_reason));
    fake_reply(bench->fake, call, 200, body);
    free(body);
    assert_non_null(call->json);
    return call->json;
}

const json_t *bench_llm_says(struct bench *bench, const char *text)
{
    char *delta = buf_format("{'content':'%s'}", text);
    const json_t *request = bench_llm_streams(bench, delta, "stop");
    free(delta);
    return request;
}

const json_t *bench_llm_calls(struct bench *bench, const char *calls)
{
    char *delta = buf_format("{'tool_calls':[%s]}", calls);
    const json_t *request = bench_llm_streams(bench, delta, "tool_calls");
    free(delta);
    return request;
}

void bench_agent_answers(struct bench *bench, struct fake_call *call, const char *state,
                         const char *text)
{
    assert_int_equal(call->sent.peer, PLAN_PEER_AGENT);
    char *body = buf_format("{'jsonrpc':'2.0','id':'%s','result':{'kind':'task','id':'t1',"
                            "'contextId':'c1','status':{'state':'%s'},'artifacts':[{'artifactId':"
                            "'a1','name':'result','parts':[{'kind':'text','text':'%s'}]}]}}",
                            jsonx_text(call->json, "id"), state, text);
    fake_reply_json(bench->fake, call, 200, body);
    free(body);
}

const char *bench_text(struct bench *bench, const char *event, size_t index, const char *path)
{
    const char *text = jsonx_text(fake_frame(bench->fake, event, index), path);
    if (!text)
        fail_msg("no text at %s of %s %zu in:\n%s", path, event, index, fake_stream(bench->fake));
    return text;
}
