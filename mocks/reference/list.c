/* Listing tasks, which only 1.0 has. A page token holds the number of the last status shown. */
#include <ctype.h>
#include <inttypes.h>
#include <time.h>

#include "mocks/reference/reference.h"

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

/* RFC 3339, rounded up to a whole millisecond. */
static bool read_time(const char *text, int64_t *unix_ms)
{
    struct tm date = {0}, zone = {0};
    int64_t ms = 0;
    bool has_more = false;
    text = text ? strptime(text, "%Y-%m-%dT%H:%M:%S", &date) : NULL;
    if (text && *text == '.') {
        for (int64_t unit = 100; isdigit((unsigned char)*++text); unit /= 10) {
            ms += unit * (*text - '0');
            has_more = has_more || (!unit && *text != '0');
        }
    }
    text = text ? strptime(text, "%z", &zone) : NULL;
    *unix_ms = (timegm(&date) - zone.tm_gmtoff) * 1000 + ms + has_more;
    return text && !*text;
}

static bool read_token(const struct call *call, int64_t *before)
{
    struct span token = jsonx_span(given(call, "pageToken"));
    return span_skip(&token, TOKEN_PREFIX) && span_to_integer(token, before) && *before > 0 &&
           (uint64_t)*before <= call->agent->changes;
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
    if (query->page_size < 1 || query->page_size > PAGE_MAX_SIZE)
        return refuse(call, REFUSE_PARAMS, "pageSize must be from 1 to 100");
    if (given(call, "contextId") && !query->context.data)
        return refuse(call, REFUSE_PARAMS, "contextId must be a string");
    if (artifacts && !json_is_boolean(artifacts))
        return refuse(call, REFUSE_PARAMS, "includeArtifacts must be true or false");
    if (!read_state(given(call, "status"), &query->state))
        return refuse(call, REFUSE_PARAMS, "status must name a task state");
    if (since && !read_time(json_string_value(since), &query->since_ms))
        return refuse(call, REFUSE_PARAMS, "statusTimestampAfter must be an ISO 8601 time");
    if (given(call, "pageToken") && !read_token(call, &query->before))
        return refuse(call, REFUSE_PARAMS, "pageToken is none that this agent gave");
    return true;
}

static bool matches(const struct job *job, const struct query *query)
{
    return (!query->context.data ||
            span_equal(jsonx_span(json_object_get(job->task, "contextId")), query->context)) &&
           (!query->state || jsonx_is(job->task, "status.state", query->state)) &&
           job->changed_ms >= query->since_ms;
}

static json_t *new_item(const struct call *call, const struct job *job, const struct query *query)
{
    json_t *task = job_snapshot(job, respond_history_length(call));
    if (!query->with_artifacts)
        json_object_del(task, "artifacts");
    else if (!json_object_get(task, "artifacts"))
        json_object_set_new(task, "artifacts", json_array());
    json_t *item = spell(call->agent, call->is_rest, task);
    json_decref(task);
    return item;
}

void serve_list(struct call *call)
{
    struct query query;
    if (!read_query(call, &query))
        return;
    json_t *page = json_array();
    json_int_t total = 0;
    uint64_t last = 0;
    bool has_more = false;
    for (const struct job *job = call->agent->jobs; job; job = job->next) {
        if (!job_is_visible(job, call) || !matches(job, &query))
            continue;
        total++;
        if (job->change >= (uint64_t)query.before)
            continue;
        has_more = json_array_size(page) == (size_t)query.page_size;
        if (!has_more) {
            json_array_append_new(page, new_item(call, job, &query));
            last = job->change;
        }
    }
    json_t *token = has_more ? jsonx_format(TOKEN_PREFIX "%" PRIu64, last) : json_string("");
    respond_result(call, json_pack("{so so sI sI}", "tasks", page, "nextPageToken", token,
                                   "pageSize", (json_int_t)query.page_size, "totalSize", total));
}
