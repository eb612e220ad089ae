/* The echo agent with `tck`, and without. */
#include "mocks/mock_testkit.h"

#define TCK ",'tck':true"
#define STATE "result.task.status.state"
#define PARTS "result.task.artifacts.0.parts"
#define FILE_FACTS "'filename':'output.txt','mediaType':'text/plain'"

static void use_token(struct bench *bench, const char *authorization)
{
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "A2A-Version", "1.0");
    if (authorization)
        headers_add(&bench->request_headers, "Authorization", authorization);
}

static void start(struct bench *bench, const char *more)
{
    char *spec = buf_format("{'kind':'echo','dialect':'1.0'%s}", more);
    bench_agent(bench, spec);
    free(spec);
    use_token(bench, NULL);
}

/* `task_id` is empty for a new task. */
static void send_in(struct bench *bench, const char *task_id, const char *id, const char *text,
                    bool at_once)
{
    char *params = buf_format("{'message':{'taskId':'%s','messageId':'%s','role':'ROLE_USER',"
                              "'parts':[{'text':'%s'}]},'configuration':{'returnImmediately':%s}}",
                              task_id, id, text, at_once ? "true" : "false");
    bench_rpc(bench, "SendMessage", params);
    free(params);
}

static void say(struct bench *bench, const char *id, const char *text)
{
    send_in(bench, "", id, text, false);
}

static char *new_task_id(const struct bench *bench)
{
    return mem_strdup(jsonx_text(bench->json, "result.task.id"));
}

BENCH_TEST(an_id_or_a_first_word_chooses_the_outcome)
{
    static const char *const cases[][4] = {
        {"tck-complete-task-1f", "hi", "result.task.status.message.parts",
         "[{'text':'Hello from TCK'}]"},
        {"tck-message-response-1f", "hi", "result.message.parts",
         "[{'text':'Direct message response'}]"},
        {"tck-input-required-1f", "hi", STATE, "'TASK_STATE_INPUT_REQUIRED'"},
        {"tck-artifact-text-1f", "hi", PARTS, "[{'text':'Generated text content'}]"},
        {"tck-artifact-file-1f", "hi", PARTS, "[{'raw':'ZWNobw=='," FILE_FACTS "}]"},
        {"tck-stream-artifact-chunked", "hi", PARTS, "[{'text':'chunk-1 '},{'text':'chunk-2'}]"},
        {"m", "tck-artifact-data please", PARTS, "[{'data':{'key':'value','count':42}}]"},
        {"m", "tck-reject-task", STATE, "'TASK_STATE_REJECTED'"},
        {"m", "tck-auth-required, please", STATE, "'TASK_STATE_AUTH_REQUIRED'"},
        {"tck-input-required-1f", "tck-reject-task", STATE, "'TASK_STATE_REJECTED'"},
        {"m", "tck-task-failure", "result.task.status.message.parts.0.text",
         "'This task was asked to fail.'"},
        {"m", "tck-complete-tasks", STATE, "'TASK_STATE_FAILED'"},
        {"m", "tck-stream-001", STATE, "'TASK_STATE_FAILED'"},
        {"m", "say tck-reject-task", PARTS, "[{'text':'echo: say tck-reject-task'}]"},
        {"tck-task-failure-1f", "hi", PARTS, "[{'text':'echo: hi'}]"},
        {"tck-other-1f", "assay:reject", STATE, "'TASK_STATE_REJECTED'"},
    };
    start(bench, TCK);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        say(bench, cases[i][0], cases[i][1]);
        assert_reply(bench, cases[i][2], cases[i][3]);
    }
}

BENCH_TEST(a_file_url_is_not_taken_for_a_file_and_stays_on_the_agent)
{
    start(bench, TCK);
    char *parts =
        buf_format("[{'url':'%s/output.txt'," FILE_FACTS "}]", mock_agent_url(bench->agent));
    say(bench, "tck-artifact-file-url-1f", "hi");
    assert_reply(bench, PARTS, parts);
    say(bench, "m", "tck-artifact-file-url");
    assert_reply(bench, PARTS, parts);
    free(parts);
}

BENCH_TEST(turns_go_on_until_one_says_done)
{
    start(bench, TCK);
    say(bench, "m", "tck-multi-turn start");
    char *id = new_task_id(bench);
    send_in(bench, id, "m", "not done", false);
    assert_reply(bench, STATE, "'TASK_STATE_INPUT_REQUIRED'");
    send_in(bench, id, "m", "tck-complete-task", false);
    assert_reply(bench, STATE, "'TASK_STATE_INPUT_REQUIRED'");
    send_in(bench, id, "m", "done.", false);
    assert_reply(bench, STATE, "'TASK_STATE_COMPLETED'");
    assert_reply(bench, "result.task.history.3.parts", "[{'text':'done.'}]");
    free(id);
}

BENCH_TEST(each_id_chooses_anew_for_a_task_that_waits)
{
    start(bench, TCK);
    say(bench, "tck-input-required-1f", "hi");
    char *id = new_task_id(bench);
    send_in(bench, id, "tck-input-required-1f", "done", false);
    assert_reply(bench, STATE, "'TASK_STATE_INPUT_REQUIRED'");
    send_in(bench, id, "tck-complete-task-1f", "more", false);
    assert_reply(bench, STATE, "'TASK_STATE_COMPLETED'");
    free(id);
}

BENCH_TEST(long_work_ends_by_itself_and_other_work_only_by_a_cancel)
{
    start(bench, TCK ",'work_ms':1");
    send_in(bench, "", "m", "tck-cancel", true);
    char *params = buf_format("{'id':'%s'}", jsonx_text(bench->json, "result.task.id"));
    send_in(bench, "", "m", "tck-long-running", true);
    assert_reply(bench, STATE, "'TASK_STATE_WORKING'");
    say(bench, "m", "tck-long-running");
    assert_reply(bench, PARTS, "[{'text':'done'}]");
    bench_rpc(bench, "CancelTask", params);
    assert_reply(bench, "result.status.state", "'TASK_STATE_CANCELED'");
    free(params);
}

static int status_with(struct bench *bench, const char *authorization, const char *method)
{
    use_token(bench, authorization);
    bench_rpc(bench, method, "{}");
    return bench->status;
}

BENCH_TEST(only_the_extended_card_needs_a_token)
{
    start(bench, TCK);
    bench_get(bench, "/.well-known/agent-card.json");
    assert_reply(bench, "capabilities.extendedAgentCard", "true");
    assert_non_null(jsonx_get(bench->json, "securitySchemes.bearer"));
    assert_null(jsonx_get(bench->json, "securityRequirements"));
    assert_int_equal(status_with(bench, NULL, "ListTasks"), 200);
    assert_int_equal(status_with(bench, NULL, "GetExtendedAgentCard"), 401);
    assert_int_equal(status_with(bench, "Bearer other", "GetExtendedAgentCard"), 401);
    assert_int_equal(status_with(bench, "Bearer itk-valid-token", "GetExtendedAgentCard"), 200);
    assert_reply(bench, "result.name", "'shop'");
    assert_int_equal(status_with(bench, "Bearer itk-insufficient-token", "GetExtendedAgentCard"),
                     403);
    bench_get(bench, "/at/rest/extendedAgentCard");
    assert_reply(bench, "error.status", "'PERMISSION_DENIED'");

    start(bench, TCK ",'extended_card':false");
    bench_get(bench, "/.well-known/agent-card.json");
    assert_null(jsonx_get(bench->json, "securitySchemes"));
    bench_rpc(bench, "GetExtendedAgentCard", "{}");
    assert_reply(bench, "error.code", "-32004");
}

BENCH_TEST(a_demanded_token_replaces_the_valid_one)
{
    start(bench, TCK ",'demands_token':'sesame'");
    assert_int_equal(status_with(bench, "Bearer sesame", "ListTasks"), 200);
    assert_int_equal(status_with(bench, "Bearer itk-insufficient-token", "ListTasks"), 403);
    assert_int_equal(status_with(bench, "Bearer itk-valid-token", "ListTasks"), 401);
    assert_int_equal(status_with(bench, "Bearer itk-valid-token", "GetExtendedAgentCard"), 401);
}

BENCH_TEST(without_the_option_none_of_it_is_special)
{
    start(bench, ",'tck':false");
    say(bench, "tck-input-required-1f", "tck-reject-task");
    assert_reply(bench, PARTS, "[{'text':'echo: tck-reject-task'}]");
    status_with(bench, "Bearer itk-valid-token", "GetExtendedAgentCard");
    assert_reply(bench, "error.code", "-32004");
    start(bench, ",'demands_token':true");
    assert_int_equal(status_with(bench, "Bearer itk-insufficient-token", "ListTasks"), 200);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
