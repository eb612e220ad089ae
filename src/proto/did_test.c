#include "src/proto/did.h"

#include "src/base/testkit.h"
#include "src/proto/hydra.h"

/* Signatures made by Bindu's gateway and by Python, with public test keys. */
static json_t *vectors;
static struct buf seed;

static int load_vectors(void **state __attribute__((unused)))
{
    vectors = json_load_file("src/proto/did_vectors.json", 0, NULL);
    struct span text = jsonx_span(jsonx_get(vectors, "identity.seed_base64"));
    return vectors && crypto_base64_decode(&seed, text) ? 0 : -1;
}

static int free_vectors(void **state __attribute__((unused)))
{
    json_decref(vectors);
    buf_release(&seed);
    return 0;
}

TEST(a_seed_gives_the_did_document_and_secret_that_bindu_gives)
{
    const json_t *expected = jsonx_get(vectors, "identity");
    struct did_key key = did_key_from_seed(buf_span(&seed));
    char *did = did_make(jsonx_text(expected, "author"), jsonx_text(expected, "name"), &key);
    json_t *document = did_document_new(did, &key);
    char *secret = hydra_derive_secret(buf_span(&seed));

    assert_string_equal(did, jsonx_text(expected, "did"));
    assert_true(jsonx_equal(document, jsonx_get(expected, "did_document")));
    assert_string_equal(secret, jsonx_text(expected, "hydra_client_secret"));
    free(secret);
    json_decref(document);
    free(did);
}

/* Where Bindu's gateway and Python differ (D12), it is Python that checks the signature. */
TEST(requests_are_signed_over_the_bytes_that_python_gives)
{
    const json_t *cases = jsonx_get(vectors, "request_signatures");
    const char *did = jsonx_text(vectors, "identity.did");

    assert_int_equal(json_array_size(cases), 7);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *one = json_array_get(cases, i);
        bool agree = json_is_true(jsonx_get(one, "matches_python_verifier"));
        struct span body = jsonx_span(jsonx_get(one, "body"));
        int64_t time = jsonx_integer(one, "timestamp", 0);
        json_t *headers = json_object();
        struct buf text = {0};

        did_add_signed_text(&text, body, did, time);
        did_sign_request(headers, buf_span(&seed), did, body, time);
        assert_string_equal(buf_text(&text),
                            jsonx_text(one, agree ? "gateway_signed_text" : "python_signed_text"));
        assert_string_equal(
            jsonx_text(headers, "X-DID-Signature"),
            jsonx_text(one, agree ? "gateway_signature_base58" : "python_signature_base58"));
        buf_release(&text);
        json_decref(headers);
    }
}

TEST(the_edges_of_each_escape_are_pythons)
{
    static const char body[] = "\0\b\f\r\x1F ~\xEF\xBF\xBF\xF0\x90\x80\x80\xF4\x8F\xBF\xBF";
    struct buf text = {0};

    did_add_signed_text(&text, (struct span){body, sizeof body - 1}, "d", 1);
    assert_string_equal(buf_text(&text),
                        "{\"body\": \"\\u0000\\b\\f\\r\\u001f ~\\uffff\\ud800\\udc00\\udbff\\udfff"
                        "\", \"did\": \"d\", \"timestamp\": 1}");
    buf_release(&text);
}

TEST(artifact_signatures_verify_only_over_their_own_text)
{
    const json_t *all = jsonx_get(vectors, "artifact_signatures");
    const json_t *cases = jsonx_get(all, "cases");
    struct did_key key;

    assert_true(did_key_decode(jsonx_span(jsonx_get(all, "public_key_base58")), &key));
    assert_int_equal(json_array_size(cases), 2);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *one = json_array_get(cases, i);
        assert_int_equal(did_verify_text(&key, jsonx_span(jsonx_get(one, "text")),
                                         jsonx_span(jsonx_get(one, "signature_base58"))),
                         json_is_true(jsonx_get(one, "valid")));
    }
    assert_false(did_verify_text(&key, span_of("echo: hi"), span_of("not base58")));
    assert_false(did_verify_text(&key, span_of("echo: hi"), span_of(NULL)));
}

TEST(a_key_is_found_behind_references_and_entries_that_hold_none)
{
    json_t *document =
        testkit_json("{'authentication':['#key-1',{'publicKeyBase58':'abc'}],'verificationMethod':"
                     "[{'publicKeyBase58':'FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF'}]}");
    struct did_key key, expected = did_key_from_seed(buf_span(&seed));

    assert_true(did_document_read_key(document, &key));
    assert_memory_equal(&key, &expected, sizeof key);
    json_object_del(document, "verificationMethod");
    assert_false(did_document_read_key(document, &key));
    assert_false(did_document_read_key(NULL, &key));
    json_decref(document);
}

int main(void)
{
    return testkit_run(load_vectors, free_vectors);
}
