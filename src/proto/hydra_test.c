#include "src/proto/hydra.h"

#include "src/base/testkit.h"

TEST(no_value_can_add_a_field_to_the_form_or_a_step_to_the_path)
{
    struct hydra_client client = {.did = "did:a b/&c", .secret = "s-_", .scope = "x y=z"};
    struct buf out = {0};

    hydra_add_token_request(&out, &client);
    assert_string_equal(buf_text(&out), "grant_type=client_credentials&client_id=did%3Aa+b%2F%26c"
                                        "&client_secret=s-_&scope=x+y%3Dz");
    buf_truncate(&out, 0);
    hydra_add_client_path(&out, &client);
    assert_string_equal(buf_text(&out), "/admin/clients/did%3Aa%20b%2F%26c");
    buf_release(&out);
}

static int64_t life_ms(double expires_in)
{
    char *body = buf_format("{\"access_token\":\"t\",\"expires_in\":%g}", expires_in);
    struct hydra_token token;
    struct error error;

    assert_true(hydra_read_token(200, span_of(body), &token, &error));
    assert_string_equal(token.text, "t");
    free(token.text);
    free(body);
    return token.life_ms;
}

TEST(a_tokens_life_is_bounded)
{
    assert_int_equal(life_ms(1.5), 1500);
    assert_int_equal(life_ms(HYDRA_MAX_TOKEN_LIFE_S), HYDRA_MAX_TOKEN_LIFE_S * 1000);
    assert_int_equal(life_ms(HYDRA_MAX_TOKEN_LIFE_S + 1), HYDRA_MAX_TOKEN_LIFE_S * 1000);
    assert_int_equal(life_ms(1e300), HYDRA_MAX_TOKEN_LIFE_S * 1000);
}

static void assert_refused(int status, const char *body, const char *message)
{
    struct hydra_token token;
    struct error error;

    assert_false(hydra_read_token(status, span_of(body), &token, &error));
    assert_string_equal(error.message, message);
}

TEST(a_reply_with_no_usable_token_says_why_and_quotes_only_a_code)
{
    assert_refused(401, "{\"error\":\"invalid_client\"}", "HTTP 401 (invalid_client)");
    assert_refused(400, "{\"error\":\"bad secret 2swjEW9\"}", "HTTP 400");
    assert_refused(400, "{\"error\":\"\"}", "HTTP 400");
    assert_refused(200, "<html>", "the reply has no access_token");
    assert_refused(200, "{\"access_token\":\"a\\r\\nb\",\"expires_in\":1}",
                   "the access_token is not printable ASCII");
    assert_refused(200, "{\"access_token\":\"t\",\"expires_in\":\"60\"}",
                   "the reply has no expires_in in seconds");
}

TEST(a_client_is_updated_only_with_what_it_lacks)
{
    const struct hydra_client client = {.secret = "sesame", .scope = "a  b.c a"};
    const char *const enough[] = {"b.c z a", "*", "a b.*"};
    for (size_t i = 0; i < COUNT_OF(enough); i++) {
        json_t *registered =
            json_pack("{ss s[s] ss}", "scope", enough[i], "grant_types", "client_credentials",
                      "token_endpoint_auth_method", "client_secret_post");
        assert_null(hydra_update_new(&client, registered));
        json_decref(registered);
    }
    assert_null(hydra_update_new(&client, NULL));

    json_t *registered = testkit_json("{'scope': 'ab b', 'grant_types': ['x'], 'owner': 'me'}");
    json_t *update = hydra_update_new(&client, registered);
    assert_json(update, "{'scope': 'ab b a b.c', 'grant_types': ['x', 'client_credentials'],"
                        " 'owner': 'me', 'token_endpoint_auth_method': 'client_secret_post',"
                        " 'client_secret': 'sesame'}");
    json_decref(update);
    json_decref(registered);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
