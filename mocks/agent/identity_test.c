#include "mocks/agent/identity.h"

#include "mocks/mock_testkit.h"
#include "src/base/crypto.h"
#include "src/base/timestamp.h"

#define RESOLVE_OWN "{\"did\": \"did:bindu:test\"}"

/* Signatures made by Bindu's gateway and by Python, with public test keys. */
static json_t *vectors;

static int load_vectors(void **state __attribute__((unused)))
{
    vectors = json_load_file("src/proto/did_vectors.json", 0, NULL);
    return vectors ? 0 : -1;
}

static int free_vectors(void **state __attribute__((unused)))
{
    json_decref(vectors);
    return 0;
}

static void add_signature(struct headers *headers, const char *signature, int64_t signed_s)
{
    char *timestamp = buf_format("%lld", (long long)signed_s);
    headers_add(headers, "X-DID", jsonx_text(vectors, "identity.did"));
    headers_add(headers, "X-DID-Timestamp", timestamp);
    if (signature)
        headers_add(headers, "X-DID-Signature", signature);
    free(timestamp);
}

/* The verdict on the signature in the vector's `member`, when it arrives `late_s` after signing. */
static const char *verdict(const json_t *vector, const char *member, int64_t late_s)
{
    struct headers headers = {0};
    int64_t signed_s = jsonx_integer(vector, "timestamp", 0);
    add_signature(&headers, jsonx_text(vector, member), signed_s);
    const char *fault = identity_signature_flaw(
        &headers, jsonx_span(jsonx_get(vector, "body")),
        jsonx_span(jsonx_get(vectors, "identity.public_key_base58")), signed_s + late_s);
    headers_release(&headers);
    return fault ? fault : "accepted";
}

TEST(a_request_is_accepted_only_if_python_would_accept_it)
{
    const json_t *cases = jsonx_get(vectors, "request_signatures");
    assert_int_equal(json_array_size(cases), 7);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *one = json_array_get(cases, i);
        bool agree = json_is_true(jsonx_get(one, "matches_python_verifier"));
        assert_string_equal(verdict(one, "gateway_signature_base58", 0),
                            agree ? "accepted" : "invalid_signature");
        if (!agree)
            assert_string_equal(verdict(one, "python_signature_base58", 0), "accepted");
    }
}

TEST(a_signature_may_be_early_or_late_up_to_the_limit)
{
    const json_t *one = jsonx_get(vectors, "request_signatures.0");
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        assert_string_equal(verdict(one, "gateway_signature_base58", sign * IDENTITY_MAX_SKEW_S),
                            "accepted");
        assert_string_equal(
            verdict(one, "gateway_signature_base58", sign * (IDENTITY_MAX_SKEW_S + 1)),
            "timestamp_out_of_window");
    }
}

TEST(what_cannot_be_checked_has_its_own_reason)
{
    assert_string_equal(verdict(jsonx_get(vectors, "request_signatures.0"), "nothing", 0),
                        "missing_signature_headers");

    struct headers headers = {0};
    add_signature(&headers, "0 is not base58", 1);
    assert_string_equal(identity_signature_flaw(&headers, span_of("\xff"), span_of("1"), 1),
                        "malformed_input");
    assert_string_equal(identity_signature_flaw(&headers, span_of("{}"), span_of("1"), 1),
                        "invalid_signature");
    headers_release(&headers);
}

static void resolve(struct bench *bench, const char *body)
{
    char *url = buf_format("%s" IDENTITY_RESOLVE_PATH, mock_agent_url(bench->agent));
    bench_start(bench, url, span_of(body));
    bench_finish(bench);
    free(url);
}

BENCH_TEST(the_document_is_served_to_anyone_for_the_agents_own_did_only)
{
    bench_agent(bench, "{'kind': 'echo', 'demands_token': true}");
    resolve(bench, RESOLVE_OWN);
    assert_reply(bench, "id", "'did:bindu:test'");
    assert_string_equal(jsonx_text(bench->json, "authentication.0.publicKeyBase58"),
                        mock_agent_key(bench->agent));
    resolve(bench, "{\"did\": \"did:bindu:other\"}");
    assert_int_equal(bench->status, 404);
    resolve(bench, "[]");
    assert_int_equal(bench->status, 400);
}

BENCH_TEST(the_document_can_be_missing_or_for_someone_else)
{
    bench_agent(bench, "{'kind': 'echo', 'did_document': false}");
    resolve(bench, RESOLVE_OWN);
    assert_int_equal(bench->status, 404);

    bench_agent(bench, "{'kind': 'echo', 'did_document': 'other-id'}");
    resolve(bench, RESOLVE_OWN);
    assert_contains(jsonx_text(bench->json, "id"), "someone_else");
    assert_string_equal(jsonx_text(bench->json, "authentication.0.publicKeyBase58"),
                        mock_agent_key(bench->agent));
}

static const char *judge_part(const json_t *part, const char *key)
{
    const json_t *signature = json_object_get(jsonx_get(part, "metadata"), IDENTITY_SIGNATURE_KEY);
    if (!signature)
        return "none";

    struct buf key_bytes = {0}, bytes = {0};
    assert_true(crypto_base58_decode(&key_bytes, span_of(key)));
    assert_true(crypto_base58_decode(&bytes, jsonx_span(signature)));
    bool good = crypto_ed25519_verify(buf_span(&key_bytes), jsonx_span(jsonx_get(part, "text")),
                                      buf_span(&bytes));
    buf_release(&key_bytes);
    buf_release(&bytes);
    return good ? "good" : "bad";
}

TEST(each_way_of_signing_gives_the_signatures_that_it_names)
{
    static const char *const cases[][2] = {
        {"{}", "none none "},
        {"{'signs': false}", "none none "},
        {"{'signs': true}", "good none "},
        {"{'signs': 'tampered'}", "bad none "},
        {"{'signs': 'other-key'}", "bad none "},
        {"{'signs': 'partly'}", "good none none "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *spec = testkit_json(cases[i][0]);
        json_t *task = testkit_json("{'artifacts': [{'parts': [{'kind': 'text', 'text': 'café'},"
                                    " {'kind': 'data', 'data': {}}]}]}");
        struct identity *identity = identity_new(spec, "shop", "did:bindu:test");
        identity_sign_parts(identity, jsonx_get(task, "artifacts.0.parts"));

        const json_t *parts = jsonx_get(task, "artifacts.0.parts");
        struct buf words = {0};
        for (size_t at = 0; at < json_array_size(parts); at++)
            buf_printf(&words, "%s ",
                       judge_part(json_array_get(parts, at), identity_key(identity)));
        assert_string_equal(buf_text(&words), cases[i][1]);
        buf_release(&words);
        identity_free(identity);
        json_decref(task);
        json_decref(spec);
    }
}

static int status_with(struct bench *bench, const char *authorization)
{
    headers_add(&bench->request_headers, "Authorization", authorization);
    bench_send(bench, "{'taskId': null}");
    headers_release(&bench->request_headers);
    return bench->status;
}

BENCH_TEST(a_call_needs_the_token_that_is_demanded)
{
    bench_agent(bench, "{'kind': 'echo', 'demands_token': 'open'}");
    bench_send(bench, "{}");
    assert_int_equal(bench->status, 401);
    assert_reply(bench, "error.code", "-32009");

    bench_agent(bench, "{'kind': 'echo', 'dialect': 0.3, 'demands_token': 'open'}");
    assert_int_equal(status_with(bench, "Bearer opens"), 401);
    assert_reply(bench, "error", "'Authentication is required'");
    assert_int_equal(status_with(bench, "Basic open"), 401);
    assert_int_equal(status_with(bench, "bearer open"), 200);

    bench_agent(bench, "{'kind': 'echo', 'dialect': 0.3, 'demands_token': true}");
    assert_int_equal(status_with(bench, "Bearer"), 401);
    assert_int_equal(status_with(bench, "Bearer any"), 200);
}

BENCH_TEST(a_call_without_a_good_signature_is_told_why)
{
    bench_agent(bench, "{'kind': 'echo', 'demands_signature': true,"
                       " 'caller_key': 'FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF'}");
    bench_send(bench, "{}");
    assert_int_equal(bench->status, 403);
    assert_reply(bench, "details.reason", "'missing_signature_headers'");

    add_signature(&bench->request_headers,
                  jsonx_text(vectors, "request_signatures.0.gateway_signature_base58"),
                  timestamp_now_ms() / 1000);
    bench_send(bench, "{}");
    assert_int_equal(bench->status, 403);
    assert_reply(bench, "details.reason", "'invalid_signature'");
}

int main(void)
{
    return testkit_run(load_vectors, free_vectors);
}
