#include "harness/record/provider.h"

#include "src/base/testkit.h"

TEST(each_sdks_path_is_put_below_the_base_url_as_that_sdk_would)
{
    static const char *const cases[][3] = {
        {"http://llm/api/v1/", "/v1/chat/completions", "/api/v1/chat/completions"},
        {"http://llm/paas/v4", "/v1/responses", "/paas/v4/responses"},
        {"http://llm/v1beta/openai", "/v1/chat/completions", "/v1beta/openai/chat/completions"},
        {"http://llm", "/v1/chat/completions", "/chat/completions"},
        {"http://llm", "/v1/messages?beta=true", "/v1/messages?beta=true"},
        {"http://llm/anthropic", "/v1/v1/messages", "/anthropic/v1/messages"},
        {"http://llm/v1", "/v1/messages", "/v1/messages"},
        {"http://llm/v1", "/messages", "/v1/messages"},
        {"http://llm", "/messages", "/v1/messages"},
        {"http://llm", "/v1/v1beta/models/m:generateContent", "/v1beta/models/m:generateContent"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *located = provider_locate(
            &(struct provider){cases[i][0]},
            &(struct http_request){.method = (char[]){"POST"}, .target = (char *)cases[i][1]});
        assert_string_equal(located, cases[i][2]);
        free(located);
    }
}

TEST(an_api_that_no_replay_serves_is_refused_and_a_probe_is_not)
{
    struct provider provider = {"http://llm"};
    struct fixture_request request = {(char[]){"POST"}, (char[]){"/model/m/converse"}};
    struct error error;
    assert_false(provider_admit(&provider, &request, &error));
    assert_non_null(strstr(error.message, "Converse"));
    request.target = (char[]){"/health"};
    assert_true(provider_admit(&provider, &request, &error));
    assert_false(provider_is_asked_to_reply(&request));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
