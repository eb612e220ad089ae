#include "harness/check/llm_player.h"

#include "mocks/llm/api.h"
#include "src/base/testkit.h"

#define SAYS(text) "{'role': 'user', 'content': '" text "'}"
#define TOOL(name, schema) "'tools': [{'function': {'name': '" name "', 'parameters': " schema "}}]"
#define FORMAT(schema)                                                                             \
    "'response_format': {'type': 'json_schema', 'json_schema': {'schema': " schema "}}"
#define STATES FORMAT("{'properties': {'status': {'enum': ['input_required', 'completed']}}}")
#define PLAIN "{'text': ['That ', 'is ', 'done.']"

/* `members` are those of a Chat Completions request. Returns the prompts that are then left. */
static struct prompts expect(struct session_options options, const char *members,
                             const char *expected)
{
    struct llm_player player;
    struct error error;
    struct mock_llm_owner owner = llm_player_init(&player, &options);
    char *text = buf_format("{%s}", members);
    json_t *body = testkit_json(text);
    struct llm_conversation *asked = llm_api_read("/v1/chat/completions", body);
    json_t *reply =
        owner.pick_reply(owner.arg, &(struct mock_llm_request){.conversation = asked}, &error);
    assert_json(reply, expected);
    options.review_prompts(options.review_arg, &options.prompts);
    json_decref(reply);
    llm_conversation_free(asked);
    json_decref(body);
    free(text);
    return options.prompts;
}

static const struct session_options none,
    given = {.prompts = {NULL, "Slow", "Ask"}, .timeout_ms = 3000};

TEST(only_the_long_prompt_is_answered_late_and_only_once)
{
    expect(given, "'messages': [" SAYS("Hi") "]", PLAIN "}");
    expect(given, "'messages': [" SAYS("Task: Slow") "," SAYS("Go") "]",
           PLAIN ", 'delay_ms': 1500}");
    expect(given, "'messages': [" SAYS("Slow") ", {'role': 'assistant'}," SAYS("Hi") "]",
           PLAIN "}");
}

TEST(the_input_prompt_stays_only_where_a_question_can_be_put)
{
    struct prompts left = expect(none, TOOL("send_mail", "{}"), PLAIN "}");
    assert_true(left.runs_long && !left.asks_for_input);
    assert_non_null(expect(none, TOOL("get_user_choice", "{}"), PLAIN "}").asks_for_input);
    assert_non_null(expect(none, STATES, "{'json': {'status': 'completed'}}").asks_for_input);
    expect(given, "'messages': [" SAYS("Ask") "]," STATES,
           "{'json': {'status': 'input_required'}}");
    expect(given, "'messages': [" SAYS("Ask") "]," TOOL("get_user_choice", "{}"),
           "{'call': 'get_user_choice', 'with': {}}");
}

TEST(a_structured_answer_fits_its_schema)
{
    expect(none,
           FORMAT("{'required': ['a', 'b'], 'properties': {'a': {'$ref': '#/$defs/A'}, 'c': {}, "
                  "'b': {'type': 'array', 'minItems': 2, 'items': {'type': ['boolean', 'null']}}}, "
                  "'$defs': {'A': {'anyOf': [{'type': 'integer', 'minimum': 3}]}}}"),
           "{'json': {'a': 3, 'b': [false, false]}}");
    expect(none,
           "'tool_choice': 'required'," TOOL(
               "out", "{'required': ['a'], 'properties': {'a': {'const': 1}}}"),
           "{'call': 'out', 'with': {'a': 1}}");
    expect(none, FORMAT("{'$ref': '#/a', 'a': {'$ref': '#/a'}}"), "{'json': null}");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
