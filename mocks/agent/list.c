/* Listing tasks, which only 1.0 has. A page token holds the number of the last status shown. */
#include <inttypes.h>

#include "mocks/agent/engine.h"
#include "src/base/timestamp.h"

#define PAGE_DEFAULT_SIZE 50
#define PAGE_MAX_SIZE 100
#define TOKEN_PREFIX "before-"

struct query {
    struct span context;
    const char *state; /* NULL for any */
    int64_t since_ms, before, page_size;
    bool with_artifacts;
};

/* ProtoJSON's default for a string is as good as none. */
static const json_t *given(const struct call *call, const char *key)
{
    return jsonx_is(call->params, key, "") ? NULL : jsonx_given(call->params, key);
}

static bool read_state(const json_t *value, const char **state)
{
    static const char *const states[][2] = {
        {"TASK_STATE_UNSPECIFIED", NULL},
        {"TASK_STATE_SUBMITTED", "submitted"},
        {"TASK_STATE_WORKING", "working"},
        {"TASK_STATE_COMPLETED", "completed"},
        {"TASK_STATE_FAILED", "failed"},
        {"TASK_STATE_CANCELED", "canceled"},
        {"TASK_STATE_INPUT_REQUIRED", "input-required"},
        {"TASK_STATE_REJECTED", "rejected"},
        {"TASK_STATE_AUTH_REQUIRED", "auth-required"},
    };
    for (size_t i = 0; value && i < COUNT_OF(states); i++) {
        if (span_is(jsonx_span(value), states[i][0])) {
            *state = states[i][1];
            return true;
        }
    }
    return !value;
}

static bool read_token(const struct call *call, int64_t *before)
{
    struct span token = jsonx_span(given(call, "pageToken"));
    return span_skip(&token, TOKEN_PREFIX) && span_to_integer(token, before) && *before > 0 &&
           (uint64_t)*before <= call->agent->tasks.changes;
}

static bool read_query(struct call *call, struct query *query)
{
    const json_t *artifacts = given(call, "includeArtifacts");
    const json_t *since = given(call, "statusTimestampAfter");
    *query = (struct query){
        .context = jsonx_span(given(call, "contextId")),
        .before = INT64_MAX,
        .page_size = given(call, "pageSize") ? jsonx_integer(call->params, "pageSize", 0)
                                             : PAGE_DEFAULT_SIZE,
        .with_artifacts = json_is_true(artifacts),
    };
    if (query->page_size < 1 ||
        (query->page_size > PAGE_MAX_SIZE && !breaks(call->agent, "list.bad-page-size")))
        return refuse(call, REFUSE_PARAMS, "pageSize must be from 1 to 100");
    if (given(call, "contextId") && !query->context.data)
        return refuse(call, REFUSE_PARAMS, "contextId must be a string");
    if (artifacts && !json_is_boolean(artifacts))
        return refuse(call, REFUSE_PARAMS, "includeArtifacts must be true or false");
    if (!read_state(given(call, "status"), &query->state) &&
        !breaks(call->agent, "list.bad-status"))
        return refuse(call, REFUSE_PARAMS, "status must name a task state");
    if (since && !timestamp_parse(json_string_value(since), &query->since_ms))
        return refuse(call, REFUSE_PARAMS, "statusTimestampAfter must be an ISO 8601 time");
    if (given(call, "pageToken") && !read_token(call, &query->before) &&
        !breaks(call->agent, "list.bad-token"))
        return refuse(call, REFUSE_PARAMS, "pageToken is none that this agent gave");
    return true;
}

/* The faults that misread a valid query. */
static void misread(const struct mock_agent *agent, struct query *query)
{
    if (breaks(agent, "list.by-context"))
        query->context = (struct span){0};
    if (breaks(agent, "list.by-status"))
        query->state = NULL;
    if (breaks(agent, "list.by-time"))
        query->since_ms = 0;
    if (breaks(agent, "list.page-size"))
        query->page_size++;
    if (breaks(agent, "list.pages") && query->before != INT64_MAX)
        query->before = 0;
    if (breaks(agent, "list.no-artifacts"))
        query->with_artifacts = true;
}

static bool matches(const struct task *task, const struct query *query)
{
    const char *state = task_is(task, "payment-required") ? "input-required" : task->state;
    return (!query->context.data || span_equal(task->context, query->context)) &&
           (!query->state || strcmp(state, query->state) == 0) &&
           task->changed_ms >= query->since_ms;
}

static json_t *new_item(const struct call *call, const struct task *task, const struct query *query)
{
    json_t *shown = task_snapshot(task, respond_history_length(call));
    if (!query->with_artifacts)
        json_object_del(shown, "artifacts");
    else if (!json_object_get(shown, "artifacts"))
        json_object_set_new(shown, "artifacts", json_array());
    json_t *item = call->notation->write(shown);
    json_decref(shown);
    return item;
}

void serve_list(struct call *call)
{
    struct query query;
    if (!read_query(call, &query))
        return;
    misread(call->agent, &query);
    json_t *page = json_array();
    json_int_t total = 0;
    uint64_t last = 0;
    bool has_more = false;
    const struct task *task;
    TAILQ_FOREACH (task, &call->agent->tasks.list, link) {
        if (!call_may_see(call, task) || !matches(task, &query))
            continue;
        total++;
        if (task->change >= (uint64_t)query.before)
            continue;
        has_more = json_array_size(page) == (size_t)query.page_size;
        if (!has_more) {
            json_array_append_new(page, new_item(call, task, &query));
            last = task->change;
        }
    }
    if (breaks(call->agent, "list.last-page") && query.before != INT64_MAX && !has_more) {
        has_more = true;
        last = last ? last : (uint64_t)query.before;
    }
    json_t *token = has_more ? jsonx_format(TOKEN_PREFIX "%" PRIu64, last) : json_string("");
    respond_result(call, json_pack("{so so sI sI}", "tasks", page, "nextPageToken", token,
                                   "pageSize", (json_int_t)query.page_size, "totalSize", total));
}
