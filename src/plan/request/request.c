#include "src/plan/request/request.h"

#include "src/plan/request/agents.h"
#include "src/plan/request/resume.h"
#include "src/plan/request/tools.h"

#define MAX_SAFE_INTEGER 9007199254740991 /* the largest that every JSON reader keeps exact */

static struct span read_part(struct field field)
{
    if (!field_is(&field, JSON_OBJECT))
        return (struct span){0};
    struct field type = field_required(&field, "type");
    if (type.value && !span_is(jsonx_span(type.value), "text"))
        field_flaw(&type, "expected \"text\"");
    return field_span(field_required(&field, "text"));
}

static void read_turn(struct plan_turn *turn, struct field field)
{
    if (!field_is(&field, JSON_OBJECT))
        return;
    struct field role = field_required(&field, "role");
    turn->from_user = span_is(jsonx_span(role.value), "user");
    if (role.value && !turn->from_user && !span_is(jsonx_span(role.value), "assistant"))
        field_flaw(&role, "expected user or assistant");

    struct field parts = field_required(&field, "parts");
    if (!field_is(&parts, JSON_ARRAY))
        return;
    turn->part_count = json_array_size(parts.value);
    if (!turn->part_count)
        field_flaw(&parts, "must hold at least one part");
    turn->parts = mem_alloc(turn->part_count * sizeof *turn->parts);
    for (size_t i = 0; i < turn->part_count; i++)
        turn->parts[i] = read_part(field_item(&parts, i));
}

static void read_history(struct plan_request *request, struct field field)
{
    if (!field_is(&field, JSON_ARRAY))
        return;
    request->history_count = json_array_size(field.value);
    request->history = mem_alloc(request->history_count * sizeof *request->history);
    for (size_t i = 0; i < request->history_count; i++)
        read_turn(&request->history[i], field_item(&field, i));
}

static void read_preferences(struct plan_preferences *preferences, struct field field)
{
    preferences->timeout_ms = PLAN_DEFAULT_TIMEOUT_MS;
    if (!field_is(&field, JSON_OBJECT))
        return;
    int64_t timeout_ms = field_integer(field_optional(&field, "timeout_ms"), PLAN_MIN_TIMEOUT_MS,
                                       PLAN_MAX_TIMEOUT_MS);
    if (timeout_ms)
        preferences->timeout_ms = (uint64_t)timeout_ms;
    preferences->max_steps =
        field_integer(field_optional(&field, "max_steps"), 1, MAX_SAFE_INTEGER);
    /* Checked as the contract says, and then unused: no agent is asked to call another. */
    field_integer(field_optional(&field, "max_hops"), 1, MAX_SAFE_INTEGER);
    preferences->response_format = field_span(field_optional(&field, "response_format"));
}

static void read_prior_task_ids(struct plan_request *request, struct field field)
{
    if (!field_is(&field, JSON_OBJECT))
        return;
    json_t *ids = (json_t *)field.value; /* jansson iterates only over what is not const */
    for (void *at = json_object_iter(ids); at; at = json_object_iter_next(ids, at))
        field_text(field_optional(&field, json_object_iter_key(at)));
    for (size_t i = 0; i < request->agent_count; i++) {
        struct plan_agent *agent = &request->agents[i];
        const json_t *id = json_object_get(ids, agent->name);
        agent->prior_task_id = json_string_length(id) > 0 ? json_string_value(id) : NULL;
    }
}

static void read_body(struct plan_request *request, const json_t *variables, json_t *issues)
{
    struct field root = {.value = request->body, .issues = issues};
    if (!field_is(&root, JSON_OBJECT))
        return;
    struct field question = field_required(&root, "question");
    request->question = field_span(question);
    if (request->question.data && !request->question.size)
        field_flaw(&question, "must not be empty");
    request_read_agents(request, &root, variables);
    read_preferences(&request->preferences, field_optional(&root, "preferences"));
    request->session_id = field_span(field_optional(&root, "session_id"));
    read_history(request, field_optional(&root, "history"));
    request->prior_summary = field_span(field_optional(&root, "prior_summary"));
    read_prior_task_ids(request, field_optional(&root, "prior_task_ids"));
    struct field resume = field_optional(&root, "resume");
    if (field_is(&resume, JSON_OBJECT))
        request->resume = resume.value;

    /* A resumption is checked against the agents, so those must be sound first. */
    if (!json_array_size(issues))
        resume_check(request, issues);
}

/* Takes `issues`, which may be NULL. */
static json_t *new_refusal(const struct buf *detail, json_t *issues)
{
    return json_pack("{ss so so*}", "error", "invalid_request", "detail",
                     jsonx_string(buf_span(detail)), "issues", issues);
}

json_t *plan_request_refusal(const json_t *issues)
{
    if (!json_array_size(issues))
        return NULL;
    struct buf detail = {0};
    for (size_t i = 0; i < json_array_size(issues); i++) {
        const json_t *issue = json_array_get(issues, i);
        buf_printf(&detail, "%s%s: %s", i ? "; " : "", jsonx_text(issue, "path"),
                   jsonx_text(issue, "message"));
    }
    json_t *refusal = new_refusal(&detail, jsonx_share(issues));
    buf_release(&detail);
    return refusal;
}

/* Returns the refusal, or NULL. Only flaws of the schema are listed as `issues`. */
static json_t *fill(struct plan_request *request, struct span body, const json_t *variables)
{
    struct error error;
    struct buf detail = {0};
    json_t *issues = json_array();
    /* The caller has held the body to maxBodyValues. */
    request->body = jsonx_parse_up_to(body, SIZE_MAX, &error);
    if (!request->body) {
        buf_printf(&detail, "the body is not JSON: line %d, column %d: %s", error.line,
                   error.column, error.message);
    } else {
        read_body(request, variables, issues);
        if (!json_array_size(issues))
            request_name_tools(request, &detail);
    }
    json_t *refusal = detail.size ? new_refusal(&detail, NULL) : plan_request_refusal(issues);
    buf_release(&detail);
    json_decref(issues);
    return refusal;
}

struct plan_request *plan_request_parse(struct span body, const json_t *variables, json_t **refusal)
{
    struct plan_request *request = mem_alloc(sizeof *request);
    *refusal = fill(request, body, variables);
    if (!*refusal)
        return request;
    plan_request_free(request);
    return NULL;
}

void plan_request_free(struct plan_request *request)
{
    if (!request)
        return;
    for (size_t i = 0; i < request->history_count; i++)
        free(request->history[i].parts);
    free(request->history);
    for (size_t i = 0; i < request->agent_count; i++)
        free(request->agents[i].skills);
    free(request->agents);
    json_decref(request->body);
    free(request);
}
