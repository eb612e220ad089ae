#include "mocks/mock_testkit.h"

#include <string.h>

#include "mocks/x402/x402.h"

#define SHOP(members) "{'kind': 'payment', 'result': 'Goods', " members "}"
#define NONCE_END "00000000000000000000000000000000000000000000000000000000000000"
#define OTHER_TASK "{'taskId': '" CONTEXT_ID "'}"

static json_t *new_payment(struct bench *bench, const char *step)
{
    struct error error;
    json_t *json = testkit_json(step);
    json_t *payment = mock_agent_make_payment(bench->agent, json, &error);
    json_decref(json);
    return payment;
}

/* Takes `payment`. */
static void pay_in_task(struct bench *bench, const char *patch, json_t *payment)
{
    json_t *params = bench_message(patch);
    json_object_set_new(
        json_object_get(params, "message"), "metadata",
        json_pack("{ss so}", X402_STATUS_KEY, "payment-submitted", X402_PAYLOAD_KEY, payment));
    bench_start_rpc(bench, "message/send", params);
    bench_finish(bench);
}

static void pay_in_header(struct bench *bench, const char *name, const char *step)
{
    json_t *payment = new_payment(bench, step);
    char *value = x402_encode(payment);
    headers_add(&bench->request_headers, name, value);
    bench_send(bench, "{}");
    assert_true(jsonx_equal(jsonx_get(bench_entry(bench)->message, "payment"), payment));
    headers_release(&bench->request_headers);
    free(value);
    json_decref(payment);
}

static const json_t *metadata(const struct bench *bench, const char *path, const char *key)
{
    return json_object_get(jsonx_get(bench->json, path), key);
}

static void assert_header(const struct bench *bench, const char *name, const char *path,
                          const char *expected)
{
    assert_non_null(headers_get(&bench->headers, name));
    json_t *value = x402_decode(headers_get(&bench->headers, name));
    assert_json(jsonx_get(value, path), expected);
    json_decref(value);
}

BENCH_TEST(a2a_x402_demands_and_is_paid_in_metadata)
{
    bench_agent(bench, SHOP("'form': 'a2a-x402', 'price': '1.5 USDC'"));
    pay_in_task(bench, "{}", new_payment(bench, "{}")); /* too soon: nothing has been asked */
    assert_reply(bench, "result.status.state", "'input-required'");
    const json_t *terms =
        metadata(bench, "result.status.message.metadata", "x402.payment.required");
    assert_json(jsonx_get(terms, "accepts.0.maxAmountRequired"), "'1500000'");
    assert_contains(jsonx_text(bench->json, "result.status.message.parts.0.text"), "1.5 USDC");
    bench_send(bench, "{}");
    assert_reply(bench, "result.status.state", "'input-required'");

    pay_in_task(bench, "{}", new_payment(bench, "{'nonce': '0xAB" NONCE_END "'}"));
    assert_reply(bench, "result.artifacts.0.parts.0.text", "'Goods'");
    assert_json(
        jsonx_get(metadata(bench, "result.status.message.metadata", "x402.payment.receipts"),
                  "0.success"),
        "true");

    bench_send(bench, OTHER_TASK);
    pay_in_task(bench, OTHER_TASK, new_payment(bench, "{'nonce': '0xab" NONCE_END "'}"));
    assert_reply(bench, "result.status.state", "'failed'");
    assert_json(metadata(bench, "result.status.message.metadata", "x402.payment.error"),
                "'DUPLICATE_NONCE'");
    assert_lacks(buf_text(&bench->body), "Goods");
}

BENCH_TEST(the_state_form_puts_its_prompt_in_one_place)
{
    bench_agent(bench, SHOP("'form': 'state', 'prompt': 'Pay', 'prompt_in': 'history'"));
    bench_send(bench, "{}");
    assert_reply(bench, "result.status.state", "'payment-required'");
    assert_reply(bench, "result.history.1.parts.0.text", "'Pay'");
    assert_null(jsonx_get(bench->json, "result.status.message"));

    bench_agent(bench, SHOP("'form': 'state', 'prompt': 'Pay', 'prompt_in': 'artifact',"
                            " 'out_of_band': true"));
    bench_send(bench, "{}");
    assert_reply(bench, "result.artifacts.0.parts.0.text", "'Pay'");
    bench_send(bench, "{}");
    assert_reply(bench, "result.status.state", "'completed'");
    assert_reply(bench, "result.artifacts.0.parts.0.text", "'Goods'");
}

BENCH_TEST(bindus_paywall_has_version_2_in_the_body_and_makes_no_task)
{
    bench_agent(bench, SHOP("'form': 'http-402'"));
    bench_send(bench, "{}");
    assert_int_equal(bench->status, 402);
    assert_reply(bench, "x402Version", "2");
    assert_reply(bench, "accepts.0.amount", "'10000'");
    assert_reply(bench, "resource", "null");
    assert_reply(bench, "agent.did", "'did:bindu:test'");
    bench_rpc(bench, "tasks/get", "{'taskId': '" TASK_ID "'}");
    assert_reply(bench, "error.code", "-32001");
    pay_in_header(bench, X402_V2_HEADER, "{}");
    assert_int_equal(bench->status, 402);
    pay_in_header(bench, X402_V1_HEADER, "{}");
    assert_json(metadata(bench, "result.metadata", X402_STATUS_KEY), "'payment-completed'");
}

BENCH_TEST(each_version_has_its_own_headers)
{
    bench_agent(bench, SHOP("'form': 'http-402', 'x402': 1"));
    bench_send(bench, "{}");
    assert_reply(bench, "accepts.0.network", "'base-sepolia'");
    pay_in_header(bench, X402_V1_HEADER, "{}");
    assert_header(bench, "X-PAYMENT-RESPONSE", "success", "true");

    bench_agent(bench, SHOP("'form': 'http-402', 'x402': 2"));
    pay_in_header(bench, X402_V1_HEADER, "{}");
    assert_header(bench, "PAYMENT-REQUIRED", "accepts.0.network", "'eip155:84532'");
    pay_in_header(bench, X402_V2_HEADER, "{'valid_before': 'soon'}");
    assert_int_equal(bench->status, 400);
    pay_in_header(bench, X402_V2_HEADER, "{}");
    assert_header(bench, "PAYMENT-RESPONSE", "success", "true");
}

BENCH_TEST(a_lost_reply_leaves_the_task_completed)
{
    bench_agent(bench, SHOP("'form': 'http-402', 'after_payment': 'close'"));
    pay_in_header(bench, X402_V1_HEADER, "{'nonce': 1}");
    assert_int_equal(bench->outcome, HTTP_BROKEN);
    bench_rpc(bench, "tasks/get", "{'taskId': '" TASK_ID "'}");
    assert_reply(bench, "result.status.state", "'completed'");
}

BENCH_TEST(the_answer_can_quote_the_payment)
{
    bench_agent(bench, SHOP("'form': 'http-402', 'after_payment': 'quote'"));
    pay_in_header(bench, X402_V1_HEADER, "{'nonce': '0xfe" NONCE_END "'}");
    assert_contains(jsonx_text(bench->json, "result.artifacts.0.parts.0.text"), "\"0xfe" NONCE_END);
}

#define ROUTE(members) SHOP("'form': 'route', 'dialect': '0.3'" members)

static void pay_for_rpc(struct bench *bench, const char *method, const char *params)
{
    json_t *payment = new_payment(bench, "{}");
    char *value = x402_encode(payment);
    headers_add(&bench->request_headers, X402_V2_HEADER, value);
    bench_rpc(bench, method, params);
    headers_release(&bench->request_headers);
    free(value);
    json_decref(payment);
}

BENCH_TEST(a_route_charges_for_polls_and_for_calls_that_the_agent_refuses)
{
    bench_agent(bench, ROUTE(""));
    pay_for_rpc(bench, "message/send",
                "{'configuration': {'blocking': false}, 'message': {'kind': 'message',"
                " 'role': 'user', 'messageId': 'm', 'parts': [{'kind': 'text', 'text': 'Hi'}]}}");
    assert_reply(bench, "result.status.state", "'submitted'");
    char *params = buf_format("{'id': '%s'}", jsonx_text(bench->json, "result.id"));
    bench_rpc(bench, "tasks/get", params);
    assert_int_equal(bench->status, 402);
    pay_for_rpc(bench, "tasks/get", params);
    assert_reply(bench, "result.artifacts.0.parts.0.text", "'Goods'");
    pay_for_rpc(bench, "SendMessage", "{}");
    assert_reply(bench, "error.code", "-32601");
    assert_header(bench, "PAYMENT-RESPONSE", "success", "true");
    free(params);
}

BENCH_TEST(a_route_whose_settlement_fails_gives_a_receipt_and_no_terms)
{
    bench_agent(bench, ROUTE(", 'settlement': 'pending'"));
    pay_for_rpc(bench, "tasks/get", "{'id': 't'}");
    assert_int_equal(bench->status, 402);
    assert_json(bench->json, "{}");
    assert_header(bench, "PAYMENT-RESPONSE", "errorReason", "'settlement_pending'");
    assert_null(headers_get(&bench->headers, "PAYMENT-REQUIRED"));
}

BENCH_TEST(only_a_payment_agent_can_be_paid)
{
    bench_agent(bench, "{'kind': 'echo'}");
    assert_null(new_payment(bench, "{}"));
}

static void stream_payment(struct bench *bench, const char *spec)
{
    bench_agent(bench, spec);
    json_t *payment = new_payment(bench, "{}");
    char *value = x402_encode(payment);
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, X402_V2_HEADER, value);
    bench_start_rpc(bench, "message/stream", bench_message("{'taskId': null}"));
    bench_finish(bench);
    free(value);
    json_decref(payment);
}

BENCH_TEST(a_paid_stream_has_the_receipt_and_the_goods_unless_it_is_lost)
{
#define STREAMING "'form': 'http-402', 'x402': 2, 'dialect': '0.3', 'streaming': true"
    stream_payment(bench, SHOP(STREAMING));
    assert_header(bench, "PAYMENT-RESPONSE", "success", "true");
    assert_contains(strstr(buf_text(&bench->body), "Goods"), "\"final\":true");

    stream_payment(bench, SHOP(STREAMING ", 'after_payment': 'close'"));
    assert_int_equal(bench->outcome, HTTP_BROKEN);
    assert_contains(buf_text(&bench->body), "submitted");
    assert_false(span_contains(buf_span(&bench->body), "Goods"));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
