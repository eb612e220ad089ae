#include "mocks/services/kind.h"

#include "mocks/mock_testkit.h"
#include "mocks/x402/x402.h"

#define KNOWS_ME "'kind': 'hydra', 'registered': {'did:me': 'a b'}"
#define GRANT "grant_type=client_credentials&client_id=did%3Ame&client_secret="
#define INTROSPECT "/admin/oauth2/introspect"

static struct mock_service *service;

static int teardown(void **state)
{
    mock_service_free(service);
    service = NULL;
    return bench_teardown(state);
}

/* Replaces the service. */
static void serve(struct bench *bench, const char *spec)
{
    json_t *json = testkit_json(spec);
    const struct mock_service_options options = {"aid", json, .journal = bench->journal};
    struct error error;
    mock_service_free(service);
    service = mock_service_new(bench->loop, &options, &error);
    assert_non_null(service);
    json_decref(json);
}

static void start(struct bench *bench, const char *path, const char *type, const char *body)
{
    char *url = buf_format("%s%s", mock_service_url(service), path);
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "Content-Type", type);
    bench_start(bench, url, span_of(body));
    free(url);
}

/* These return the reply's status. A request with no body is a GET. */

static int ask(struct bench *bench, const char *path, const char *type, const char *body)
{
    start(bench, path, type, body);
    bench_finish(bench);
    return bench->status;
}

static int get(struct bench *bench, const char *path)
{
    return ask(bench, path, "text/plain", NULL);
}

static int post_form(struct bench *bench, const char *path, const char *form)
{
    return ask(bench, path, "application/x-www-form-urlencoded", form);
}

/* Takes `json`. */
static int post(struct bench *bench, const char *path, json_t *json)
{
    char *body = jsonx_dump(json);
    int status = ask(bench, path, "application/json", body);
    free(body);
    json_decref(json);
    return status;
}

static int register_client(struct bench *bench, const char *client)
{
    return post(bench, "/admin/clients", testkit_json(client));
}

#define assert_journaled(bench, path, text)                                                        \
    assert_json(jsonx_get(bench_entry(bench)->message, path), text)

/* All kinds */

#define SERVICE_TEST(name) BENCH_TEST_WITH(name, bench_setup, teardown)

SERVICE_TEST(a_route_needs_its_method_and_its_whole_path)
{
    serve(bench, "{'kind': 'hydra'}");
    assert_int_equal(get(bench, "/health/ready"), 200);
    assert_journaled(bench, "operation", "'health'");
    assert_int_equal(get(bench, "/health/readyish"), 404);
    assert_int_equal(get(bench, "/oauth2/token"), 404);
    assert_journaled(bench, "operation", "'other'");
}

SERVICE_TEST(faults_come_in_turn_for_their_operation_and_the_last_repeats)
{
    serve(bench, "{'kind': 'hydra', 'faults': {'health': [503, 'garbage', 'reset', 'ok', 429]}}");
    assert_int_equal(get(bench, "/health/alive"), 503);
    assert_int_equal(get(bench, "/admin/clients/x"), 404);
    assert_int_equal(get(bench, "/health/alive"), 200);
    assert_null(bench->json);
    get(bench, "/health/alive");
    assert_int_not_equal(bench->outcome, HTTP_COMPLETE);
    get(bench, "/health/alive");
    assert_reply(bench, "status", "'ok'");
    assert_int_equal(get(bench, "/health/alive"), 429);
    assert_int_equal(get(bench, "/health/alive"), 429);
}

/* Hydra */

SERVICE_TEST(a_client_is_registered_once_and_looked_up_without_its_secret)
{
    serve(bench, "{'kind': 'hydra'}");
    assert_int_equal(get(bench, "/admin/clients/did%3Ame"), 404);
    assert_int_equal(register_client(bench, "{'client_id': 'did:me', 'client_secret': '12345'}"),
                     400);
    assert_int_equal(register_client(bench, "{'client_id': 'did:me', 'scope': 5}"), 400);
    assert_int_equal(register_client(bench, "{'client_id': 'did:me'}"), 201);
    assert_int_equal(json_string_length(jsonx_get(bench->json, "client_secret")), 26);
    assert_int_equal(register_client(bench, "{'client_id': 'did:me'}"), 409);
    assert_int_equal(get(bench, "/admin/clients/did%3Ame"), 200);
    assert_json(bench->json, "{'client_id': 'did:me', 'scope': 'offline_access offline openid',"
                             " 'token_endpoint_auth_method': 'client_secret_basic',"
                             " 'grant_types': []}");
}

/* As did%3Ame:sesame. Returns the OAuth error, or "". */
static const char *ask_with_basic(struct bench *bench, const char *form)
{
    char *url = buf_format("%s/oauth2/token", mock_service_url(service));
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "Content-Type", "application/x-www-form-urlencoded");
    headers_add(&bench->request_headers, "Authorization", "Basic ZGlkJTNBbWU6c2VzYW1l");
    bench_start(bench, url, span_of(form));
    bench_finish(bench);
    free(url);
    return bench->status == 200 ? "" : jsonx_text(bench->json, "error");
}

static int update_client(struct bench *bench, const char *client)
{
    bench->method = "PUT";
    int status = post(bench, "/admin/clients/did%3Ame", testkit_json(client));
    bench->method = NULL;
    return status;
}

SERVICE_TEST(a_token_is_only_for_the_registered_method_scope_and_grant)
{
#define ASK "grant_type=client_credentials&scope="
    serve(bench, "{'kind': 'hydra'}");
    assert_int_equal(update_client(bench, "{}"), 404);
    register_client(bench, "{'client_id': 'did:me', 'client_secret': 'sesame'}");
    assert_string_equal(ask_with_basic(bench, ASK "openid"), "unauthorized_client");
    update_client(bench, "{'grant_types': ['client_credentials'], 'scope': 'a b.*'}");
    assert_string_equal(ask_with_basic(bench, ASK "a++b.x.y"), "");
    assert_string_equal(ask_with_basic(bench, ASK "a+b"), "invalid_scope");
    assert_string_equal(ask_with_basic(bench, ASK "a.x"), "invalid_scope");
    assert_int_equal(post_form(bench, "/oauth2/token", GRANT "sesame"), 401);
    update_client(bench, "{'grant_types': ['client_credentials'],"
                         " 'token_endpoint_auth_method': 'client_secret_post'}");
    assert_string_equal(ask_with_basic(bench, ASK), "invalid_client");
    assert_int_equal(post_form(bench, "/oauth2/token", GRANT "sesame"), 200);
}

SERVICE_TEST(a_token_needs_a_form_with_a_clients_id_and_secret)
{
    serve(bench, "{" KNOWS_ME ", 'expires_in': 20}");
    assert_int_equal(ask(bench, "/oauth2/token", "text/plain", GRANT "a+b"), 400);
    assert_int_equal(post_form(bench, "/oauth2/token", "grant_type=password"), 400);
    assert_reply(bench, "error", "'invalid_request'");
    assert_int_equal(post_form(bench, "/oauth2/token", "grant_type=client_credentials"), 400);
    assert_int_equal(post_form(bench, "/oauth2/token", GRANT "wrong"), 401);

    post_form(bench, "/oauth2/token", GRANT "a+b&scope=read");
    assert_json(bench->json, "{'access_token': 'token-1', 'token_type': 'bearer',"
                             " 'expires_in': 20, 'scope': 'read'}");
    assert_journaled(bench, "body.client_id", "'did:me'");
    post_form(bench, "/oauth2/token", GRANT "a+b");
    assert_reply(bench, "access_token", "'token-2'");
}

SERVICE_TEST(a_token_is_active_from_its_issue_until_it_expires)
{
    serve(bench, "{" KNOWS_ME "}");
    post_form(bench, INTROSPECT, "token=token-1");
    assert_json(bench->json, "{'active': false}");
    post_form(bench, "/oauth2/token", GRANT "a+b");
    post_form(bench, INTROSPECT, "token=token-1");
    assert_reply(bench, "active", "true");
    assert_reply(bench, "client_id", "'did:me'");

    serve(bench, "{" KNOWS_ME ", 'expires_in': 0}");
    assert_int_equal(post_form(bench, "/oauth2/token", GRANT "a+b"), 200);
    post_form(bench, INTROSPECT, "token=token-1");
    assert_json(bench->json, "{'active': false}");
}

SERVICE_TEST(clients_are_limited_in_size_and_number)
{
    struct buf text = {0};
    buf_add_text(&text, "{'kind': 'hydra', 'registered': {'1': 's'");
    for (int i = 2; i < HYDRA_MAX_CLIENTS; i++)
        buf_printf(&text, ", '%d': 's'", i);
    buf_add_text(&text, "}}");
    serve(bench, buf_text(&text));
    buf_release(&text);

    buf_printf(&text, "%*s", HYDRA_MAX_CLIENT_BYTES + 1, "{\"client_id\": \"last\"}");
    assert_int_equal(ask(bench, "/admin/clients", "application/json", buf_text(&text)), 413);
    assert_int_equal(ask(bench, "/admin/clients", "application/json", buf_text(&text) + 1), 201);
    assert_int_equal(register_client(bench, "{'client_id': 'more'}"), 507);
    buf_release(&text);
}

/* The facilitator */

/* A request for a verdict on a payment that is good unless `step` spoils it. */
static json_t *new_purchase(int version, const char *step)
{
    struct x402_seller *seller = x402_seller_new(version, 2500, "here");
    json_t *json = testkit_json(step), *demand = x402_new_demand(seller, "pay");
    json_t *purchase = json_pack("{so sO}", "paymentPayload", x402_new_payment(seller, json),
                                 "paymentRequirements", jsonx_get(demand, "accepts.0"));
    json_decref(demand);
    json_decref(json);
    x402_seller_free(seller);
    return purchase;
}

SERVICE_TEST(only_settling_uses_a_nonce_up)
{
    for (int version = 1; version <= 2; version++) {
        serve(bench, "{'kind': 'facilitator'}");
        post(bench, "/verify", new_purchase(version, "{'nonce': 7}"));
        assert_reply(bench, "isValid", "true");
        post(bench, "/settle", new_purchase(version, "{'nonce': 7}"));
        assert_reply(bench, "success", "true");
        assert_string_equal(jsonx_text(bench->json, "network"), x402_network(version));
        post(bench, "/settle", new_purchase(version, "{'nonce': 7}"));
        assert_reply(bench, "success", "false");
        assert_reply(bench, "errorReason", "'invalid_exact_evm_nonce_already_used'");
    }
}

SERVICE_TEST(a_bad_payment_gets_a_verdict_and_no_payment_a_400)
{
    serve(bench, "{'kind': 'facilitator'}");
    assert_int_equal(post(bench, "/verify", new_purchase(2, "{'amount': 2499}")), 200);
    assert_reply(bench, "isValid", "false");
    assert_reply(bench, "invalidReason",
                 "'invalid_exact_evm_payload_authorization_value_mismatch'");
    assert_int_equal(post(bench, "/verify", json_object()), 400);
    assert_int_equal(ask(bench, "/settle", "application/json", "<html>"), 400);
    assert_reply(bench, "errorReason", "'invalid_payload'");
}

SERVICE_TEST(the_facilitator_names_its_network_as_each_version_does)
{
    serve(bench, "{'kind': 'facilitator'}");
    get(bench, "/supported");
    assert_reply(bench, "kinds",
                 "[{'x402Version': 1, 'scheme': 'exact', 'network': 'base-sepolia'},"
                 " {'x402Version': 2, 'scheme': 'exact', 'network': 'eip155:84532'}]");
}

/* `patch` changes the offer and the payment's copy of it alike. */
static json_t *new_other_purchase(const char *patch)
{
    json_t *purchase = new_purchase(2, "{'nonce': 7}"), *json = testkit_json(patch);
    jsonx_merge(jsonx_get(purchase, "paymentRequirements"), json);
    jsonx_merge(jsonx_get(purchase, "paymentPayload.accepted"), json);
    json_decref(json);
    return purchase;
}

SERVICE_TEST(the_facilitator_takes_the_networks_and_schemes_that_it_is_told_to)
{
    static const char *const cases[][2] = {
        {"{}", "invalid_network"},
        {"{'network': 'solana:1', 'scheme': 'deferred'}", "unsupported_scheme"},
        {"{'network': 'solana:1', 'amount': null}", "invalid_payment_requirements"},
        {"{'network': 'eip155:8453'}", "invalid_exact_evm_payload_signature"}, /* another chain's */
        {"{'network': 'eip155:8453', 'scheme': 'upto', 'amount': '20000000000000000000'}", ""},
    };
    serve(bench, "{'kind': 'facilitator', 'networks': ['eip155:8453', 'solana:1', 'base'],"
                 " 'schemes': ['exact', 'upto']}");
    get(bench, "/supported");
    assert_reply(bench, "kinds.5", "{'x402Version': 1, 'scheme': 'upto', 'network': 'base'}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        post(bench, "/settle", new_other_purchase(cases[i][0]));
        const char *reason = jsonx_text(bench->json, "errorReason");
        assert_string_equal(reason ? reason : "", cases[i][1]);
    }

    json_t *purchase = new_other_purchase("{'network': 'solana:1'}");
    json_object_set_new(jsonx_get(purchase, "paymentPayload"), "payload",
                        testkit_json("{'transaction': 'AQID'}"));
    post(bench, "/settle", json_incref(purchase));
    assert_reply(bench, "network", "'solana:1'");
    assert_reply(bench, "success", "true");
    post(bench, "/settle", purchase);
    assert_reply(bench, "success", "false");
}

SERVICE_TEST(a_pending_settlement_ends_in_the_same_transaction)
{
    serve(bench, "{'kind': 'facilitator', 'faults': {'settle': ['unfunded', 'pending', 'ok']}}");
    post(bench, "/settle", new_purchase(2, "{'nonce': 7}"));
    assert_reply(bench, "errorReason", "'insufficient_funds'");
    assert_reply(bench, "transaction", "''");
    post(bench, "/settle", new_purchase(2, "{'nonce': 7}"));
    assert_reply(bench, "errorReason", "'settlement_pending'");
    char *transaction = mem_strdup(jsonx_text(bench->json, "transaction"));
    post(bench, "/settle", new_purchase(2, "{'nonce': 7}"));
    assert_reply(bench, "success", "true");
    assert_string_equal(jsonx_text(bench->json, "transaction"), transaction);
    free(transaction);
}

/* The sink */

SERVICE_TEST(the_sink_journals_any_request_and_answers_with_its_status)
{
    serve(bench, "{'kind': 'sink'}");
    assert_int_equal(post(bench, "/any/where", testkit_json("{'a': 1}")), 200);
    assert_journaled(bench, "path", "'/any/where'");
    assert_journaled(bench, "body", "{'a': 1}");

    serve(bench, "{'kind': 'sink', 'status': 503}");
    assert_int_equal(ask(bench, "/", "text/plain", "words"), 503);
    assert_journaled(bench, "body", "'words'");
    assert_journaled(bench, "headers.content-type", "'text/plain'");
}

SERVICE_TEST(a_sink_that_hangs_answers_nothing)
{
    serve(bench, "{'kind': 'sink', 'hang': true}");
    start(bench, "/", "text/plain", "words");
    bench_hang_up(bench);
    assert_int_equal(bench_entry(bench)->status, 0);
    assert_true(bench_entry(bench)->abandoned);
}

SERVICE_TEST(what_hydra_would_have_to_keep_is_limited)
{
    serve(bench, "{" KNOWS_ME "}");
    json_t *list = json_array();
    for (int i = 0; i < HYDRA_MAX_CLIENT_BYTES / JSONX_VALUE_BYTES; i++)
        json_array_append_new(list, json_object());
    assert_int_equal(
        post(bench, "/admin/clients",
             json_pack("{ss ss so}", "client_id", "a", "client_secret", "b", "c", list)),
        413);
    for (int over = 0; over <= 1; over++) {
        char *grant = buf_format("%sa+b&scope=%0*d", GRANT, HYDRA_MAX_SCOPE_BYTES + over, 0);
        char *form = buf_format("%0*d", SERVICE_MAX_FORM_BYTES + over, 0);
        assert_int_equal(post_form(bench, "/oauth2/token", grant), over ? 400 : 200);
        assert_int_equal(post_form(bench, INTROSPECT, form), over ? 413 : 200);
        assert_int_equal(json_is_string(jsonx_get(bench_entry(bench)->message, "body")), over);
        free(grant);
        free(form);
    }
}

SERVICE_TEST(a_refusal_says_what_would_do)
{
    serve(bench, "{'kind': 'hydra'}");
    assert_int_equal(post(bench, INTROSPECT, json_object()), 400);
    assert_contains(buf_text(&bench->body), "x-www-form-urlencoded");
    serve(bench, "{'kind': 'facilitator'}");
    get(bench, "/verify");
    assert_reply(bench, "routes", "['GET /supported', 'POST /verify', 'POST /settle']");
    post(bench, "/verify", json_object());
    assert_contains(jsonx_text(bench->json, "invalidMessage"), "paymentPayload and paymentReq");
    ask(bench, "/settle", "application/json", "{");
    assert_contains(jsonx_text(bench->json, "errorMessage"), "not JSON: line 1");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
