#include <string.h>

#include "src/plan/agent/call_testkit.h"

#define WORKING "'status':{'state':'working'}"
#define DONE                                                                                       \
    "'status':{'state':'completed'},'artifacts':[{'name':'tide','parts':[{'text':'Noon'}]}]"

static void assert_failed(const struct rig *rig, const char *error)
{
    assert_string_equal(rig->result->state, "failed");
    assert_contains(json_string_value(rig->result->error), error);
    assert_contains(json_string_value(rig->result->content), error);
    assert_contains(json_string_value(rig->result->content), "<remote_content agent=\"shop\"");
}

static void assert_cancelled(struct rig *rig, const char *params)
{
    struct fake_call *cancel = fake_next_call(rig->fake);
    assert_true(cancel->sent.detached);
    assert_json(jsonx_get(cancel->json, "method"), "'tasks/cancel'");
    assert_json(jsonx_get(cancel->json, "params"), params);
}

TEST(a_bindu_message_names_its_task_context_skill_and_prior_task)
{
    struct rig *rig = rig_new(NULL);
    rig->agents[0].prior_task_id = "t0";
    rig->agents[0].auth = (struct plan_auth){.type = PLAN_AUTH_BEARER, .token = "key"};
    struct fake_call *send = rig_send(rig);
    const json_t *message = jsonx_get(send->json, "params.message");

    assert_string_equal(send->sent.url, "http://shop.test/");
    assert_true(send->sent.at_most_once);
    assert_json(jsonx_get(send->sent.headers, "Authorization"), "'Bearer key'");
    assert_int_equal(strlen(jsonx_text(message, "taskId")), 36);
    assert_json(jsonx_get(message, "contextId"), "'session'");
    assert_json(jsonx_get(message, "parts"), "[{'kind':'text','text':'go'}]");
    assert_json(jsonx_get(message, "metadata"), "{'skillId':'say'}");
    assert_json(jsonx_get(message, "referenceTaskIds"), "['t0']");

    rig_answer_task(rig, send, DONE);
    assert_string_equal(rig->result->state, "completed");
    assert_string_equal(json_string_value(rig->result->content),
                        "<remote_content agent=\"shop\" verified=\"unknown\">\n"
                        "Noon\n</remote_content>");
    assert_json(rig->result->title, "'@shop/say'");
    assert_json(rig->result->remote_task_id, "'t1'");
    assert_null(rig->result->error);
    assert_null(rig->result->payment);
    assert_null(rig->result->resume);
    rig_free(rig);
}

TEST(an_a2a_0_3_agent_names_the_task_and_is_told_not_to_block)
{
    struct rig *rig = rig_new(NULL);
    rig->card.dialect = &a2a_v0_3;
    struct fake_call *send = rig_send(rig);

    assert_null(jsonx_get(send->json, "params.message.taskId"));
    assert_json(jsonx_get(send->json, "params.configuration.blocking"), "false");
    rig_answer_task(rig, send, WORKING);
    assert_json(jsonx_get(rig_poll(rig)->json, "params"), "{'id':'t1'}");
    rig_free(rig);
}

TEST(arguments_beyond_a_lone_input_go_as_json)
{
    struct rig *rig = rig_new(NULL);
    rig_start(rig, 0, "{'input':'go','days':2}");
    assert_string_equal(jsonx_text(fake_next_call(rig->fake)->json, "params.message.parts.0.text"),
                        "{\"input\":\"go\",\"days\":2}");
    rig_free(rig);
}

TEST(polls_start_fast_and_back_off_to_a_ceiling)
{
    static const uint64_t waits_ms[] = {10, 20, 40, 80, 160, 320, 640, 1280, 2000, 2000};
    struct rig *rig = rig_new(NULL);
    struct fake_call *call = rig_send(rig);

    for (size_t i = 0; i < COUNT_OF(waits_ms); i++) {
        rig_answer_task(rig, call, WORKING);
        fake_advance(rig->fake, waits_ms[i] - 1);
        assert_int_equal(fake_new_calls(rig->fake), 0);
        fake_advance(rig->fake, 1);
        call = fake_next_call(rig->fake);
    }
    rig_answer_task(rig, call, DONE);
    assert_string_equal(rig->result->state, "completed");
    assert_int_equal(fake_timers(rig->fake), 0);
    rig_free(rig);
}

TEST(failed_polls_back_off_without_slowing_the_polls_after_them)
{
    static const struct {
        bool fails;
        uint64_t then_wait_ms;
    } polls[] = {{true, 100}, {true, 200}, {true, 400}, {false, 20}, {true, 100}, {false, 40}};
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), WORKING);
    fake_advance(rig->fake, AGENT_FIRST_POLL_MS);
    for (size_t i = 0; i < COUNT_OF(polls); i++) {
        if (polls[i].fails)
            fake_end(rig->fake, fake_next_call(rig->fake), PLAN_CALL_BROKEN);
        else
            rig_answer_task(rig, fake_next_call(rig->fake), WORKING);
        fake_advance(rig->fake, polls[i].then_wait_ms - 1);
        assert_int_equal(fake_new_calls(rig->fake), 0);
        fake_advance(rig->fake, 1);
    }
    rig_answer_task(rig, fake_next_call(rig->fake), DONE);
    assert_string_equal(rig->result->state, "completed");
    rig_free(rig);
}

TEST(only_failed_polls_in_a_row_end_the_call_and_cancel_the_task)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), WORKING);

    for (int i = 1; i < AGENT_MAX_POLL_FAILURES; i++)
        fake_end(rig->fake, rig_poll(rig), PLAN_CALL_BROKEN);
    rig_answer_task(rig, rig_poll(rig), WORKING);
    for (int i = 1; i < AGENT_MAX_POLL_FAILURES; i++)
        fake_reply(rig->fake, rig_poll(rig), 503, "Restarting");
    assert_null(rig->result);

    fake_reply(rig->fake, rig_poll(rig), 503, "Restarting");
    assert_failed(rig, "transport: HTTP 503: Restarting");
    assert_cancelled(rig, "{'taskId':'t1'}");
    rig_free(rig);
}

TEST(a_poll_that_is_turned_down_is_not_repeated)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), WORKING);
    fake_reply_json(rig->fake, rig_poll(rig), 200, "{'error':{'code':-32001,'message':'Gone'}}");
    assert_failed(rig, "-32001: Gone");
    rig_free(rig);
}

TEST(each_spelling_of_the_task_id_is_tried_once)
{
    static const char *const params[] = {"{'taskId':'t1'}", "{'task_id':'t1'}", "{'id':'t1'}"};
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), WORKING);

    for (size_t i = 0; i < COUNT_OF(params); i++) {
        struct fake_call *poll = rig_poll(rig);
        assert_json(jsonx_get(poll->json, "params"), params[i]);
        fake_reply_json(rig->fake, poll, 400, "{'error':{'code':-32700,'message':'Bad'}}");
    }
    assert_failed(rig, "-32700");
    rig_free(rig);
}

TEST(a_bad_reply_to_a_message_fails_the_call_and_nothing_more_is_sent)
{
    static const struct {
        int status;
        const char *body, *error;
    } cases[] = {
        {401, "{\"error\":{\"code\":-32009,\"message\":\"Token\"}}", "-32009: Token [HTTP 401]"},
        {503, "Busy \xFF", "HTTP 503: Busy \xEF\xBF\xBD"},
        {302, "", "HTTP 302"},
        {200, "<html>", "no JSON-RPC result: <html>"},
        {200, "{\"result\":null}", "no JSON-RPC result"},
        {200, "{\"result\":{}}", "neither a task"},
        {200, "{\"result\":{\"status\":{\"state\":\"working\"}}}", "the task has no id"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_new(NULL);
        fake_reply(rig->fake, rig_send(rig), cases[i].status, cases[i].body);
        assert_failed(rig, cases[i].error);
        assert_int_equal(fake_new_calls(rig->fake) + fake_timers(rig->fake), 0);
        rig_free(rig);
    }
}

TEST(a_rejected_task_fails_with_its_explanation_and_keeps_its_artifact)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig),
                    "'status':{'state':'rejected'},'artifacts':[{'parts':[{'text':'Half'}]}],"
                    "'history':[{'role':'agent','parts':[{'text':'Closed'}]}]");
    assert_failed(rig, "rejected: Closed");
    assert_contains(json_string_value(rig->result->content), "Half");
    assert_json(rig->result->a2a_state, "'rejected'");
    rig_free(rig);
}

TEST(a_long_error_is_cut_but_the_content_is_not)
{
    struct rig *rig = rig_new(NULL);
    char *body = buf_format("{'error':{'code':1,'message':'%0*dend'}}", AGENT_MAX_ERROR_BYTES, 0);

    fake_reply_json(rig->fake, rig_send(rig), 200, body);
    assert_int_equal(json_string_length(rig->result->error), AGENT_MAX_ERROR_BYTES);
    assert_contains(json_string_value(rig->result->content), "0end");
    free(body);
    rig_free(rig);
}

TEST(an_answer_is_found_wherever_the_agent_put_it)
{
    static const char *const cases[][2] = {
        {"{'kind':'message','parts':[{'text':'Noon'}]}", ">\nNoon\n<"},
        {"{'id':'t','status':{'state':'completed','message':{'parts':[{'text':'Noon'}]}}}",
         ">\nNoon\n<"},
        {"{'id':'t'," DONE ",'history':[{'role':'agent','parts':[{'text':'Noon'}]}]}",
         ">\nNoon\n<"},
        {"{'id':'t','status':{'state':'completed'}}", "[task t completed — no text output]"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_new(NULL);
        rig_answer(rig, rig_send(rig), cases[i][0]);
        assert_string_equal(rig->result->state, "completed");
        assert_contains(json_string_value(rig->result->content), cases[i][1]);
        rig_free(rig);
    }
}

TEST(abandoning_a_running_task_cancels_it)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), WORKING);
    struct fake_call *poll = rig_poll(rig);

    const struct task_result *result = agent_call_abandon(rig->calls[0], "too late");
    assert_json(result->error, "'too late'");
    assert_json(result->a2a_state, "'working'");
    assert_cancelled(rig, "{'taskId':'t1'}");
    assert_true(poll->cancelled);
    assert_null(rig->result);
    rig_free(rig);
}

TEST(abandoning_an_unanswered_message_cancels_the_task_that_it_named)
{
    struct rig *rig = rig_new(NULL);
    struct fake_call *send = rig_send(rig);
    char *params = buf_format("{'taskId':'%s'}", jsonx_text(send->json, "params.message.taskId"));

    assert_string_equal(agent_call_abandon(rig->calls[0], "too late")->state, "failed");
    assert_cancelled(rig, params);
    assert_true(send->cancelled);
    free(params);
    rig_free(rig);
}

TEST(without_usable_credentials_nothing_is_sent)
{
    static const struct {
        struct plan_auth auth;
        const char *error;
    } cases[] = {
        {{.type = PLAN_AUTH_BEARER_ENV, .variable = "SHOP_KEY"}, "SHOP_KEY is not set"},
        {{.type = PLAN_AUTH_DID_SIGNED, .token = "key"}, "did_signed"},
        {{.type = PLAN_AUTH_BEARER, .token = "key\r\nX: y"}, "control character"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_new(NULL);
        rig->agents[0].auth = cases[i].auth;
        rig_start(rig, 0, "{}");
        fake_advance(rig->fake, 0);
        assert_failed(rig, cases[i].error);
        assert_int_equal(fake_new_calls(rig->fake), 0);
        rig_free(rig);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
