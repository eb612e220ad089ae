/* What an agent refuses that `assay check` never sends, and its limits. */
#include "mocks/agent/engine.h"
#include "mocks/mock_testkit.h"

#define HOOK "'url':'http://127.0.0.1:1/'" /* never called: the task waits for input */

/* Leaves a task that waits for input, and returns its id as a new string. */
static char *start(struct bench *bench)
{
    bench_agent(bench, "{'kind':'echo','dialect':'1.0'}");
    headers_add(&bench->request_headers, "A2A-Version", "1.0");
    bench_rpc(bench, "SendMessage",
              "{'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'assay:input'}]}}");
    return mem_strdup(jsonx_text(bench->json, "result.task.id"));
}

static void ask(struct bench *bench, const char *method, const char *task_id, const char *members)
{
    char *params = buf_format("{'taskId':'%s',%s}", task_id, members);
    bench_rpc(bench, method, params);
    free(params);
}

static void assert_refused(struct bench *bench, const char *reason)
{
    assert_reply(bench, "error.code", "-32602");
    assert_contains(jsonx_text(bench->json, "error.message"), reason);
}

BENCH_TEST(a_bad_parameter_is_named)
{
    static const char *const cases[][3] = {
        {"ListTasks", "'contextId':1", "contextId must be a string"},
        {"ListTasks", "'includeArtifacts':1", "includeArtifacts must be true or false"},
        {"ListTasks", "'statusTimestampAfter':'noon'", "statusTimestampAfter must be"},
        {"CreateTaskPushNotificationConfig", "'url':'ftp://127.0.0.1/'", "only http and https"},
        {"CreateTaskPushNotificationConfig", HOOK ",'token':1", "token must be a string"},
        {"CreateTaskPushNotificationConfig", HOOK ",'authentication':{}", "needs a scheme"},
        {"GetTaskPushNotificationConfig", "'id':null", "id is missing"},
        {"DeleteTaskPushNotificationConfig", "'id':null", "id is missing"},
    };
    char *task_id = start(bench);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ask(bench, cases[i][0], task_id, cases[i][1]);
        assert_refused(bench, cases[i][2]);
    }
    free(task_id);
}

BENCH_TEST(at_the_limit_a_push_configuration_can_be_replaced_but_not_added)
{
    char *task_id = start(bench);
    for (int i = 0; i < AGENT_MAX_CONFIGS; i++) {
        char *members = buf_format(HOOK ",'id':'c%d'", i);
        ask(bench, "CreateTaskPushNotificationConfig", task_id, members);
        assert_non_null(jsonx_get(bench->json, "result.id"));
        free(members);
    }
    ask(bench, "CreateTaskPushNotificationConfig", task_id, HOOK ",'id':'more'");
    assert_refused(bench, "has 16 push configurations");
    ask(bench, "CreateTaskPushNotificationConfig", task_id, HOOK ",'id':'c0','token':'new'");
    assert_reply(bench, "result.token", "'new'");
    free(task_id);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
