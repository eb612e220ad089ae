/*
 * The front of a gateway: POST /plan, as docs/guides/judge-a-gateway.md has the contract. It starts
 * in a scratch folder:
 *
 *     config.json   what GATEWAY_CONFIG names
 *     work/         the working directory, with the set-up's `files` in it
 */
#include "harness/target/plan/client.h"
#include "harness/target/plan/plan_stream.h"
#include "harness/target/plan/tasks.h"
#include "harness/target/setup.h"
#include "harness/traffic/generated.h"
#include "src/base/crypto.h"
#include "src/net/url.h"

#define PLAN_PATH "/plan"
#define CONFIG_FILE "config.json"
#define PLANNER_FILE "agents/planner.md"

/* No table knows this model, so every gateway assumes the same context window. */
static const char default_planner[] = "---\n"
                                      "name: planner\n"
                                      "description: Plans the calls that answer a question\n"
                                      "mode: primary\n"
                                      "model: openrouter/assay/mock\n"
                                      "steps: 10\n"
                                      "---\n"
                                      "Answer the question, using the tools where they help.\n";

static bool prepare(const struct target *target, json_t *variables, struct error *error)
{
    json_object_update_new(
        variables, json_pack("{ss ss ss so so}", "GATEWAY_HOSTNAME", "127.0.0.1", "GATEWAY_API_KEY",
                             target->launch->api_key, "OPENROUTER_API_KEY", target->launch->llm_key,
                             "GATEWAY_CONFIG", jsonx_format("%s/" CONFIG_FILE, target->folder),
                             "XDG_CONFIG_HOME", jsonx_format("%s", target->folder)));

    json_t *config = json_pack("{s{s{s{ss}}}}", CONFIG_FILE, "provider", "openrouter", "baseURL",
                               jsonx_text(target->addresses, "llm.url"));
    json_t *files = json_pack("{ss}", PLANNER_FILE, default_planner);
    jsonx_merge(json_object_get(config, CONFIG_FILE), json_object_get(target->setup, "config"));
    jsonx_merge(files, json_object_get(target->setup, "files"));
    bool ok = setup_change_files(target->folder, config, error) &&
              setup_change_files(target->work, files, error);
    json_decref(config);
    json_decref(files);
    return ok;
}

static bool keeps_llm_key(const json_t *setup)
{
    return !jsonx_get(setup, "env.OPENROUTER_API_KEY") &&
           !jsonx_get(setup, "config.provider.openrouter.apiKey");
}

static bool is_plan(const char *method, const char *path)
{
    return strcmp(method, "POST") == 0 &&
           span_is((struct span){path, strcspn(path, "?")}, PLAN_PATH);
}

static bool send_request(struct front_call *call, struct error *error)
{
    char *authorization = buf_format("Bearer %s", call->target->launch->api_key);
    headers_add(&call->headers, "Authorization", authorization);
    headers_add(&call->headers, "Idempotency-Key", crypto_uuid().text);
    free(authorization);
    if (!client_write_body(call, error) ||
        !front_call_set_headers(&call->headers, yamlx_get(call->step, "headers"), error))
        return false;

    const struct yamlx *raw = yamlx_get(call->step, "request");
    const char *method = yamlx_get(raw, "method") ? yamlx_text(raw, "method") : "POST";
    const char *path = yamlx_get(raw, "path") ? yamlx_text(raw, "path") : PLAN_PATH;
    call->streaming = is_plan(method, path) ? FRONT_STREAM_MUST : FRONT_STREAM_NEVER;
    front_call_request(call, method, path);
    return true;
}

static bool read_frames(struct front_call *call, struct span bytes, struct error *error)
{
    return plan_stream_feed(&call->stream, bytes, error);
}

static bool may_end(const struct front_call *call, struct error *error)
{
    return !call->is_stream || plan_stream_end(&call->stream, error);
}

static json_t *answer(const struct front_call *call)
{
    return plan_stream_answer(&call->stream);
}

static bool tasks(const struct front_call *call, json_t **value, struct error *error)
{
    *value = tasks_of(&call->stream, error);
    return *value != NULL;
}

/* By its port, since a scenario may spell the host in another way. */
static bool names_agent(const struct front_call *call, const struct front_agent *agent)
{
    struct span port = url_slice(mock_agent_url(agent->mock)).authority;
    span_skip(&port, "127.0.0.1");
    return span_find(buf_span(&call->body), port) != SPAN_NOT_FOUND;
}

static json_t *agents_in(json_t *body)
{
    return json_object_get(body, "agents");
}

static const struct front_alarm alarms[] = {
    {"error", "the plan ended with an error event"},
    {"duplicate", "the plan was taken for a duplicate"},
    {0},
};

const struct front plan_front = {
    .settings = {.fields = FIELDS(FRONT_SERVER_SETTINGS)},
    .noun = "gateway",
    .ready_path = "/health",
    .ready_below = 201,
    .port_variable = "GATEWAY_PORT",
    .runs_in_scratch = true,
    .prepare = prepare,
    .keeps_llm_key = keeps_llm_key,
    .send = send_request,
    .read = read_frames,
    .failure_status = 201,
    .stream_keys = WORDS("never", "frames", "tasks", "sequence", "answer"),
    .may_end = may_end,
    .answer = answer,
    .outcome = tasks,
    .outcome_key = "tasks",
    .answer_event = "text.delta",
    .alarms = alarms,
    .lingers = true,
    .remember = client_remember,
    .names_agent = names_agent,
    .is_call = is_plan,
    .agents_in = agents_in,
};
