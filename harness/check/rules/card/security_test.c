#include "harness/check/rules/card/security.h"

#include "src/base/testkit.h"

#define URL "http://127.0.0.1/a2a"
#define FALSE "YXNzYXk6bm90LXZhbGlk"

/* What a request to `url` carries once it has a false credential for the scheme. */
static void assert_sends(const char *scheme, const char *url, const char *new_url,
                         const char *headers)
{
    json_t *card = json_pack("{s{so}}", "securitySchemes", "one", testkit_json(scheme));
    struct draft draft = {.url = mem_strdup(url)};
    bool added = security_add_false_credentials(card, &draft);
    json_t *sent = headers_to_json(&draft.headers);
    assert_string_equal(draft.url, new_url);
    assert_json(sent, headers);
    assert_int_equal(added, json_object_size(sent) || !span_is(span_of(url), new_url));
    json_decref(sent);
    headers_release(&draft.headers);
    free(draft.url);
    json_decref(card);
}

TEST(a_false_key_goes_where_the_card_says_in_either_spelling)
{
    assert_sends("{'type':'apiKey','in':'header','name':'X-Key'}", URL, URL,
                 "{'x-key':'" FALSE "'}");
    assert_sends("{'apiKeySecurityScheme':{'location':'cookie','name':'key'}}", URL, URL,
                 "{'cookie':'key=" FALSE "'}");
    assert_sends("{'type':'apiKey','in':'query','name':'key'}", URL, URL "?key=" FALSE, "{}");
    assert_sends("{'apiKeySecurityScheme':{'location':'query','name':'key'}}", URL "?a=1",
                 URL "?a=1&key=" FALSE, "{}");
    assert_sends("{'type':'http','scheme':'Basic'}", URL, URL,
                 "{'authorization':'Basic " FALSE "'}");
}

TEST(a_name_that_would_change_the_request_is_not_sent)
{
    assert_sends("{'type':'apiKey','in':'query','name':'a&b'}", URL, URL, "{}");
    assert_sends("{'type':'apiKey','in':'header','name':'a: b'}", URL, URL, "{}");
    assert_sends("{'type':'apiKey','in':'header'}", URL, URL, "{}");
}

TEST(mutual_tls_takes_no_false_credential)
{
    assert_sends("{'mtlsSecurityScheme':{}}", URL, URL, "{}");
    json_t *card =
        testkit_json("{'securitySchemes':{'a':{'type':'http'},'b':{'type':'mutualTLS'}}}");
    assert_true(security_has_mutual_tls(card));
    json_object_del(json_object_get(card, "securitySchemes"), "b");
    assert_false(security_has_mutual_tls(card));
    json_decref(card);
}

TEST(an_empty_requirement_lets_anyone_in)
{
    json_t *card = testkit_json("{'security':[{'key':[]}]}");
    assert_true(security_is_required(card));
    json_array_append_new(json_object_get(card, "security"), json_object());
    assert_false(security_is_required(card));
    json_decref(card);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
