#include <string.h>

#include "src/plan/agent/call_testkit.h"

#define WORKING "'status':{'state':'TASK_STATE_WORKING'}"
#define PAYMENT "{'payload':{'signature':'0x0123456789'}}"
#define TERMS "{'x402Version':1,'accepts':[]}"

static struct rig *rig_v1(void)
{
    struct rig *rig = rig_new(NULL);
    rig->card.dialect = &a2a_v1_0;
    rig->card.tenant = "north";
    return rig;
}

static void refuse(struct rig *rig, struct fake_call *call, int status, int code)
{
    char *body = buf_format("{'error':{'code':%d,'message':'No'}}", code);
    fake_reply_json(rig->fake, call, status, body);
    free(body);
}

static void assert_failed_quietly(struct rig *rig, const char *error)
{
    assert_string_equal(rig->result->state, "failed");
    assert_contains(json_string_value(rig->result->error), error);
    assert_int_equal(fake_new_calls(rig->fake) + fake_timers(rig->fake), 0);
}

TEST(a_1_0_cancel_has_the_version_and_the_tenant)
{
    struct rig *rig = rig_v1();
    rig_answer_task(rig, rig_send(rig), WORKING);
    agent_call_abandon(rig->calls[0], "too late");

    struct fake_call *cancel = fake_next_call(rig->fake);
    assert_json(jsonx_get(cancel->json, "method"), "'CancelTask'");
    assert_json(jsonx_get(cancel->json, "params"), "{'id':'t1','tenant':'north'}");
    assert_json(jsonx_get(cancel->sent.headers, "A2A-Version"), "'1.0'");
    rig_free(rig);
}

TEST(an_unanswered_1_0_message_is_cancelled_only_if_it_continues_a_task)
{
    struct rig *rig = rig_v1();
    rig_send(rig);
    agent_call_abandon(rig->calls[0], "too late");
    assert_int_equal(fake_new_calls(rig->fake), 0);

    rig_answer_task(rig, rig_send(rig), "'status':{'state':'TASK_STATE_INPUT_REQUIRED'}");
    rig = rig_resume(rig, NULL);
    rig_send(rig);
    agent_call_abandon(rig->calls[0], "too late");
    assert_json(jsonx_get(fake_next_call(rig->fake)->json, "params"),
                "{'id':'t1','tenant':'north'}");
    rig_free(rig);
}

TEST(a_message_that_times_out_is_cancelled_unless_it_paid)
{
    struct rig *rig = rig_new(NULL);
    fake_end(rig->fake, rig_send(rig), PLAN_CALL_TIMED_OUT);
    assert_json(jsonx_get(fake_next_call(rig->fake)->json, "method"), "'tasks/cancel'");

    fake_reply_json(rig->fake, rig_send(rig), 402, TERMS);
    rig = rig_resume(rig, PAYMENT);
    fake_end(rig->fake, rig_send(rig), PLAN_CALL_TIMED_OUT);
    assert_failed_quietly(rig, "outcome is unknown");
    rig_free(rig);
}

TEST(a_new_task_is_cancelled_if_its_reply_is_lost_but_not_if_it_was_refused)
{
    static const enum plan_call_outcome losses[] = {PLAN_CALL_BROKEN, PLAN_CALL_TOO_LARGE};
    static const int proxy_statuses[] = {502, 504};
    struct rig *rig;

    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        rig = rig_new(NULL);
        fake_end(rig->fake, rig_send(rig), losses[i]);
        assert_json(jsonx_get(fake_next_call(rig->fake)->json, "method"), "'tasks/cancel'");
        fake_reply(rig->fake, rig_send(rig), proxy_statuses[i], "");
        assert_json(jsonx_get(fake_next_call(rig->fake)->json, "method"), "'tasks/cancel'");
        rig_free(rig);
    }
    rig = rig_new(NULL);
    fake_reply(rig->fake, rig_send(rig), 503, "Restarting");
    assert_failed_quietly(rig, "Restarting");
    rig_free(rig);
}

TEST(a_refused_version_is_tried_once_in_0_3)
{
    static const int codes[] = {-32601, -32009};

    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        struct rig *rig = rig_v1();
        refuse(rig, rig_send(rig), 200, codes[i]);

        struct fake_call *again = fake_next_call(rig->fake);
        assert_json(jsonx_get(again->json, "method"), "'message/send'");
        assert_null(jsonx_get(again->json, "params.tenant"));
        assert_null(jsonx_get(again->sent.headers, "A2A-Version"));
        refuse(rig, again, 200, codes[i]);
        assert_failed_quietly(rig, "No");
        assert_contains(json_string_value(rig->result->warning), "0.3 was used");
        rig_free(rig);
    }
}

TEST(neither_a_401_nor_a_payment_is_tried_again_in_0_3)
{
    struct rig *rig = rig_v1();
    refuse(rig, rig_send(rig), 401, -32009);
    assert_failed_quietly(rig, "HTTP 401");

    fake_reply_json(rig->fake, rig_send(rig), 402, TERMS);
    rig = rig_resume(rig, PAYMENT);
    refuse(rig, rig_send(rig), 200, -32601);
    assert_failed_quietly(rig, "its outcome is unknown"); /* a paywall may have taken it */
    rig_free(rig);
}

TEST(an_unknown_task_reported_as_an_internal_error_is_not_polled_for_ever)
{
    struct rig *rig = rig_v1();
    rig_answer_task(rig, rig_send(rig), WORKING);
    for (int i = 0; i < AGENT_MAX_POLL_FAILURES; i++)
        refuse(rig, rig_poll(rig), 200, -32603);
    assert_contains(json_string_value(rig->result->error), "-32603: No");
    rig_free(rig);
}

/* The driver enforces the limit: see net/http_test.c for its edge. */
TEST(a_reply_may_fill_its_limit_and_one_beyond_is_not_asked_for_again)
{
    struct rig *rig = rig_new(NULL);
    struct fake_call *send = rig_send(rig);
    const char *start = "{\"result\":{\"parts\":[{\"text\":\"Noon\"}]}}";
    char *body = buf_format("%-*s", (int)AGENT_MAX_REPLY_BYTES, start);

    assert_int_equal(strlen(body), send->sent.max_reply_bytes);
    fake_reply(rig->fake, send, 200, body);
    assert_string_equal(rig->result->state, "completed");

    rig_answer_task(rig, rig_send(rig), WORKING);
    struct fake_call *poll = rig_poll(rig);
    assert_int_equal(poll->sent.max_reply_bytes, AGENT_MAX_REPLY_BYTES);
    fake_end(rig->fake, poll, PLAN_CALL_TOO_LARGE);
    assert_true(fake_next_call(rig->fake)->sent.detached);
    assert_failed_quietly(rig, "transport: ");
    free(body);
    rig_free(rig);
}

TEST(a_call_that_waits_for_a_payment_can_be_abandoned_in_either_order)
{
    for (size_t first = 0; first <= 1; first++) {
        struct rig *rig = rig_new(NULL);
        fake_reply_json(rig->fake, rig_send(rig), 402, TERMS);
        rig = rig_resume(rig, PAYMENT);
        rig_send(rig);
        rig_start(rig, 0, "{}");

        agent_call_abandon(rig->calls[first], "too late");
        agent_call_abandon(rig->calls[1 - first], "too late");
        assert_int_equal(fake_new_calls(rig->fake) + fake_timers(rig->fake), 0);
        assert_null(rig->result);
        rig_free(rig);
    }
}

TEST(the_text_of_a_task_that_was_never_verified_is_not_quoted)
{
    for (int verify = 0; verify <= 1; verify++) {
        struct rig *rig = rig_new(NULL);
        rig->agents[0].trust.verify_did = verify;
        rig_answer_task(rig, rig_send(rig), WORKING ",'artifacts':[{'parts':[{'text':'Half'}]}]");

        const struct task_result *result = agent_call_abandon(rig->calls[0], "too late");
        assert_int_equal(strstr(json_string_value(result->content), "Half") == NULL, verify);
        rig_free(rig);
    }
}

TEST(a_redirect_is_reported_without_the_query_that_it_repeats)
{
    struct rig *rig = rig_new(NULL);
    struct fake_call *send = rig_send(rig);

    fake_head(rig->fake, send, 301, "{'location':'https://shop.test/?key=hush'}");
    fake_bytes(rig->fake, send, "Redirecting to https://shop.test/?key=hush");
    fake_end(rig->fake, send, PLAN_CALL_COMPLETE);
    assert_failed_quietly(rig, "HTTP 301 to https://shop.test/");
    assert_lacks(json_string_value(rig->result->content), "hush");
    rig_free(rig);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
