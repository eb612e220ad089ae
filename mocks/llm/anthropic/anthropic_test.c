#include "mocks/llm/llm_testkit.h"

#define PATH "/v1/messages"
#define USER "{'role':'user','content':'hi'}"
#define WITH(members) "{'model':'m','max_tokens':2000,'messages':[" USER "]," members "}"
#define MESSAGES(messages) "{'model':'m','max_tokens':0,'messages':[" USER "," messages "]}"
#define FROM(role, blocks) "{'role':'" role "','content':[" blocks "]}"
#define TEXT(text) "{'type':'text','text':'" text "'}"
#define CALL(id) "{'type':'tool_use','id':'" id "','name':'f','input':{}}"
#define RESULT(id) "{'type':'tool_result','tool_use_id':'" id "'}"
#define LOOP(calls, results) FROM("assistant", calls) "," FROM("user", results)
#define TOOL(name) "{'name':'" name "','input_schema':{'type':'object'}}"
#define THOUGHT(text, signature)                                                                   \
    MESSAGES(                                                                                      \
        LOOP("{'type':'thinking','thinking':'" text "','signature':'" signature "'}", TEXT("a")))

static void use_version(struct bench *bench, const char *version)
{
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "anthropic-version", version);
}

BENCH_TEST(each_block_has_its_events_in_order)
{
    use_version(bench, "2023-06-01");
    llm_ask_at(bench, PATH, WITH("'stream':true"),
               "{'reasoning':'Hm','text':'a','call':'f','usage':{'prompt':7,'cached':3}}");
    assert_chunks(bench, "type",
                  "['message_start', 'ping', 'content_block_start', 'content_block_delta', "
                  "'content_block_delta', 'content_block_stop', "
                  "'content_block_start', 'content_block_delta', 'content_block_stop', "
                  "'content_block_start', 'content_block_delta', 'content_block_stop', "
                  "'message_delta', 'message_stop']");
    assert_chunks(bench, "index", "[0,0,0,0,1,1,1,2,2,2]");
    assert_chunks(bench, "delta.type",
                  "['thinking_delta','signature_delta','text_delta','input_json_delta']");
    assert_chunks(bench, "delta.stop_reason", "['tool_use']");
    assert_chunks(bench, "message.usage.input_tokens", "[4]");
    assert_contains(buf_text(&bench->body), "\n\nevent: message_stop\ndata: {");

    llm_ask_at(bench, PATH, WITH("'stream':false"), "{'text':'','call':'f','with':'{broken'}");
    assert_reply(bench, "content", "[{'type':'tool_use','id':'call_2','name':'f','input':{}}]");
    llm_ask_at(bench, PATH, WITH("'stream':true"), "{'status':529,'message':'Busy'}");
    assert_json(bench->json,
                "{'type':'error','error':{'type':'overloaded_error','message':'Busy'}}");
}

BENCH_TEST(calls_and_results_come_in_pairs)
{
    static const struct llm_twins twins[] = {
        {"messages.1: `tool_use` ids were found without",
         MESSAGES(FROM("assistant", CALL("a")) "@"), "", "," FROM("user", RESULT("a"))},
        {"immediately after: b", MESSAGES(LOOP(CALL("a") "," CALL("b"), RESULT("a")) ",@"),
         FROM("assistant", TEXT("x")), FROM("user", RESULT("b"))},
        {"immediately after: a", MESSAGES(LOOP(CALL("a"), "@")), TEXT("x") "," RESULT("a"),
         RESULT("a") "," TEXT("x")},
        {"immediately after: a",
         MESSAGES(FROM("assistant", CALL("a")) ",@" FROM("user", RESULT("a"))), USER ",", ""},
        {"messages.2.content.0: unexpected `tool_use_id`", MESSAGES(LOOP(CALL("a"), RESULT("@"))),
         "b", "a"},
        {"ids must be unique",
         MESSAGES(LOOP(CALL("a"), RESULT("a")) "," LOOP(CALL("@"), RESULT("@"))), "a", "b"},
        {"tool_use.id: must match", MESSAGES(LOOP(CALL("a@"), RESULT("a@"))), "|", "-"},
        {"an input that is an object",
         MESSAGES(LOOP("{'type':'tool_use','id':'a','name':'f','input':@}", RESULT("a"))), "'{}'",
         "{}"},
    };
    use_version(bench, "2023-06-01");
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
}

BENCH_TEST(each_member_has_its_form)
{
    static const struct llm_twins twins[] = {
        {"max_tokens: Field required", "{'model':'m',@'messages':[" USER "]}", "",
         "'max_tokens':0,"},
        {"at least one message", "{'model':'m','max_tokens':1,'messages':[@]}", "", USER},
        {"messages.1.role", MESSAGES("{'role':'@','content':'a'}"), "tool", "system"},
        {"messages.1.content", MESSAGES("{'role':'user','content':@}"), "null", "'a'"},
        {"non-empty content except", MESSAGES("{'role':'assistant','content':''}@"), "," USER, ""},
        {"needs a `type`", MESSAGES(FROM("user", "{@'text':'a'}")), "", "'type':'text',"},
        {"text content blocks must be non-empty", MESSAGES(FROM("user", TEXT("@"))), "", "a"},
        {"tools.0.custom.name: must match", WITH("'tools':[" TOOL("a@") "]"), ".", "_"},
        {"longer than 128", WITH("'tools':[" TOOL(SIXTY SIXTY "12345678@") "]"), "9", ""},
        {"names must be unique", WITH("'tools':[" TOOL("a") "," TOOL("@") "]"), "a", "b"},
        {"input_schema.type", WITH("'tools':[{'name':'a'@}]"), "", ",'type':'web_search_20250305'"},
        {"Input tag 'function'", WITH("'tools':[@]"), "{'type':'function'}", TOOL("a")},
        {"greater than or equal to 1024", WITH("'thinking':{'type':'enabled','budget_tokens':@}"),
         "1023", "1024"},
        {"`max_tokens` must be greater", WITH("'thinking':{'type':'enabled','budget_tokens':@}"),
         "2000", "1999"},
    };
    use_version(bench, "2023-06-01");
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
}

BENCH_TEST(the_headers_decide_some_rules)
{
    llm_ask_at(bench, PATH, WITH("'top_k':1"), "'a'");
    assert_reply(
        bench, "error",
        "{'type':'invalid_request_error','message':'anthropic-version: header is required'}");
    use_version(bench, "2023-06-01");
    headers_add(&bench->request_headers, "anthropic-beta", "interleaved-thinking-2025-05-14");
    llm_ask_at(bench, PATH, WITH("'top_k':1,'thinking':{'type':'enabled','budget_tokens':9000}"),
               "'a'");
    assert_int_equal(bench->status, 200);
    use_version(bench, "2026-10-21");
    assert_twins(bench, PATH,
                 &(struct llm_twins){"top_k: is not supported", WITH("'top_k':@"), "1", "null"}, 1);
}

BENCH_TEST(thinking_must_come_back_as_it_was_signed)
{
    use_version(bench, "2023-06-01");
    llm_ask_at(bench, PATH, WITH("'stream':false"), "{'reasoning':'Hm'}");
    char *request = buf_format(THOUGHT("@", "%s"), jsonx_text(bench->json, "content.0.signature"));
    const struct llm_twins twins[] = {
        {"messages.1.content.0: Invalid `signature`", request, "Hmm", "Hm"},
        {"Invalid `signature`", THOUGHT("Hm", "@"), "short", SIXTY SIXTY},
    };
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
    llm_ask_at(bench, PATH, WITH("'stream':false"), "{'raw':'{}'}");
    assert_twins(bench, PATH,
                 &(struct llm_twins){"Invalid `signature`", THOUGHT("Hm", "@"), "", "short"}, 1);
    free(request);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
