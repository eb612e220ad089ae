#include "src/plan/request/request.h"

#include <string.h>

#include "src/base/testkit.h"

#define KEY "11111111111111111111111111111111" /* 32 zero bytes */
#define URL "'endpoint': 'http://127.0.0.1:1'"

/* `body` is written with ' for ". The operator allows the variables SET and UNSET. */
static struct plan_request *parse(const char *body, json_t **refusal)
{
    static json_t *variables;
    if (!variables)
        variables = testkit_json("{'SET': 'value', 'UNSET': null}");
    char *text = mem_strdup(body);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    struct plan_request *request = plan_request_parse(span_of(text), variables, refusal);
    free(text);
    return request;
}

static struct plan_request *accepted(const char *body)
{
    json_t *refusal;
    struct plan_request *request = parse(body, &refusal);
    if (!request)
        fail_msg("%s", jsonx_text(refusal, "detail"));
    return request;
}

static json_t *refused(const char *body)
{
    json_t *refusal;
    assert_null(parse(body, &refusal));
    assert_true(jsonx_is(refusal, "error", "invalid_request"));
    return refusal;
}

/*
 * Puts the formatted members beside a question, and expects one flaw at `path`, or if NULL
 * none.
 */
PRINTF_LIKE(2, 3) static void assert_flaw(const char *path, const char *format, ...)
{
    struct buf body = {0};
    va_list args;
    va_start(args, format);
    buf_add_text(&body, "{'question': 'q', ");
    buf_vprintf(&body, format, args);
    buf_add_char(&body, '}');
    va_end(args);
    if (path) {
        json_t *refusal = refused(buf_text(&body));
        assert_span(jsonx_span(jsonx_get(refusal, "issues.0.path")), path);
        assert_null(jsonx_get(refusal, "issues.1"));
        json_decref(refusal);
    } else {
        plan_request_free(accepted(buf_text(&body)));
    }
    buf_release(&body);
}

TEST(a_question_alone_is_enough)
{
    struct plan_request *request = accepted("{'question': ' \\u0000', 'unknown': null}");
    assert_int_equal(request->question.size, 2);
    assert_null(request->session_id.data);
    assert_int_equal(request->preferences.timeout_ms, PLAN_DEFAULT_TIMEOUT_MS);
    assert_int_equal(request->preferences.max_steps, 0);
    plan_request_free(request);
}

TEST(every_field_arrives)
{
    struct plan_request *request = accepted(
        "{'question': 'q', 'session_id': 's', 'prior_summary': 'p', 'prior_task_ids': {'a-b': 't'},"
        " 'history': [{'role': 'assistant', 'parts': [{'type': 'text', 'text': 'one'}]}],"
        " 'preferences': {'timeout_ms': 2e3, 'max_steps': 3},"
        " 'agents': [{'name': 'a-b', " URL ", 'auth': {'type': 'bearer_env', 'envVar': 'SET'},"
        "   'trust': {'verifyDID': true, 'pinnedDID': 'did:x', 'pinnedKey': '" KEY "'},"
        "   'skills': [{'id': 'é.1', 'description': 'd', 'inputSchema': {}, 'tags': ['t']}]}]}");
    assert_span(request->session_id, "s");
    assert_span(request->prior_summary, "p");
    assert_false(request->history[0].from_user);
    assert_span(request->history[0].parts[0], "one");
    assert_int_equal(request->preferences.timeout_ms, 2000);
    assert_int_equal(request->preferences.max_steps, 3);
    const struct plan_agent *agent = &request->agents[0];
    assert_string_equal(agent->prior_task_id, "t");
    assert_string_equal(agent->auth.token, "value");
    assert_true(agent->trust.verify_did);
    assert_string_equal(agent->trust.pinned_did, "did:x");
    assert_string_equal(agent->trust.pinned_key, KEY);
    assert_string_equal(agent->skills[0].tool_id, "call_a_b___1");
    assert_json(agent->skills[0].tags, "['t']");
    plan_request_free(request);
}

TEST(all_flaws_are_reported_together)
{
    json_t *refusal = refused("{'question': '', 'agents': [{'name': 5}]}");
    assert_string_equal(jsonx_text(refusal, "detail"),
                        "question: must not be empty; agents.0.name: expected a string, not a "
                        "number; agents.0.endpoint: is required");
    assert_json(jsonx_get(refusal, "issues.2"),
                "{'path': 'agents.0.endpoint', 'message': 'is required'}");
    json_decref(refusal);
}

TEST(a_body_that_is_no_object_is_refused)
{
    json_t *refusal = refused("{'question': \xFF");
    assert_null(json_object_get(refusal, "issues"));
    json_decref(refusal);
    refusal = refused("[]");
    assert_true(jsonx_is(refusal, "issues.0.path", "(root)"));
    json_decref(refusal);
}

TEST(each_flaw_has_its_path)
{
    assert_flaw("session_id", "'session_id': null");
    assert_flaw("history.0.role", "'history': [{'role': 'system', 'parts': [%s]}]",
                "{'type': 'text', 'text': ''}");
    assert_flaw("history.0.parts", "'history': [{'role': 'user', 'parts': []}]");
    assert_flaw("history.0.parts.0.type", "'history': [{'role': 'user', 'parts': [%s]}]",
                "{'type': 'file', 'text': ''}");
    assert_flaw("agents.0", "'agents': [5], 'prior_task_ids': {'a': 't'}");
    assert_flaw("prior_task_ids.a", "'prior_task_ids': {'a': 1}");
    assert_flaw("preferences.max_steps", "'preferences': {'max_steps': 0}");
    assert_flaw("preferences.max_steps", "'preferences': {'max_steps': 1e300}");
    assert_flaw("preferences.max_hops", "'preferences': {'max_hops': 1.5}");
    assert_flaw("resume", "'resume': []");
    assert_flaw("agents.0.name", "'agents': [{'name': 'a\\u0000b', " URL "}]");
    assert_flaw("agents.0.skills.0.tags.0",
                "'agents': [{'name': '', " URL ", 'skills': [{'id': '', 'tags': [1]}]}]");
}

TEST(an_endpoint_must_be_http)
{
    const char *bad[] = {"", "host", "file:///x", "http://", "http:///x", "http://a b", "http:a"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_flaw("agents.0.endpoint", "'agents': [{'name': 'a', 'endpoint': '%s'}]", bad[i]);
    assert_flaw(NULL, "'agents': [{'name': 'a', 'endpoint': 'HTTPS://[::1]:8/a?b'}]");
}

TEST(credentials_must_be_allowed_and_fit_in_a_header)
{
    static const char *const cases[][2] = {
        {NULL, "'type': 'none'"},
        {NULL, "'type': 'did_signed'"},
        {NULL, "'type': 'bearer_env', 'envVar': 'UNSET'"},
        {"agents.0.auth.envVar", "'type': 'bearer_env', 'envVar': 'PATH'"},
        {"agents.0.auth.tokenEnvVar", "'type': 'did_signed', 'tokenEnvVar': 'PATH'"},
        {"agents.0.auth.token", "'type': 'bearer', 'token': 'a\\r\\nX: y'"},
        {"agents.0.auth.token", "'type': 'bearer'"},
        {"agents.0.auth.type", "'type': 'basic'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_flaw(cases[i][0], "'agents': [{'name': 'a', " URL ", 'auth': {%s}}]", cases[i][1]);
}

TEST(the_timeout_and_names_have_limits)
{
    assert_flaw("preferences.timeout_ms", "'preferences': {'timeout_ms': %d}",
                PLAN_MIN_TIMEOUT_MS - 1);
    assert_flaw(NULL, "'preferences': {'timeout_ms': %d}", PLAN_MIN_TIMEOUT_MS);
    assert_flaw(NULL, "'preferences': {'timeout_ms': %d}", PLAN_MAX_TIMEOUT_MS);
    assert_flaw("preferences.timeout_ms", "'preferences': {'timeout_ms': %d}",
                PLAN_MAX_TIMEOUT_MS + 1);
    assert_flaw(NULL, "'agents': [{'name': '%0*d', " URL "}]", PLAN_MAX_NAME_BYTES, 0);
    assert_flaw("agents.0.name", "'agents': [{'name': '%0*d', " URL "}]", PLAN_MAX_NAME_BYTES + 1,
                0);
}

TEST(agents_and_their_skills_have_limits)
{
    struct buf list = {0};
    for (int i = 1; i < PLAN_MAX_AGENTS; i++)
        buf_add_text(&list, "{'name': '', " URL "},");
    assert_flaw(NULL, "'agents': [%s {'name': '', " URL "}]", list.data);
    assert_flaw("agents", "'agents': [%s {}, {}]", list.data);

    buf_truncate(&list, 0);
    for (int i = 0; i < PLAN_MAX_SKILLS; i++)
        buf_printf(&list, "%s{'id': '%d'}", i ? "," : "", i);
    assert_flaw(NULL, "'agents': [{'name': '', " URL ", 'skills': [%s]}]", list.data);
    assert_flaw("agents.1.skills",
                "'agents': [{'name': '', " URL ", 'skills': [%s]},"
                " {'name': 'b', " URL ", 'skills': [{'id': ''}]}]",
                list.data);
    buf_release(&list);
}

TEST(the_list_of_flaws_has_a_limit)
{
    struct buf body = {0};
    buf_add_text(&body, "{'question': 'q', 'history': [0");
    for (int i = 0; i < PLAN_MAX_ISSUES; i++)
        buf_add_text(&body, ",0");
    buf_add_text(&body, "]}");
    json_t *refusal = refused(buf_text(&body));
    assert_int_equal(json_array_size(json_object_get(refusal, "issues")), PLAN_MAX_ISSUES);
    json_decref(refusal);
    buf_release(&body);
}

TEST(a_long_tool_id_is_cut_and_stays_distinct)
{
    int room = PLAN_TOOL_ID_MAX - (int)strlen("call_a_");
    char *body = buf_format("{'question': 'q', 'agents': [{'name': 'a', " URL ", 'skills':"
                            " [{'id': '%0*d'}, {'id': '%0*d'}, {'id': '%0*d'}]}]}",
                            room, 0, room + 1, 1, room + 1, 2);
    struct plan_request *request = accepted(body);
    const struct plan_skill *skills = request->agents[0].skills;
    assert_string_equal(skills[0].tool_id + strlen("call_a_"), skills[0].id);
    assert_int_equal(strlen(skills[1].tool_id), PLAN_TOOL_ID_MAX);
    assert_string_not_equal(skills[1].tool_id, skills[2].tool_id);
    plan_request_free(request);
    free(body);
}

TEST(colliding_tool_ids_are_refused_with_their_owners)
{
    json_t *refusal = refused("{'question': 'q', 'agents': ["
                              "{'name': 'a.b', " URL ", 'skills': [{'id': 'x'}, {'id': 'y'}]},"
                              "{'name': 'a_b', " URL ", 'skills': [{'id': 'x'}]}]}");
    assert_contains(jsonx_text(refusal, "detail"),
                    "colliding tool ids: toolId \"call_a_b_x\" comes from a.b/x, a_b/x");
    assert_null(json_object_get(refusal, "issues"));
    json_decref(refusal);
}

TEST(a_pinned_key_is_32_bytes_of_base58)
{
    const char *keys[] = {KEY "1", &KEY[1], "0" KEY, ""};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        char *body = buf_format(
            "{'question':'q','agents':[{'name':'a'," URL ",'trust':{'pinnedKey':'%s'}}]}", keys[i]);
        json_t *refusal = refused(body);
        assert_string_equal(jsonx_text(refusal, "issues.0.path"), "agents.0.trust.pinnedKey");
        json_decref(refusal);
        free(body);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
