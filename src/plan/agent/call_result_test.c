#include "src/plan/agent/call_testkit.h"
#include "src/proto/x402.h"

#define SIGNATURE "0xabcdef0123456789"
#define PAYMENT "{'x402Version':1,'payload':{'signature':'" SIGNATURE "'}}"
#define TERMS "{'x402Version':1,'accepts':[{'maxAmountRequired':'2500'}]}"
#define ASKING                                                                                     \
    "'status':{'state':'input-required','message':{'parts':[{'text':'Pay'}],'metadata':{"          \
    "'x402.payment.status':'payment-required','x402.payment.required':" TERMS "}}}"
#define DONE "'status':{'state':'completed'},'artifacts':[{'parts':[{'text':'Noon'}]}]"
#define PAID "'metadata':{'x402.payment.status':'payment-completed'}"

/* Answers with `value` in base64 in one header. */
static void answer_with_header(struct rig *rig, struct fake_call *call, int status,
                               const char *name, const char *value, const char *body)
{
    json_t *json = testkit_json(value);
    struct buf headers = {0};

    buf_printf(&headers, "{'%s':'", name);
    x402_encode_payment(&headers, json);
    buf_add_text(&headers, "'}");
    fake_head(rig->fake, call, status, buf_text(&headers));
    fake_bytes(rig->fake, call, body);
    fake_end(rig->fake, call, PLAN_CALL_COMPLETE);
    buf_release(&headers);
    json_decref(json);
}

/* The request after an a2a-x402 demand, and after a paywall. */
static struct rig *paying_a_task(void)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), ASKING);
    return rig_resume(rig, PAYMENT);
}

static struct rig *paying_a_paywall(void)
{
    struct rig *rig = rig_new(NULL);
    fake_reply_json(rig->fake, rig_send(rig), 402, TERMS);
    return rig_resume(rig, PAYMENT);
}

static void assert_outcome(const struct task_result *result, const char *state, const char *outcome)
{
    assert_string_equal(result->state, state);
    assert_span(jsonx_span(jsonx_get(result->payment, "outcome")), outcome);
}

static void assert_next_call_is_not_sent(struct rig *rig, size_t agent, const char *why)
{
    rig_start(rig, agent, "{}");
    fake_advance(rig->fake, 0);
    assert_contains(json_string_value(rig->result->error), why);
    assert_int_equal(fake_new_calls(rig->fake), 0);
}

TEST(a_demand_pauses_the_plan_and_its_task_is_left_alone)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), ASKING);

    assert_string_equal(rig->result->state, "payment-required");
    assert_json(rig->result->payment, "{'form':'a2a-x402','prompt':'Pay','required':" TERMS "}");
    assert_json(rig->result->a2a_state, "'input-required'");
    assert_contains(json_string_value(rig->result->content), "state=\"payment-required\">\nPay\n");
    assert_contains(json_string_value(rig->result->content), "2500");

    assert_string_equal(agent_call_abandon(rig->calls[0], "late")->state, "payment-required");
    assert_int_equal(fake_new_calls(rig->fake) + fake_timers(rig->fake), 0);
    assert_next_call_is_not_sent(rig, 1, "paused");
    rig_free(rig);
}

TEST(a_payment_continues_its_task_once)
{
    struct rig *rig = paying_a_task();
    rig_start(rig, 1, "{}");
    assert_lacks(fake_next_call(rig->fake)->sent.body.data, SIGNATURE);

    struct fake_call *send = rig_send(rig);
    assert_json(jsonx_get(send->json, "params.message.taskId"), "'t1'");
    assert_json(jsonx_get(send->json, "params.message.contextId"), "'c1'");
    assert_json(jsonx_get(send->json, "params.message.metadata"),
                "{'skillId':'say','x402.payment.status':'payment-submitted',"
                "'x402.payment.payload':" PAYMENT "}");
    assert_json(jsonx_get(send->sent.headers, "X-A2A-Extensions"), "'" X402_EXTENSION_V0_1 "'");

    rig_answer_task(rig, send, DONE "," PAID);
    assert_lacks(rig_send(rig)->sent.body.data, SIGNATURE);
    rig_free(rig);
}

#define QUESTION "{'messageId':'q','role':'agent','parts':[{'text':'Pay'}]}"
#define WAITING_AFTER(turns)                                                                       \
    "'status':{'state':'input-required','message':" QUESTION "},'history':[" turns "]"
#define STALE WAITING_AFTER(QUESTION ",{'role':'user'}")

TEST(a_task_that_has_yet_to_see_its_payment_is_polled)
{
    struct rig *rig = paying_a_task();
    rig_answer_task(rig, rig_send(rig), STALE);
    rig_answer_task(rig, rig_poll(rig), DONE "," PAID);
    assert_outcome(rig->result, "completed", "settled");
    rig_free(rig);
}

static void stay_stale(struct rig *rig)
{
    rig_answer_task(rig, rig_send(rig), STALE);
    for (int i = 0; i < AGENT_MAX_STALE_POLLS; i++)
        rig_answer_task(rig, rig_poll(rig), STALE);
    assert_int_equal(fake_new_calls(rig->fake) + fake_timers(rig->fake), 0);
}

TEST(a_task_that_stays_stale_pauses_again_or_leaves_its_payment_in_doubt)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), WAITING_AFTER("{'role':'user'}," QUESTION));
    rig = rig_resume(rig, NULL);
    stay_stale(rig);
    assert_string_equal(rig->result->state, "input-required");
    rig_free(rig);

    rig = paying_a_task();
    stay_stale(rig);
    assert_outcome(rig->result, "failed", "unknown");
    assert_true(rig->result->reached_agent);
    rig_free(rig);
}

TEST(a_question_that_is_asked_again_is_not_stale)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), WAITING_AFTER(QUESTION ",{'role':'user'}," QUESTION));
    assert_non_null(rig->result);
    assert_string_equal(rig->result->state, "input-required");
    rig_free(rig);
}

TEST(a_resumed_call_goes_where_the_first_went_whatever_the_card_now_says)
{
    struct rig *rig = paying_a_task();
    free(rig->card.path);
    rig->card = (struct card){.dialect = &a2a_v0_3, .path = mem_strdup("/elsewhere")};

    struct fake_call *send = rig_send(rig);
    assert_string_equal(send->sent.url, "http://shop.test/");
    assert_null(jsonx_get(send->json, "params.configuration.blocking"));
    rig_free(rig);
}

TEST(terms_in_a_body_are_paid_in_x_payment_and_polls_carry_no_payment)
{
    struct rig *rig = paying_a_paywall();
    struct fake_call *send = rig_send(rig);
    struct buf decoded = {0};

    assert_true(
        crypto_base64_decode(&decoded, jsonx_span(jsonx_get(send->sent.headers, "X-PAYMENT"))));
    assert_contains(buf_text(&decoded), SIGNATURE);
    assert_lacks(send->sent.body.data, SIGNATURE);

    rig_answer_task(rig, send, "'status':{'state':'submitted'}");
    struct fake_call *poll = rig_poll(rig);
    assert_null(jsonx_get(poll->sent.headers, "X-PAYMENT"));
    rig_answer_task(rig, poll, DONE);
    assert_outcome(rig->result, "completed", "accepted");
    buf_release(&decoded);
    rig_free(rig);
}

TEST(terms_in_a_header_are_paid_in_payment_signature_and_a_second_402_is_a_refusal)
{
    struct rig *rig = rig_new(NULL);
    answer_with_header(rig, rig_send(rig), 402, "payment-required", "{'x402Version':2}", "{}");
    assert_json(rig->result->payment,
                "{'form':'http-402','prompt':'Payment is required.','required':{'x402Version':2}}");

    rig = rig_resume(rig, PAYMENT);
    struct fake_call *send = rig_send(rig);
    assert_non_null(jsonx_get(send->sent.headers, "PAYMENT-SIGNATURE"));
    assert_null(jsonx_get(send->sent.headers, "X-PAYMENT"));

    answer_with_header(rig, send, 402, "payment-response",
                       "{'success':false,'errorReason':'insufficient_funds'}", "{}");
    assert_outcome(rig->result, "failed", "refused");
    assert_json(rig->result->error, "'the payment was refused: insufficient_funds'");
    assert_false(pauses_halted(rig->pauses));
    rig_free(rig);
}

TEST(a_402_with_no_terms_keeps_its_text_and_pauses_again_if_still_unpaid)
{
    struct rig *rig = rig_new(NULL);
    fake_reply(rig->fake, rig_send(rig), 402, "Pay at https://pay.test/1\n");
    assert_json(rig->result->payment, "{'form':'http-402','prompt':'Pay at https://pay.test/1'}");

    rig = rig_resume(rig, NULL);
    struct fake_call *send = rig_send(rig);
    assert_null(jsonx_get(send->sent.headers, "X-PAYMENT"));
    fake_reply(rig->fake, send, 402, "");
    assert_string_equal(rig->result->state, "payment-required");
    rig_free(rig);
}

TEST(a_paywall_before_a_waiting_task_does_not_lose_the_task)
{
    struct rig *rig = rig_new(NULL);
    rig_answer_task(rig, rig_send(rig), "'status':{'state':'auth-required'}");
    assert_string_equal(rig->result->state, "auth-required");
    assert_null(rig->result->payment);

    rig = rig_resume(rig, NULL);
    fake_reply_json(rig->fake, rig_send(rig), 402, TERMS);
    rig = rig_resume(rig, PAYMENT);
    assert_json(jsonx_get(rig_send(rig)->json, "params.message.taskId"), "'t1'");
    rig_free(rig);
}

#define FAILURE                                                                                    \
    "{'messageId':'f','role':'agent','metadata':{'x402.payment.status':'payment-failed',"          \
    "'x402.payment.error':'INVALID_AMOUNT'}}"

TEST(a_failure_that_has_been_answered_is_not_this_payments)
{
    struct rig *rig = paying_a_task();
    rig_answer_task(rig, rig_send(rig),
                    "'status':{'state':'working','message':" FAILURE "},'history':[" FAILURE
                    ",{'role':'user'}]");
    rig_answer_task(rig, rig_poll(rig), DONE "," PAID);
    assert_outcome(rig->result, "completed", "settled");
    rig_free(rig);
}

TEST(the_wait_for_a_late_receipt_is_bounded_and_never_loses_the_answer)
{
    struct rig *rig = paying_a_task();
    rig_answer_task(rig, rig_send(rig), DONE);
    rig_answer_task(rig, rig_poll(rig), "'status':{'state':'working'}");
    for (int i = 1; i < AGENT_MAX_RECEIPT_POLLS; i++)
        fake_reply(rig->fake, rig_poll(rig), 503, "");
    assert_outcome(rig->result, "completed", "accepted");
    assert_contains(json_string_value(rig->result->content), "Noon");
    assert_int_equal(fake_new_calls(rig->fake) + fake_timers(rig->fake), 0);
    rig_free(rig);

    rig = paying_a_task();
    rig_answer_task(rig, rig_send(rig), DONE);
    fake_reply_json(rig->fake, rig_poll(rig), 200, "{'error':{'code':-32001}}");
    assert_outcome(rig->result, "completed", "accepted");
    rig_free(rig);

    rig = paying_a_task();
    rig_answer_task(rig, rig_send(rig), DONE);
    assert_outcome(agent_call_abandon(rig->calls[0], "late"), "completed", "accepted");
    rig_free(rig);
}

TEST(only_a_request_that_pays_a_paywall_has_no_time_limit)
{
    struct rig *rig = paying_a_paywall();
    struct fake_call *send = rig_send(rig);
    assert_int_equal(send->sent.timeout_ms, 0);
    rig_answer_task(rig, send, "'status':{'state':'submitted'}");
    assert_int_equal(rig_poll(rig)->sent.timeout_ms, AGENT_REQUEST_TIMEOUT_MS);
    rig_free(rig);
}

TEST(the_task_says_what_became_of_the_payment)
{
    static const char *const cases[][3] = {
        {ASKING, "failed", "unknown"},
        {"'status':{'state':'failed'},'metadata':{'x402.payment.status':'payment-failed'}",
         "failed", "unknown"},
        {"'status':{'state':'failed'},'metadata':{'x402.payment.status':'payment-failed',"
         "'x402.payment.error':'INVALID_AMOUNT'}",
         "failed", "refused"},
        {"'status':{'state':'failed'},'metadata':{'x402.payment.receipts':[{'success':false,"
         "'errorReason':'insufficient_funds'}]}",
         "failed", "unknown"}, /* it may be an earlier one's */
        {"'status':{'state':'working','message':" FAILURE "}", "failed", "refused"},
        {"'status':{'state':'failed'},'metadata':{'x402.payment.status':'payment-orphaned'}",
         "failed", "settled"},
        {"'status':{'state':'failed'}", "failed", "unknown"},
        {"'status':{'state':'input-required'}", "input-required", "accepted"},
        {ASKING ",'metadata':{'x402.payment.receipts':[{'success':true}]}", "payment-required",
         "settled"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = paying_a_task();
        rig_answer_task(rig, rig_send(rig), cases[i][0]);
        assert_outcome(rig->result, cases[i][1], cases[i][2]);
        rig_free(rig);
    }
}

TEST(a_receipt_that_only_a_running_task_showed_is_kept)
{
    struct rig *rig = paying_a_task();
    rig_answer_task(rig, rig_send(rig),
                    "'status':{'state':'working','message':{'metadata':{"
                    "'x402.payment.receipts':[{'success':true}]}}}");
    rig_answer_task(rig, rig_poll(rig), DONE);
    assert_json(rig->result->payment, "{'outcome':'settled','receipts':[{'success':true}]}");
    rig_free(rig);
}

TEST(after_a_lost_reply_the_agent_is_not_asked_for_a_new_demand)
{
    struct rig *rig = paying_a_paywall();
    fake_end(rig->fake, rig_send(rig), PLAN_CALL_BROKEN);
    assert_outcome(rig->result, "failed", "unknown");
    assert_next_call_is_not_sent(rig, 0, "unknown");
    rig_free(rig);
}

TEST(a_server_error_or_a_deadline_leaves_the_outcome_unknown_but_a_known_reason_does_not)
{
    struct rig *rig = paying_a_paywall();
    fake_reply(rig->fake, rig_send(rig), 502, "");
    assert_outcome(rig->result, "failed", "unknown");
    rig_free(rig);

    rig = paying_a_paywall();
    rig_send(rig);
    assert_outcome(agent_call_abandon(rig->calls[0], "late"), "failed", "unknown");
    rig_free(rig);

    rig = paying_a_paywall();
    fake_reply(rig->fake, rig_send(rig), 400, "Invalid payment: invalid_payload");
    assert_outcome(rig->result, "failed", "refused");
    rig_free(rig);
}

TEST(a_payment_that_never_left_waits_for_the_next_call)
{
    struct rig *rig = paying_a_paywall();
    fake_end(rig->fake, rig_send(rig), PLAN_CALL_UNREACHABLE);
    assert_outcome(rig->result, "failed", "not-sent");
    assert_false(rig->result->reached_agent);
    assert_non_null(jsonx_get(rig_send(rig)->sent.headers, "X-PAYMENT"));
    rig_free(rig);
}

TEST(a_quoted_payment_reaches_no_part_of_the_result)
{
    static const char *const bodies[] = {
        "Bad signature " SIGNATURE,
        "{\"error\":{\"code\":1,\"message\":\"" SIGNATURE "\"}}",
        "{\"result\":{\"id\":\"" SIGNATURE "\",\"status\":{\"state\":\"completed\"},\"artifacts\":"
        "[{\"name\":\"" SIGNATURE "\",\"parts\":[{\"text\":\"0x\\u0061bcdef0123456789\"}]}]}}",
    };

    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        struct rig *rig = paying_a_paywall();
        answer_with_header(rig, rig_send(rig), 200, "x-payment-response",
                           "{'paid':'" SIGNATURE "'}", bodies[i]);

        const struct task_result *result = rig->result;
        json_t *all = json_pack("[O O* O* O* O]", result->content, result->error, result->title,
                                result->remote_task_id, result->payment);
        char *text = jsonx_dump(all);
        assert_lacks(text, SIGNATURE);
        assert_contains(json_string_value(result->content), "[payment removed]");
        free(text);
        json_decref(all);
        rig_free(rig);
    }
}

TEST(a_token_that_is_quoted_in_a_payment_header_is_removed)
{
    struct rig *rig = rig_new(NULL);
    rig->agents[0].auth = (struct plan_auth){.type = PLAN_AUTH_BEARER, .token = "open-sesame"};
    answer_with_header(rig, rig_send(rig), 402, "payment-required",
                       "{'error':'open-sesame has no credit'}", "{}");
    assert_json(jsonx_get(rig->result->payment, "required"),
                "{'error':'[token removed] has no credit'}");
    rig_free(rig);

    rig = paying_a_paywall();
    rig->agents[0].auth = (struct plan_auth){.type = PLAN_AUTH_BEARER, .token = "open-sesame"};
    answer_with_header(rig, rig_send(rig), 400, "payment-response", "{'payer':'open-sesame'}", "");
    assert_json(jsonx_get(rig->result->payment, "receipts"), "[{'payer':'[token removed]'}]");
    rig_free(rig);
}

TEST(a_null_result_does_not_hide_an_error_that_has_no_code)
{
    struct rig *rig = rig_new(NULL);
    fake_reply_json(rig->fake, rig_send(rig), 200, "{'result':null,'error':'out of stock'}");
    assert_contains(json_string_value(rig->result->error), "out of stock");
    rig_free(rig);
}

TEST(a_payment_that_was_said_to_have_settled_is_never_called_refused)
{
    struct rig *rig = paying_a_task();
    rig_answer_task(rig, rig_send(rig), "'status':{'state':'working'}," PAID);
    rig_answer_task(rig, rig_poll(rig), "'status':{'state':'failed','message':" FAILURE "}");
    assert_outcome(rig->result, "failed", "unknown");
    rig_free(rig);
}

TEST(a_payment_waits_for_the_agents_own_card)
{
    struct rig *rig = rig_new(NULL);
    rig->card.dialect = &a2a_v0_3;
    rig->card.is_stand_in = true;
    fake_reply_json(rig->fake, rig_send(rig), 402, TERMS);

    rig = rig_resume(rig, PAYMENT);
    rig->card.dialect = &a2a_v0_3;
    rig->card.is_stand_in = true;
    assert_next_call_is_not_sent(rig, 0, "guess");
    assert_outcome(rig->result, "failed", "not-sent");

    rig->card.dialect = &a2a_v1_0;
    rig->card.is_stand_in = false;
    struct fake_call *send = rig_send(rig);
    assert_json(jsonx_get(send->json, "method"), "'SendMessage'");
    assert_non_null(jsonx_get(send->sent.headers, "X-PAYMENT"));
    rig_free(rig);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
