#include "harness/snapshot/completion.h"

#include "mocks/llm/llm_testkit.h"

#define MESSAGES "{'model':'m','max_tokens':9,'messages':[{'role':'user','content':'hi'}]"
#define CONTENTS "{'contents':[{'parts':[{'text':'hi'}]}]}"
#define CALLS "'calls':[{'call':'f','with':{'a':1}},{'call':'g'}]"

static const char *const requests[][2] = {
    {"/v1/chat/completions", MESSAGES "}"},
    {"/v1/chat/completions", MESSAGES ",'stream':true,'stream_options':{'include_usage':true}}"},
    {"/v1/responses", "{'model':'m','input':'hi'}"},
    {"/v1/responses", "{'model':'m','input':'hi','stream':true}"},
    {"/v1/messages", MESSAGES "}"},
    {"/v1/messages", MESSAGES ",'stream':true}"},
    {"/v1beta/models/m:generateContent", CONTENTS},
    {"/v1beta/models/m:streamGenerateContent?alt=sse", CONTENTS},
    {"/v1beta/models/m:streamGenerateContent", CONTENTS},
};

/* Asserts on what is read at `path`, when each request gets `reply`. */
static void assert_heard(struct bench *bench, const char *reply, const char *path,
                         const char *expected)
{
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "anthropic-version", "2023-06-01");
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        llm_own(bench, NULL, 0);
        llm_ask_at(bench, requests[i][0], requests[i][1], reply);
        json_t *said = completion_read(requests[i][0], buf_span(&bench->body));
        json_object_del(said, "given");
        assert_json(jsonx_get(said, path), expected);
        json_decref(said);
    }
}

BENCH_TEST(one_script_reads_back_the_same_from_every_api)
{
    assert_heard(bench,
                 "{'reasoning':'Let me see','text':['né','\\n€']," CALLS
                 ",'chars_per_delta':2,'usage':{'prompt':7,'cached':3}}",
                 "",
                 "{'reasoning':'Let me "
                 "see','text':'né\\n€','finish':'tool_calls','usage':{'prompt':7,'completion':5},"
                 "'calls':[{'id':'call_1','name':'f','arguments':'{\\'a\\':1}'},{'id':'call_2','"
                 "name':'g','arguments':'{}'}]}");
    assert_heard(bench, "''", "finish", "'stop'");
    assert_heard(bench, "{'text':'a','finish':'length'}", "finish", "'length'");
    assert_heard(bench, "{'text':'a','finish':'content_filter'}", "finish", "'content_filter'");
    assert_heard(bench, "{'text':'a','finish':'odd'}", "finish", "'odd'");
}

BENCH_TEST(so_does_each_error)
{
    assert_heard(bench, "{'status':429,'message':'no'}", "error.message", "'no'");
    assert_heard(bench, "{'text':'a','then':'error','message':'no'}", "error.message", "'no'");
    assert_heard(bench, "{'text':'a','then':'error-event','message':'no'}", "error.message",
                 "'no'");
    assert_heard(bench, "{'text':'a','then':'bare-error','message':'no'}", "error.message", "'no'");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
