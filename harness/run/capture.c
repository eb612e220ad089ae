#include "harness/run/capture.h"

#include "harness/run/received.h"

static const json_t *member(const json_t *parent, struct span name)
{
    int64_t index;
    if (json_is_array(parent) && span_to_integer(name, &index) && index >= 0)
        return json_array_get(parent, (size_t)index);
    return json_object_getn(parent, name.data, name.size);
}

/* Like jsonx_get, but a key may hold dots, as "task.finished" does. The longest key wins. */
static const json_t *follow(const json_t *root, struct span path)
{
    for (size_t end = path.size; end > 0; end--) {
        if (end < path.size && path.data[end] != '.')
            continue;
        const json_t *next = member(root, span_slice(path, 0, end));
        if (next)
            return end == path.size ? next : follow(next, span_from(path, end + 1));
    }
    return NULL;
}

/* All that a capture's path may lead into. */
static json_t *outcome_of(const struct step *step)
{
    const struct trial *trial = step->trial;
    json_t *events = json_object();
    for (size_t i = 0; i < step->call.stream.count; i++)
        json_object_set(events, step->call.stream.events[i].name, step->call.stream.events[i].data);
    json_t *received = json_object(), *requests = json_object();
    for (size_t i = 0; i < trial->agent_count; i++) {
        const char *name = trial->agents[i].name;
        json_object_set_new(received, name, received_messages(step, name));
        json_object_set_new(requests, name, received_requests(step, name));
    }
    for (size_t i = 0; i < trial->service_count; i++) {
        const char *name = trial->services[i].name;
        json_object_set_new(requests, name, received_requests(step, name));
    }
    struct error not_json;
    json_t *body = jsonx_parse(buf_span(&step->call.reply), &not_json);
    return json_pack("{so so s{si so so} so so}", "events", events, "answer", step_answer(step),
                     "response", "status", step->call.status, "headers",
                     headers_to_json(&step->call.reply_headers), "body",
                     body ? body : jsonx_string(buf_span(&step->call.reply)), "received", received,
                     "requests", requests);
}

/* Shows the last value that the path does reach. */
static void fail_capture(struct step *step, const struct yamlx *path, const json_t *outcome)
{
    struct failure *failure = trial_fail(step->trial, path, step->title, "there is no such value");
    for (size_t end = path->size; end-- > 0;) {
        struct span part = {path->text, end};
        const json_t *value = path->text[end] == '.' ? follow(outcome, part) : NULL;
        if (value) {
            char *subject = span_copy(part);
            failure_show(failure, subject, value);
            free(subject);
            return;
        }
    }
}

bool capture_take(struct step *step)
{
    const struct yamlx *paths = yamlx_get(step->node, "capture");
    if (!paths)
        return true;
    json_t *outcome = outcome_of(step);
    for (size_t i = 0; i < paths->count && !trial_has_failed(step->trial); i++) {
        const struct yamlx *path = paths->items[i];
        const json_t *value = follow(outcome, yamlx_span(path));
        if (value)
            json_object_set_new(step->trial->captures, path->key->text, jsonx_share(value));
        else
            fail_capture(step, path, outcome);
    }
    json_decref(outcome);
    return !trial_has_failed(step->trial);
}
