/*
 * The body of POST /plan. Tool names are legal and unique. Only allowed variables are read, and no
 * refusal shows a variable's value.
 */
#include "src/plan/request/request.h"

#include <string.h>

#include "src/base/fuzz/testkit.h"

#define TOOL_ID_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define TOKEN "the value of a variable"

static void check_agent(const struct plan_agent *agent, json_t *tool_ids)
{
    struct span endpoint = span_of(agent->endpoint);
    fuzz_require(agent->name && span_is_ignoring_case(span_slice(endpoint, 0, 4), "http"));
    fuzz_require(!agent->auth.variable || strcmp(agent->auth.variable, "ALLOWED") == 0);
    for (size_t i = 0; i < agent->skill_count; i++) {
        const char *id = agent->skills[i].tool_id;
        fuzz_require(*id && !id[strspn(id, TOOL_ID_CHARACTERS)]);
        fuzz_require(!json_object_get(tool_ids, id));
        json_object_set_new(tool_ids, id, json_true());
    }
}

static void check_request(const struct plan_request *request)
{
    uint64_t timeout_ms = request->preferences.timeout_ms;
    fuzz_require(request->question.size > 0);
    fuzz_require(timeout_ms >= PLAN_MIN_TIMEOUT_MS && timeout_ms <= PLAN_MAX_TIMEOUT_MS);
    for (size_t i = 0; i < request->history_count; i++)
        fuzz_require(request->history[i].part_count > 0);
    json_t *tool_ids = json_object();
    for (size_t i = 0; i < request->agent_count; i++)
        check_agent(&request->agents[i], tool_ids);
    json_decref(tool_ids);
}

static void check_refusal(const json_t *refusal, struct span input)
{
    fuzz_require(jsonx_is(refusal, "error", "invalid_request"));
    fuzz_require(jsonx_span(json_object_get(refusal, "detail")).size > 0);
    fuzz_require(json_array_size(json_object_get(refusal, "issues")) <= PLAN_MAX_ISSUES);
    char *text = jsonx_dump(refusal);
    fuzz_require(!strstr(text, TOKEN) || span_contains(input, TOKEN));
    free(text);
}

static bool run(struct span input)
{
    json_t *variables = json_pack("{ss}", "ALLOWED", TOKEN), *refusal = NULL;
    struct plan_request *request = plan_request_parse(input, variables, &refusal);
    bool accepted = request != NULL;
    if (accepted)
        check_request(request);
    else
        check_refusal(refusal, input);
    plan_request_free(request);
    json_decref(refusal);
    json_decref(variables);
    return accepted;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/*/*.yaml#/steps/*/plan"),
    .samples = FUZZ_LIST("{\"question\":\"é\",\"preferences\":{\"timeout_ms\":1000},\"agents\":[{"
                         "\"name\":\"a\",\"endpoint\":\"http://127.0.0.1:1\",\"auth\":{\"type\":"
                         "\"bearer_env\",\"envVar\":\"ALLOWED\"},\"trust\":{\"verifyDID\":true},"
                         "\"skills\":[{\"id\":\"b-c\",\"tags\":[]},{\"id\":\"b_d\"}]}],"
                         "\"prior_task_ids\":{\"a\":\"t\"},\"resume\":{\"a\":{\"from\":{}}}}"),
    .words = FUZZ_LIST("null", "[]", "{}", "\\u0000", "\\ud800", "1e99", "-1", "did_signed"),
};
