#include "harness/run/judge/capture.h"

#include "harness/match/path.h"
#include "harness/run/judge/received.h"
#include "src/base/utf8.h"

#define QUOTED_BYTES 400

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
    json_t *outcome = json_pack("{so so s{si so so} so so}", "events", events, "answer",
                                step_answer(step), "response", "status", step->call.status,
                                "headers", headers_to_json(&step->call.reply_headers), "body",
                                body ? body : jsonx_string(buf_span(&step->call.reply)), "received",
                                received, "requests", requests);
    const struct front *front = trial->launch->front;
    json_t *own;
    if (front->outcome && front->outcome(&step->call, &own, &not_json))
        json_object_set_new(outcome, front->outcome_key, own);
    return outcome;
}

/* Shows the last value that the path does reach. */
static void fail_capture(struct step *step, const struct yamlx *path, const json_t *outcome)
{
    struct failure *failure = trial_fail(step->trial, path, step->title, "there is no such value");
    for (size_t end = path->size; end-- > 0;) {
        struct span part = {path->text, end};
        const json_t *value = path->text[end] == '.' ? path_follow(outcome, part) : NULL;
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
        const json_t *value = path_follow(outcome, yamlx_span(path));
        if (value)
            json_object_set_new(step->trial->captures, path->key->text, jsonx_share(value));
        else
            fail_capture(step, path, outcome);
    }
    json_decref(outcome);
    return !trial_has_failed(step->trial);
}

/* Comparing */

static void fail_comparison(struct step *step, const struct yamlx *one, const struct yamlx *other,
                            const json_t *outcome, bool must_be_equal)
{
    struct failure *failure = trial_fail(step->trial, other, step->title, "this %s %s",
                                         must_be_equal ? "differs from" : "equals", one->text);
    failure_show(failure, other->text, path_follow(outcome, yamlx_span(other)));
    char *value = jsonx_dump(path_follow(outcome, yamlx_span(one)));
    if (must_be_equal)
        failure_note(failure, "%s is %.*s", one->text,
                     SPAN_ARGS(utf8_clip(span_of(value), QUOTED_BYTES)));
    free(value);
}

/* `paths` is a list of them, or of such lists. Two values that are both missing are not the same.
 */
static void compare(struct step *step, const struct yamlx *paths, const json_t *outcome,
                    bool must_be_equal)
{
    for (size_t i = 0; paths && i < paths->count && !trial_has_failed(step->trial); i++) {
        const struct yamlx *path = paths->items[i];
        const json_t *value = path_follow(outcome, yamlx_span(path));
        if (path->kind == YAMLX_LIST)
            compare(step, path, outcome, must_be_equal);
        else if (!value)
            fail_capture(step, path, outcome);
        for (size_t k = 0; value && k < i && !trial_has_failed(step->trial); k++)
            if (jsonx_equal(value, path_follow(outcome, yamlx_span(paths->items[k]))) !=
                must_be_equal)
                fail_comparison(step, paths->items[k], path, outcome, must_be_equal);
    }
}

bool capture_compare(struct step *step)
{
    const struct yamlx *same = yamlx_get(step->node, "same");
    const struct yamlx *different = yamlx_get(step->node, "different");
    json_t *outcome = same || different ? outcome_of(step) : NULL;
    compare(step, same, outcome, true);
    compare(step, different, outcome, false);
    json_decref(outcome);
    return !trial_has_failed(step->trial);
}
