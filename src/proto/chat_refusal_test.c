#include "src/proto/chat_refusal.h"

#include "src/base/testkit.h"

/* Errors as users of these providers have reported them. */
TEST(a_refusal_for_size_is_known_in_each_providers_words)
{
    static const struct {
        int status;
        const char *message;
        struct chat_excess excess;
    } cases[] = {
        {400, "prompt is too long: 213462 tokens > 200000 maximum", {200000, 213462}},
        {400, "Your input exceeds the context window of this model", {0}},
        {400,
         "This model's maximum context length is 8191 tokens, however you requested 10346 tokens "
         "(9000 in your prompt; 1346 for the completion).",
         {8191, 10346}},
        {400,
         "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)",
         {1048575, 1196265}},
        {400,
         "This model's maximum prompt length is 131072 but the request contains 537812 tokens",
         {131072, 537812}},
        {400, "Please reduce the length of the messages or completion", {0}},
        {500, "the request exceeds the available context size, try increasing it", {0}},
        {400, "Input is too long for requested model.", {0}},
        {400,
         "Your request exceeded model token limit: 262,144 (requested: 300,001)",
         {262144, 300001}},
        {422, "`inputs` tokens + `max_new_tokens` must be <= 4096. Given: 5000", {4096, 5000}},
        {429,
         "Request too large for gpt-4o-2024-08-06 on tokens per min (TPM): Limit 30000, "
         "Requested 45000.",
         {30000, 45000}},
        {413, "the LLM answered HTTP 413: <html>", {0}},
        {200, "Error code: 400 - context window exceeds limit (2013)", {0}},
        {400, "context length 99999999999999999999999 over 4096", {0}},
    };
    struct chat_excess excess;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(chat_refusal_is_for_size(cases[i].status, NULL, cases[i].message, &excess));
        assert_int_equal(excess.limit, cases[i].excess.limit);
        assert_int_equal(excess.size, cases[i].excess.size);
    }
    assert_true(chat_refusal_is_for_size(400, "context_length_exceeded", "请求过长", &excess));
}

TEST(other_refusals_are_not_for_size)
{
    static const struct {
        int status;
        const char *message;
    } cases[] = {
        {429, "Too many tokens"},
        {400, "ThrottlingException: Too many tokens, please wait before trying again."},
        {200, "This request would exceed the rate limit of 40,000 input tokens per minute"},
        {402, "Prompt tokens limit exceeded: 30000 > 20000"},
        {401, "The token has exceeded its lifetime"},
        {500, "context deadline exceeded"},
        {400, "Invalid 'tools': array too long. Expected an array with maximum length 128"},
        {400, "No such model"},
    };
    struct chat_excess excess;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_false(chat_refusal_is_for_size(cases[i].status, NULL, cases[i].message, &excess));
}

TEST(a_refusal_names_the_extras_to_leave_out)
{
    static const struct {
        int status;
        unsigned extras;
        const char *body;
    } cases[] = {
        {400, CHAT_CACHE_CONTROL | CHAT_MODELS, "Unknown parameter: 'cache_control'."},
        {400, CHAT_MODELS, "Unrecognized request argument supplied: route"},
        {400, CHAT_MODELS, "{\"message\":\"Unknown name \\\"route\\\": Cannot find field.\"}"},
        {422, CHAT_STREAM_OPTIONS, "{\"detail\":[{\"loc\":[\"body\",\"stream_options\"]}]}"},
        {400, CHAT_TEMPERATURE, "'temperature' does not support 0.3 with this model"},
        {400, CHAT_TOP_P, "`temperature` and `top_p` cannot both be specified for this model"},
        {400, 0, "temperature must be at most 2"},
        {400, 0, "see openrouter.ai"},
        {503, 0, "all models are down"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(chat_refusal_of_extras(cases[i].status, span_of(cases[i].body), ~0U),
                         cases[i].extras);
    assert_int_equal(chat_refusal_of_extras(400, span_of("cache_control"), CHAT_TOP_P), 0);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
