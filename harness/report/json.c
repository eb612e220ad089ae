/* The JSON report. Its members may be added to, but never renamed or removed. */
#include "harness/report/report.h"

#include "src/base/timestamp.h"
#include "src/base/version.h"

static void set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, jsonx_string(span_of(text)));
}

static void set_number(json_t *object, const char *key, uint64_t number)
{
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

/* Returns the new member, which `object` owns. */
static json_t *set_new(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, mem_check(value));
    return value;
}

static void fill_failure(json_t *object, const struct failure *failure)
{
    set_text(object, "title", failure->title);
    set_text(object, "reason", failure->reason);
    set_text(object, "path", failure->place.path);
    if (failure->place.line) {
        set_number(object, "line", (uint64_t)failure->place.line);
        set_number(object, "column", (uint64_t)failure->place.column);
        set_text(object, "source", failure->place.text);
        set_number(object, "width", (uint64_t)failure->place.width);
    }
    set_text(object, "subject", failure->subject);
    if (failure->value)
        json_object_set(object, "value", failure->value);
    set_text(object, "sought", failure->sought);
    set_text(object, "advice", failure->advice);
    set_text(object, "culprit", failure->culprit);
    json_t *notes = set_new(object, "notes", json_array());
    for (size_t i = 0; i < failure->note_count; i++)
        json_array_append_new(notes, jsonx_string(span_of(failure->notes[i])));
}

static json_t *moment_to_json(const struct moment *moment)
{
    json_t *object = mem_check(json_object());
    set_number(object, "at_ms", moment->at_ms);
    set_text(object, "from", moment->from);
    set_text(object, "to", moment->to);
    set_text(object, "summary", moment->summary);
    set_new(object, "failed", json_boolean(moment->failed));
    set_text(object, "detail", moment->detail);
    set_text(object, "reply", moment->reply);
    set_text(object, "marked", moment->marked);
    return object;
}

static json_t *result_to_json(const struct result *result)
{
    json_t *object = mem_check(json_object());
    set_text(object, "id", result->id);
    set_text(object, "status", result_status_name(result->status));
    set_text(object, "name", result->name);
    set_text(object, "path", result->path);
    set_number(object, "duration_ms", result->duration_ms);
    set_text(object, "reason", result->reason);
    if (result->failure)
        fill_failure(set_new(object, "failure", json_object()), result->failure);
    json_t *timeline = set_new(object, "timeline", json_array());
    for (size_t i = 0; i < result->moment_count; i++)
        json_array_append_new(timeline, moment_to_json(&result->timeline[i]));
    set_text(object, "traffic", result->traffic);
    set_text(object, "rerun", result->rerun);
    return object;
}

void report_add_json(struct buf *out, const struct report *report)
{
    json_t *root = mem_check(json_object());
    set_number(root, "format", REPORT_FORMAT);
    set_text(root, "assay", ASSAY_VERSION);
    set_text(root, "started", timestamp_from_ms(report->started_ms).text);
    set_number(root, "duration_ms", report->duration_ms);
    set_number(root, "exit_code", (uint64_t)report->exit_code);
    set_text(root, "error", report->error);
    if (report->judged)
        json_object_set(root, "judged", report->judged);
    if (report->shard_count) {
        set_number(root, "shard", report->shard);
        set_number(root, "shard_count", report->shard_count);
    }
    json_t *summary = set_new(root, "summary", json_object());
    for (enum result_status status = RESULT_PASSED; status <= RESULT_KNOWN_FAILURE; status++)
        set_number(summary, result_status_name(status), report_count(report, status));
    json_t *results = set_new(root, "results", json_array());
    for (size_t i = 0; i < report->count; i++)
        json_array_append_new(results, result_to_json(report->results[i]));
    jsonx_write_pretty(out, root);
    buf_add_char(out, '\n');
    json_decref(root);
}
