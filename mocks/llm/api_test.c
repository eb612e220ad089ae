/* What a script and the provider's options do in every API, and what is asked on the side. */
#include "mocks/llm/llm_testkit.h"

#include <math.h>

#include "src/base/crypto.h"

#define MESSAGES "'model':'m','max_tokens':9,'messages':[{'role':'user','content':'hi'}]"
#define CONTENTS "'contents':[{'parts':[{'text':'hi'}]}]"
#define CHAT "/v1/chat/completions"
#define GEMINI "/v1beta/models/m"

static const struct api {
    const char *path, *stream_path; /* with no second, the body asks for a stream */
    const char *members;
    const char *forcing, *schema; /* members that force a call to f, and that ask for JSON */
    const char *key_header;
    int wrong_key_status;
    const char *too_long;
} apis[] = {
    {CHAT, NULL, MESSAGES,
     ",'tools':[{'type':'function','function':{'name':'f'}}],'tool_choice':'required'",
     ",'response_format':{'type':'json_schema','json_schema':{'schema':{}}}", NULL, 401,
     "maximum context length is 1 tokens"},
    {"/v1/responses", NULL, "'model':'m','input':'hi'",
     ",'tools':[{'type':'function','name':'f'}],'tool_choice':{'type':'function','name':'f'}",
     ",'text':{'format':{'type':'json_schema','schema':{}}}", NULL, 401,
     "exceeds the context window"},
    {"/v1/v1/messages?beta=true", NULL, MESSAGES,
     ",'tools':[{'name':'f','input_schema':{'type':'object'}}],'tool_choice':{'type':'any'}",
     ",'output_config':{'format':{'schema':{}}}", "x-api-key", 401, "tokens > 1 maximum"},
    {GEMINI ":generateContent", GEMINI ":streamGenerateContent?alt=sse", CONTENTS,
     ",'tools':[{'functionDeclarations':[{'name':'f'}]}],'toolConfig':{'functionCallingConfig':{'"
     "mode':'ANY'}}",
     ",'generationConfig':{'responseMimeType':'application/json'}", "x-goog-api-key", 400,
     "maximum number of tokens allowed (1)"},
};

static void start(struct bench *bench, const struct api *api, bool streams, const char *more,
                  const char *reply)
{
    if (!headers_get(&bench->request_headers, "anthropic-version"))
        headers_add(&bench->request_headers, "anthropic-version", "2023-06-01");
    bool in_path = streams && api->stream_path;
    char *request =
        buf_format("{%s%s%s}", api->members, streams && !in_path ? ",'stream':true" : "", more);
    llm_start_at(bench, in_path ? api->stream_path : api->path, request, reply);
    free(request);
}

static const char *ask(struct bench *bench, const struct api *api, bool streams, const char *more,
                       const char *reply)
{
    start(bench, api, streams, more, reply);
    bench_finish(bench);
    return buf_text(&bench->body);
}

static size_t count_events(const struct bench *bench)
{
    size_t count = 0;
    for (struct span rest = buf_span(&bench->body), line; span_split(&rest, '\n', &line);)
        count += span_starts_with(line, "data: ");
    return count;
}

BENCH_TEST(a_stream_can_be_cut_after_any_event)
{
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        llm_own(bench, NULL, 1);
        char *whole =
            mem_strdup(ask(bench, &apis[i], true, "", "{'reasoning':'Hm','text':'a','call':'f'}"));
        for (size_t events = count_events(bench) + 1; events-- > 0;) {
            char *reply = buf_format(
                "{'reasoning':'Hm','text':'a','call':'f','then':'end','after_events':%zu}", events);
            llm_own(bench, NULL, 0);
            assert_true(span_starts_with(span_of(whole), ask(bench, &apis[i], true, "", reply)));
            assert_int_equal(count_events(bench), events);
            free(reply);
        }
        free(whole);
        ask(bench, &apis[i], true, "", "{'text':'a','then':'close'}");
        assert_int_equal(bench->outcome, HTTP_BROKEN);
    }
}

BENCH_TEST(a_wait_holds_what_follows_it)
{
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        bench->wait_for_is_open = false;
        start(bench, &apis[i], true, "", "{'reasoning':['One',{'wait_for':'x'}],'text':'Two'}");
        llm_wait_for_text(bench, "One");
        assert_lacks(buf_text(&bench_entry(bench)->reply), "Two");
        bench->wait_for_is_open = true;
        wait_for_look_again(bench->wait_for);
        bench_finish(bench);
        assert_contains(buf_text(&bench->body), "Two");
    }
}

BENCH_TEST(a_delay_holds_streamed_and_whole_replies)
{
    for (size_t i = 0; i < 2 * COUNT_OF(apis); i++) {
        llm_own(bench, NULL, 0);
        size_t entries = journal_count(bench->journal);
        start(bench, &apis[i / 2], i % 2, "", "{'text':'a','delay_ms':600000}");
        while (journal_count(bench->journal) == entries)
            bench_wait(bench);
        assert_int_equal(bench_entry(bench)->status, 0);
        bench_hang_up(bench);
    }
}

BENCH_TEST(json_is_the_text_or_the_call_that_was_forced)
{
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        char *both = buf_format("%s%s", apis[i].forcing, apis[i].schema);
        assert_contains(ask(bench, &apis[i], false, both, "{'json':{'a':1}}"), "\"{\\\"a\\\":1}\"");
        assert_contains(bench_entry(bench)->summary, "answered with text");
        ask(bench, &apis[i], false, apis[i].forcing, "{'json':{'a':1}}");
        assert_contains(bench_entry(bench)->summary, "answered with f");
        free(both);
    }
}

BENCH_TEST(a_custom_tool_is_called_with_text)
{
    ask(bench, &apis[0], false, ",'tools':[{'type':'custom','custom':{'name':'f'}}]",
        "{'call':'f','with':'x'}");
    assert_reply(bench, "choices.0.message.tool_calls.0.custom", "{'name':'f','input':'x'}");
    ask(bench, &apis[1], false, ",'tools':[{'type':'custom','name':'f'}]",
        "{'call':'f','with':'x'}");
    assert_reply(bench, "output.0.type", "'custom_tool_call'");
    assert_reply(bench, "output.0.input", "'x'");
}

BENCH_TEST(the_providers_options_work_in_each)
{
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        llm_own_provider(bench, "{'window':1,'allowed_refusals':1}");
        assert_contains(ask(bench, &apis[i], true, "", "'a'"), apis[i].too_long);
        assert_int_equal(llm_refusals, 0);
        llm_own_provider(bench, "{'window':1,'like':'bedrock'}");
        assert_contains(ask(bench, &apis[i], true, "", "'a'"), "Input is too long");
        assert_int_equal(llm_refusals, 1);
        llm_own_provider(bench, i < 2    ? "{'window':99,'like':'openai'}"
                                : i == 2 ? "{'like':'anthropic'}"
                                         : "{'like':'google'}");
        assert_contains(ask(bench, &apis[i], false, ",'odd':1", "'a'"), "supplied: odd");
        ask(bench, &apis[i], false, apis[i].forcing, "'a'");
        assert_int_equal(bench->status, 200);
    }
    llm_own_provider(bench, "{'window':1}");
    ask(bench, &apis[1], false, ",'truncation':'auto'", "'a'");
    assert_int_equal(bench->status, 200);
}

BENCH_TEST(a_key_stands_where_its_api_has_it)
{
    llm_own(bench, "key", 0);
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        headers_release(&bench->request_headers);
        ask(bench, &apis[i], false, "", "'a'");
        assert_int_equal(bench->status, apis[i].wrong_key_status);
        const char *header = apis[i].key_header;
        headers_add(&bench->request_headers, header ? header : "Authorization",
                    header ? "key" : "Bearer key");
        ask(bench, &apis[i], false, "", "'a'");
        assert_int_equal(bench->status, 200);
    }
    headers_release(&bench->request_headers);
    llm_ask_at(bench, GEMINI ":generateContent?key=key", "{" CONTENTS "}", "'a'");
    assert_int_equal(bench->status, 200);
}

BENCH_TEST(models_and_counts_use_no_reply)
{
    llm_own_provider(bench, "{'models':['a','b'],'chars_per_token':1}");
    static const char *const cases[][4] = {
        {"/v1/models", NULL, "data.1.id", "'b'"},
        {"/v1/models/x%2Fy", NULL, "id", "'x/y'"},
        {"/v1beta/models", NULL, "models.0.name", "'models/a'"},
        {GEMINI, NULL, "name", "'models/m'"},
        {"/v1/responses/input_tokens", "{'model':'m','input':'hi'}", "input_tokens", "17"},
        {GEMINI ":countTokens", "{" CONTENTS "}", "totalTokens", "11"},
        {GEMINI ":countTokens", "{'generateContentRequest':{" CONTENTS "}}", "totalTokens", "11"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        llm_ask_at(bench, cases[i][0], cases[i][1], NULL);
        assert_reply(bench, cases[i][2], cases[i][3]);
        assert_int_equal(bench_entry(bench)->kind, JOURNAL_OTHER);
    }
    headers_add(&bench->request_headers, "anthropic-version", "2023-06-01");
    llm_ask_at(bench, "/v1/models", NULL, NULL);
    assert_reply(bench, "data.0.display_name", "'a'");
    llm_ask_at(bench, "/v1/models/c", NULL, NULL);
    assert_reply(bench, "display_name", "'c'");
    llm_ask_at(bench, "/v1/messages/count_tokens", "{" MESSAGES "}", NULL);
    assert_reply(bench, "input_tokens", "17");
    ask(bench, &apis[0], false, "", NULL);
    assert_reply(bench, "error.message", "'request 1 is one too many'");
}

BENCH_TEST(the_same_text_gives_the_same_unit_vector)
{
    llm_ask_at(bench, "/v1/embeddings", "{'model':'m','input':['a','b','a'],'dimensions':8}", NULL);
    json_t *first = json_incref(jsonx_get(bench->json, "data.0.embedding"));
    assert_true(json_equal(first, jsonx_get(bench->json, "data.2.embedding")));
    assert_false(json_equal(first, jsonx_get(bench->json, "data.1.embedding")));
    llm_ask_at(bench, GEMINI ":batchEmbedContents",
               "{'requests':[{'content':{'parts':[{'text':'a'}]},'outputDimensionality':8}]}",
               NULL);
    assert_true(json_equal(first, jsonx_get(bench->json, "embeddings.0.values")));

    llm_ask_at(bench, "/v1/embeddings",
               "{'model':'m','input':'a','dimensions':8,'encoding_format':'base64'}", NULL);
    struct buf bytes = {0};
    float vector[8], squares = 0;
    assert_true(
        crypto_base64_decode(&bytes, jsonx_span(jsonx_get(bench->json, "data.0.embedding"))));
    assert_int_equal(bytes.size, sizeof vector);
    memcpy(vector, bytes.data, sizeof vector);
    for (size_t i = 0; i < COUNT_OF(vector); i++) {
        assert_true(vector[i] == (float)json_real_value(json_array_get(first, i)));
        squares += vector[i] * vector[i];
    }
    assert_true(fabsf(squares - 1) < 1e-5F);
    buf_release(&bytes);
    json_decref(first);
}

/* A new string: `count` of `item`, with commas between. */
static char *repeat(const char *item, size_t count)
{
    struct buf list = {0};
    for (size_t i = 0; i < count; i++)
        buf_printf(&list, "%s%s", i ? "," : "", item);
    return buf_take(&list);
}

BENCH_TEST(embeddings_have_limits)
{
    static const char asked[] = "{'content':{'parts':[{'text':'a'}]},'outputDimensionality':1}";
    char *lists[] = {repeat("'a'", 2049), repeat("'a'", 2048), repeat(asked, 101),
                     repeat(asked, 100)};
    const struct llm_twins twins[] = {
        {"model is missing", "{@'input':'a'}", "", "'model':'m',"},
        {"none of them empty", "{'model':'m','input':@}", "['a','']", "[1,2]"},
        {"from 1 to 3072", "{'model':'m','input':'a','dimensions':@}", "3073", "3072"},
        {"from 1 to 3072", "{'model':'m','input':'a','dimensions':@}", "0", "1"},
        {"more than 2048", "{'model':'m','dimensions':1,'input':[@]}", lists[0], lists[1]},
    };
    assert_twins(bench, "/v1/embeddings", twins, COUNT_OF(twins));
    assert_twins(bench, GEMINI ":batchEmbedContents",
                 &(struct llm_twins){"from 1 to 100", "{'requests':[@]}", lists[2], lists[3]}, 1);
    assert_twins(bench, GEMINI ":embedContent",
                 &(struct llm_twins){"must not be empty", "@", "{}", asked}, 1);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}

BENCH_TEST(an_api_that_is_not_served_is_named)
{
    llm_ask_at(bench, "/model/anthropic.claude/converse-stream", "{}", "'a'");
    assert_int_equal(bench->status, 404);
    assert_contains(buf_text(&bench->body),
                    "does not serve Amazon Bedrock's Converse API, at POST /model/");
    assert_int_equal(llm_refusals, 1);
    llm_ask_at(bench, "/v1/threads/t/messages", "{}", "'a'");
    assert_contains(buf_text(&bench->body), "Assistants API");
    llm_ask_at(bench, "/health", NULL, "'a'");
    assert_contains(buf_text(&bench->body), "does not serve GET /health");
    assert_int_equal(llm_refusals, 2);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
