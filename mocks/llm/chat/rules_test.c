#include "mocks/llm/chat/chat.h"

#include "mocks/llm/llm.h"
#include "src/base/testkit.h"

#define USER "{'role': 'user', 'content': 'hi'}"
#define CALL(id) "{'id': '" id "', 'function': {'name': 'f', 'arguments': '{}'}}"
#define CALLS(calls) "{'role': 'assistant', 'content': null, 'tool_calls': [" calls "]}"
#define RESULT(id) "{'role': 'tool', 'tool_call_id': '" id "', 'content': ''}"
#define TEN "0123456789"

/* `problem` is NULL if the request is to pass. */
static void assert_verdict(const char *messages, const char *tools, const char *problem)
{
    char *text = buf_format("{'model': 'm', 'unknown': 1, 'messages': [%s], 'tools': [%s]}",
                            messages, tools);
    json_t *body = testkit_json(text);
    struct llm_refusal refusal;
    assert_int_equal(llm_chat_check(&(struct mock_llm_request){.body = body}, &refusal), !problem);
    if (problem)
        assert_contains(refusal.error.message, problem);
    json_decref(body);
    free(text);
}

static void assert_tools(const char *name, size_t count, const char *problem)
{
    struct buf tools = {0};
    for (size_t i = 0; i < count; i++)
        buf_printf(&tools, "%s{'type': 'function', 'function': {'name': '%s'}}", i ? "," : "",
                   name);
    assert_verdict(USER, buf_text(&tools), problem);
    buf_release(&tools);
}

TEST(tool_names_have_an_alphabet_and_a_length)
{
    assert_tools(TEN TEN TEN TEN TEN TEN "aZ_-", 1, NULL);
    assert_tools(TEN TEN TEN TEN TEN TEN "aZ_-x", 1, "tools[0].function.name is longer than 64");
    assert_tools("a.b", 1, "must match");
    assert_tools("a\\u0000b", 1, "must match");
    assert_tools("", 1, "must match");
}

TEST(there_is_a_most_tools)
{
    assert_tools("a", MOCK_LLM_MAX_TOOLS, NULL);
    assert_tools("a", MOCK_LLM_MAX_TOOLS + 1, "tools has more than 128");
}

TEST(call_ids_have_a_length)
{
    assert_verdict(CALLS(CALL(TEN TEN TEN TEN)) "," RESULT(TEN TEN TEN TEN), "", NULL);
    assert_verdict(CALLS(CALL(TEN TEN TEN TEN "x")), "", "id is longer than 40");
    assert_verdict(CALLS(CALL("")) "," RESULT(""), "", "id is missing");
}

TEST(every_call_needs_its_result_straight_after)
{
    assert_verdict(CALLS(CALL("a") "," CALL("b")) "," RESULT("b") "," RESULT("a"), "", NULL);
    assert_verdict(CALLS(CALL("a") "," CALL("a")) "," RESULT("a") "," RESULT("a"), "", NULL);
    assert_verdict(CALLS(CALL("a") "," CALL("b")) "," RESULT("a"), "", "follows for: b");
    assert_verdict(USER "," CALLS(CALL("a")) "," USER "," RESULT("a"), "", "messages.[1].role");
}

TEST(every_result_needs_its_call_and_its_members)
{
    assert_verdict(USER "," RESULT("a"), "", "answers none");
    assert_verdict(CALLS(CALL("a")) "," RESULT("a") "," RESULT("a"), "", "messages.[2].role");
    assert_verdict(CALLS(CALL("a")) ", {'role': 'tool', 'content': ''}", "", "tool_call_id");
    assert_verdict(CALLS(CALL("a")) ", {'role': 'tool', 'tool_call_id': 'a'}", "", "[1].content");
}

TEST(a_request_needs_messages_with_roles)
{
    struct llm_refusal refusal;
    assert_false(llm_chat_check(&(struct mock_llm_request){.body = NULL}, &refusal));
    assert_verdict("", "", "messages must be");
    assert_verdict("{'role': 'agent', 'content': ''}", "", "messages[0].role");
    assert_verdict("7", "", "messages[0].role");
}

/* Takes `model` and `stream`. */
static bool accepts(json_t *model, json_t *stream)
{
    struct llm_refusal refusal;
    json_t *body = json_pack("{so so so}", "model", model, "stream", stream, "messages",
                             testkit_json("[" USER "]"));
    bool ok = llm_chat_check(&(struct mock_llm_request){.body = body}, &refusal);
    json_decref(body);
    return ok;
}

TEST(a_wrong_type_or_an_endless_model_is_refused)
{
    assert_true(accepts(jsonx_format("%*s", MOCK_LLM_MAX_MODEL_BYTES, ""), json_null()));
    assert_false(accepts(jsonx_format("%*s", MOCK_LLM_MAX_MODEL_BYTES + 1, ""), json_null()));
    assert_false(accepts(json_string("m"), json_string("true")));
    assert_verdict("{'role': 'assistant', 'tool_calls': {}}", "", "tool_calls must be an array");
    assert_verdict("{'role': 'assistant', 'tool_calls': null}", "", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tool_names_have_an_alphabet_and_a_length),
        cmocka_unit_test(there_is_a_most_tools),
        cmocka_unit_test(call_ids_have_a_length),
        cmocka_unit_test(every_call_needs_its_result_straight_after),
        cmocka_unit_test(every_result_needs_its_call_and_its_members),
        cmocka_unit_test(a_request_needs_messages_with_roles),
        cmocka_unit_test(a_wrong_type_or_an_endless_model_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
