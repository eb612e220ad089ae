#include "src/plan/agent/call_testkit.h"

#include "src/plan/agent/identity.h"
#include "src/plan/request/resume.h"

struct rig *rig_new(json_t *resume)
{
    struct rig *rig = mem_alloc(sizeof *rig);
    *rig = (struct rig){
        .fake = fake_new(),
        .settings.identity = identity_new(),
        .agents = {{.name = "shop", .endpoint = "http://shop.test"},
                   {.name = "other", .endpoint = "http://other.test"}},
        .request = {.agents = rig->agents, .agent_count = 2, .resume = resume, .body = resume},
        .card = {.dialect = &a2a_bindu, .path = mem_strdup("/")},
    };

    json_t *issues = json_array();
    resume_check(&rig->request, issues);
    assert_json(issues, "[]");
    json_decref(issues);
    rig->pauses = pauses_new(&rig->request);
    return rig;
}

void rig_free(struct rig *rig)
{
    for (size_t i = 0; i < rig->call_count; i++)
        agent_call_free(rig->calls[i]);
    pauses_free(rig->pauses);
    fake_free(rig->fake);
    identity_free(rig->settings.identity);
    json_decref(rig->request.body);
    free(rig->card.path);
    free(rig);
}

struct rig *rig_resume(struct rig *rig, const char *payment)
{
    json_t *resume = json_pack("{s{sO so*}}", "shop", "from", rig->result->resume, "payment",
                               payment ? testkit_json(payment) : NULL);
    assert_non_null(resume);
    rig_free(rig);
    return rig_new(resume);
}

static void on_done(void *arg, const struct task_result *result)
{
    struct rig *rig = arg;
    rig->result = result;
}

struct agent_call *rig_start(struct rig *rig, size_t agent, const char *arguments)
{
    static const struct plan_skill skill = {.id = "say"};
    json_t *parsed = testkit_json(arguments);

    assert_true(rig->call_count < RIG_MAX_CALLS);
    rig->result = NULL;
    struct agent_call *call = agent_call_start(&(struct agent_call_options){
        .io = fake_io(rig->fake),
        .settings = &rig->settings,
        .pauses = rig->pauses,
        .agent = &rig->agents[agent],
        .skill = &skill,
        .card = &rig->card,
        .task_id = "call_1",
        .context_id = "session",
        .arguments = parsed,
        .on_done = on_done,
        .arg = rig,
    });
    assert_null(rig->result);
    rig->calls[rig->call_count++] = call;
    json_decref(parsed);
    return call;
}

struct fake_call *rig_send(struct rig *rig)
{
    rig_start(rig, 0, "{'input':'go'}");
    return fake_next_call(rig->fake);
}

void rig_answer(struct rig *rig, struct fake_call *call, const char *result)
{
    char *body = buf_format("{'jsonrpc':'2.0','id':'r','result':%s}", result);
    fake_reply_json(rig->fake, call, 200, body);
    free(body);
}

void rig_answer_task(struct rig *rig, struct fake_call *call, const char *members)
{
    char *task = buf_format("{'id':'t1','context_id':'c1',%s}", members);
    rig_answer(rig, call, task);
    free(task);
}

struct fake_call *rig_poll(struct rig *rig)
{
    fake_advance(rig->fake, AGENT_SLOWEST_POLL_MS);
    struct fake_call *call = fake_next_call(rig->fake);
    assert_json(jsonx_get(call->json, "method"),
                rig->card.dialect == &a2a_v1_0 ? "'GetTask'" : "'tasks/get'");
    return call;
}
