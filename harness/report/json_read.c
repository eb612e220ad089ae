/* Reads a JSON report back. What decides the verdict must be there; the rest may be missing. */
#include "harness/report/report.h"

#include <limits.h>
#include <time.h>

static char *copy_text(const json_t *object, const char *key)
{
    return mem_strdup(jsonx_text(object, key));
}

/* 0 unless the member is a number from 0 to INT_MAX. */
static int read_count(const json_t *object, const char *key)
{
    int64_t number = jsonx_integer(object, key, 0);
    return number > 0 && number <= INT_MAX ? (int)number : 0;
}

static void read_failure(struct result *result, const json_t *object)
{
    struct failure *failure =
        result_fail(result, jsonx_text(object, "title"), "%s", jsonx_text(object, "reason"));
    failure->place = (struct place){copy_text(object, "path"), read_count(object, "line"),
                                    read_count(object, "column"), read_count(object, "width"),
                                    copy_text(object, "source")};
    failure_show(failure, jsonx_text(object, "subject"), jsonx_get(object, "value"));
    failure->sought = copy_text(object, "sought");
    failure->advice = copy_text(object, "advice");
    failure->culprit = copy_text(object, "culprit");
    const json_t *notes = jsonx_get(object, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        failure_note(failure, "%.*s", SPAN_ARGS(jsonx_span(json_array_get(notes, i))));
}

static bool read_timeline(struct result *result, const json_t *timeline, struct error *error)
{
    for (size_t i = 0; i < json_array_size(timeline); i++) {
        const json_t *object = json_array_get(timeline, i);
        const char *from = jsonx_text(object, "from"), *to = jsonx_text(object, "to");
        const char *summary = jsonx_text(object, "summary");
        if (!from || !to || !summary)
            return error_set(error, "timeline[%zu] needs \"from\", \"to\" and \"summary\"", i);
        struct moment *moment = result_add_moment(result, (uint64_t)read_count(object, "at_ms"),
                                                  from, to, "%s", summary);
        moment->detail = copy_text(object, "detail");
        moment->reply = copy_text(object, "reply");
        moment->marked = copy_text(object, "marked");
        moment->failed = json_is_true(jsonx_get(object, "failed"));
    }
    return true;
}

static bool read_status(struct result *result, const json_t *object, struct error *error)
{
    for (enum result_status status = RESULT_PASSED; status <= RESULT_KNOWN_FAILURE; status++) {
        if (!jsonx_is(object, "status", result_status_name(status)))
            continue;
        result->status = status;
        if (status == RESULT_FAILED || status == RESULT_WARNING)
            return result->failure || error_set(error, "\"failure.reason\" is missing");
        return status == RESULT_PASSED || result->reason ||
               error_set(error, "\"reason\" is missing");
    }
    return error_set(error, "\"status\" is missing or unknown");
}

static bool read_result(struct report *report, const json_t *object, struct error *error)
{
    const char *id = jsonx_text(object, "id");
    if (!id)
        return error_set(error, "\"id\" is missing");
    struct result *result = result_new(id, jsonx_text(object, "name"), jsonx_text(object, "path"));
    report_add(report, result);
    result->duration_ms = (uint64_t)read_count(object, "duration_ms");
    result->reason = copy_text(object, "reason");
    result->traffic = copy_text(object, "traffic");
    result->rerun = copy_text(object, "rerun");
    if (jsonx_text(object, "failure.reason"))
        read_failure(result, jsonx_get(object, "failure"));
    return read_status(result, object, error) &&
           read_timeline(result, jsonx_get(object, "timeline"), error);
}

static bool read_start(const char *text, int64_t *unix_ms)
{
    struct tm fields = {0};
    struct span rest = span_of(text ? strptime(text, "%Y-%m-%dT%H:%M:%S.", &fields) : NULL);
    int64_t ms;
    if (!span_to_integer(span_slice(rest, 0, 3), &ms))
        return false;
    *unix_ms = (int64_t)timegm(&fields) * 1000 + ms;
    return true;
}

static bool read_root(struct report *report, const json_t *root, struct error *error)
{
    if (jsonx_integer(root, "format", 1) > REPORT_FORMAT)
        return error_set(error, "its format is later than %d, which this version reads",
                         REPORT_FORMAT);
    const json_t *results = jsonx_get(root, "results");
    int64_t exit_code = jsonx_integer(root, "exit_code", -1);
    if (!json_is_array(results) || exit_code < 0 || exit_code > UINT8_MAX ||
        !read_start(jsonx_text(root, "started"), &report->started_ms))
        return error_set(error, "a report needs \"results\", \"exit_code\" and \"started\"");
    report->exit_code = (int)exit_code;
    report->error = copy_text(root, "error");
    const json_t *judged = jsonx_get(root, "judged");
    if (json_array_size(judged) > REPORT_MAX_SHARDS)
        return error_set(error, "\"judged\" may have at most %d items", REPORT_MAX_SHARDS);
    report->judged = json_is_array(judged) ? jsonx_share(judged) : NULL;
    report->duration_ms = (uint64_t)read_count(root, "duration_ms");
    report->shard = (size_t)read_count(root, "shard");
    report->shard_count = (size_t)read_count(root, "shard_count");
    if (report->shard > report->shard_count || report->shard_count > REPORT_MAX_SHARDS ||
        (report->shard_count && !report->shard))
        return error_set(error, "\"shard\" must be from 1 to \"shard_count\", and that at most %d",
                         REPORT_MAX_SHARDS);
    for (size_t i = 0; i < json_array_size(results); i++) {
        if (!read_result(report, json_array_get(results, i), error))
            return error_prefix(error, "results[%zu]", i);
    }
    return true;
}

bool report_read_json(struct report *report, struct span text, struct error *error)
{
    json_t *root = jsonx_parse_stored(text, REPORT_MAX_VALUES, error);
    bool ok = root && read_root(report, root, error);
    json_decref(root);
    return ok;
}
