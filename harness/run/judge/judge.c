#include "harness/run/judge/judge.h"

#include <assert.h>

#include "harness/run/judge/blame.h"
#include "harness/run/judge/events.h"
#include "harness/run/judge/received.h"
#include "harness/run/judge/validity.h"
#include "harness/run/recording.h"
#include "harness/scenario/grammar.h"
#include "harness/schema/openapi.h"
#include "src/base/utf8.h"

#define QUOTED_BYTES 400

/* Takes `value`. A matcher that is NULL asks nothing. With no subject a misfit fails nothing. */
static bool fits(struct step *step, const struct yamlx *matcher, const char *subject, json_t *value)
{
    struct mismatch mismatch;
    bool ok = !matcher || match(matcher, value, subject ? &mismatch : NULL);
    if (!ok && subject) {
        blame_misfit(step, subject, matcher, value, mismatch.path);
        trial_fail_mismatch(step->trial, step->title, subject, &mismatch);
    }
    json_decref(value);
    return ok;
}

void judge_fail_stream(struct step *step, const char *reason)
{
    step->is_at_fault = true;
    trial_fail(step->trial, step->opening, step->title, "%s", reason);
    evidence_blame(&step->trial->evidence, NULL);
}

void judge_fail_timeout(struct step *step, const char *awaited)
{
    struct trial *trial = step->trial;
    const struct yamlx *leave_after = yamlx_get(step->node, "leave_after");
    bool is_leaving = leave_after && !step->has_left;
    struct failure *failure = trial_fail(trial, is_leaving ? leave_after : step->opening,
                                         step->title, "timed out after %g s, waiting for %s",
                                         trial->launch->timeout_scale * STEP_TIMEOUT_MS / 1000,
                                         is_leaving ? "this to come true" : awaited);

    step->is_at_fault = true;
    struct buf waiters = {0};
    if (wait_for_describe_waiters(trial->wait_for, &waiters))
        failure_note(failure, "%s", buf_text(&waiters));
    buf_release(&waiters);
    for (size_t i = step->first_entry; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        if (!entry->ended) {
            failure_note(failure, "a request to %s is still open: %s", entry->party,
                         entry->summary);
            break;
        }
    }
    if (step->turns.count > 0)
        failure_note(failure, "LLM requests: %zu arrived, %zu scripted", step->turns.requests,
                     step->turns.count);
    events_note_names(&step->call.stream, failure);
}

/* The reply */

static bool note_body(struct step *step)
{
    struct span body = utf8_clip(span_trim(buf_span(&step->call.reply)), QUOTED_BYTES);
    if (body.size > 0)
        failure_note(step->trial->result->failure, "the body begins: %.*s", SPAN_ARGS(body));
    evidence_blame(&step->trial->evidence, NULL);
    return false;
}

static bool check_status(struct step *step)
{
    const struct yamlx *refused = yamlx_get(step->node, "refused");
    if (step->got_no_reply)
        return true;
    if (refused && yamlx_type(refused) == JSON_TRUE) {
        trial_fail(step->trial, refused, step->title, "the request was answered, with status %d",
                   step->call.status);
        return note_body(step);
    }
    const struct yamlx *matcher = refused ? refused : yamlx_get(step->node, "status");
    json_t *status = step->call.status ? json_integer(step->call.status) : NULL;
    if (!fits(step, matcher, "status", status))
        return note_body(step);
    int failure_status = step->trial->launch->front->failure_status;
    if (!matcher && failure_status && step->call.status >= failure_status) {
        step->is_at_fault = true;
        trial_fail(step->trial, step->opening, step->title, "the status was %d, not 200",
                   step->call.status);
        return note_body(step);
    }
    if (step->call.status == 200 && step->call.streaming == FRONT_STREAM_MUST &&
        !step->call.is_stream) {
        const char *type = headers_get(&step->call.reply_headers, "Content-Type");
        trial_fail(step->trial, step->opening, step->title,
                   "the reply's Content-Type is %s, not text/event-stream",
                   type ? type : "missing");
        return note_body(step);
    }
    return true;
}

/* With no events at all, `never` and `lacks` would pass and prove nothing. */
static bool check_has_stream(struct step *step)
{
    const char *const *keys = step->trial->launch->front->stream_keys;
    for (size_t i = 0; !step->call.is_stream && !step->has_left && keys && keys[i]; i++) {
        const struct yamlx *node = yamlx_get(step->node, keys[i]);
        if (node) {
            trial_fail(step->trial, node, step->title, "this is about a stream, and none came");
            return false;
        }
    }
    return true;
}

static bool check_ending(struct step *step)
{
    struct error error;
    const struct front *front = step->trial->launch->front;
    if (front->may_end && !step->has_left && !front->may_end(&step->call, &error)) {
        judge_fail_stream(step, error.message);
        return false;
    }
    return true;
}

/* A step whose `leave_after` or `meanwhile` never happened has not tested what it says. */
static bool check_waits_were_reached(struct step *step)
{
    const struct yamlx *leave_after = yamlx_get(step->node, "leave_after");
    if (leave_after && !step->has_left)
        trial_fail(step->trial, leave_after, step->title, "the reply ended before this came true");
    else if (step->meanwhile.steps && step->meanwhile_state == MEANWHILE_UNASKED)
        trial_fail(step->trial, step->meanwhile.steps, step->title,
                   "these steps never ran, because no mock came to wait for them");
    return !trial_has_failed(step->trial);
}

static bool check_response(struct step *step)
{
    const struct yamlx *response = yamlx_get(step->node, "response");
    if (step->got_no_reply)
        return true;
    if (!fits(step, yamlx_get(response, "headers"), "response.headers",
              headers_to_json(&step->call.reply_headers)))
        return false;

    const struct yamlx *matcher = yamlx_get(response, "body");
    if (!matcher)
        return true;
    struct mismatch mismatch;
    struct error not_json;
    json_t *body = jsonx_parse(buf_span(&step->call.reply), &not_json);
    bool ok = match_body(matcher, body, buf_span(&step->call.reply), &mismatch);
    if (!ok)
        trial_fail_mismatch(step->trial, step->title, "response.body", &mismatch);
    json_decref(body);
    return ok;
}

static bool check_openapi(struct step *step)
{
    const struct openapi *api = step->trial->options->openapi;
    struct openapi_exchange exchange = {
        .method = step->call.method,
        .target = step->call.path,
        .request_headers = &step->call.headers,
        .request = buf_span(&step->call.body),
        .status = step->call.status,
        .headers = &step->call.reply_headers,
        .reply = buf_span(&step->call.reply),
        .stream = step->call.is_stream ? &step->call.stream : NULL,
    };
    struct error error;
    size_t event = SIZE_MAX;
    bool is_readable = step->call.is_stream || (step->call.status && !step->has_left);
    if (!api || !is_readable || openapi_check(api, &exchange, &event, &error))
        return true;
    trial_fail(step->trial, step->opening, step->title, "against the OpenAPI file: %s",
               error.message);
    blame_event(step, event);
    return false;
}

/* Gives a new value for one name of a key that maps names to matchers. */
typedef json_t *snapshot(const struct step *step, const char *name);

static json_t *snapshot_frames(const struct step *step, const char *name)
{
    return event_stream_data(&step->call.stream, name);
}

static json_t *snapshot_polls(const struct step *step, const char *agent)
{
    return json_integer((json_int_t)received_count(step, agent, JOURNAL_POLL));
}

static json_t *snapshot_cancels(const struct step *step, const char *agent)
{
    return json_integer((json_int_t)received_count(step, agent, JOURNAL_CANCEL));
}

enum manner {
    JUDGE,
    PEEK, /* fail nothing */
};

static bool each_fits(struct step *step, const char *key, snapshot *value_of, enum manner manner)
{
    const struct yamlx *matchers = yamlx_get(step->node, key);
    bool ok = true;
    for (size_t i = 0; ok && matchers && i < matchers->count; i++) {
        const char *name = matchers->items[i]->key->text;
        char *subject = manner == JUDGE ? buf_format("%s.%s", key, name) : NULL;
        ok = fits(step, matchers->items[i], subject, value_of(step, name));
        free(subject);
    }
    return ok;
}

/* Whether a matcher for a task, or for its status, is about the state. */
static bool judges_the_state(const struct yamlx *matcher)
{
    bool does = false;
    for (size_t i = 0; matcher && !does && i < matcher->count; i++) {
        struct span key = yamlx_span(matcher->items[i]->key);
        does =
            span_is(key, "state") || ((!key.size || span_is(key, "status") || match_is_word(key)) &&
                                      judges_the_state(matcher->items[i]));
    }
    return does;
}

/* Work that failed has an answer too, which `lacks` would pass. */
static bool check_setback_is_expected(struct step *step)
{
    const struct front *front = step->trial->launch->front;
    if (!step->call.setback.message[0])
        return true;
    assert(front->outcome);
    const struct yamlx *matcher = yamlx_get(step->node, front->outcome_key);
    struct error unreadable;
    json_t *outcome = NULL;
    front->outcome(&step->call, &outcome, &unreadable);
    bool is_expected = json_is_object(outcome) ? judges_the_state(matcher) : matcher != NULL;
    json_decref(outcome);
    if (!is_expected)
        judge_fail_stream(step, step->call.setback.message);
    return is_expected;
}

/* Causes before effects: a turn that was never asked for explains a wrong answer. */
static bool check_by_itself(struct step *step)
{
    return check_status(step) && check_has_stream(step) && events_check_listed(step) &&
           check_ending(step) && (step->has_left || turns_check_used(step)) &&
           check_setback_is_expected(step) && check_waits_were_reached(step);
}

static bool holds_expectation(const struct yamlx *node)
{
    struct span key = yamlx_span(node->key);
    bool holds = grammar_holds_matchers(key) && !span_is(key, "wait_for");
    for (size_t i = 0; !holds && i < node->count; i++)
        holds = holds_expectation(node->items[i]);
    return holds;
}

/* Laws say whether a plan ran its course, but what the step itself expects must be reached. */
static bool check_keys_were_reached(struct step *step)
{
    const struct yamlx *turns = yamlx_get(step->node, "llm"), *meanwhile = step->meanwhile.steps;
    bool waits =
        yamlx_get(step->node, "leave_after") || (meanwhile && holds_expectation(meanwhile));
    return check_has_stream(step) &&
           (step->has_left || !turns || !holds_expectation(turns) || turns_check_used(step)) &&
           (!waits || check_waits_were_reached(step));
}

bool judge_reply(struct step *step)
{
    const struct event_stream *stream = &step->call.stream;
    return (step->plan ? check_keys_were_reached(step) : check_by_itself(step)) &&
           check_response(step) && events_check_order(step) && events_check_never(step) &&
           events_check_outcome(step) && each_fits(step, "frames", snapshot_frames, JUDGE) &&
           fits(step, yamlx_get(step->node, "sequence"), "sequence", event_stream_names(stream)) &&
           fits(step, yamlx_get(step->node, "answer"), "answer", step_answer(step)) &&
           check_openapi(step);
}

/* What follows it */

static bool calls_fit(struct step *step, enum manner manner)
{
    return each_fits(step, "received", received_messages, manner) &&
           each_fits(step, "polls", snapshot_polls, manner);
}

static bool late_things_fit(struct step *step, enum manner manner)
{
    const struct yamlx *log = yamlx_get(step->node, "log");
    return each_fits(step, "cancels", snapshot_cancels, manner) &&
           each_fits(step, "requests", received_requests, manner) &&
           (!log || fits(step, log, manner == JUDGE ? "log" : NULL,
                         jsonx_string(target_log_since(step->trial->target, step->log_start))));
}

bool judge_counts(struct step *step)
{
    return calls_fit(step, JUDGE) && each_fits(step, "cancels", snapshot_cancels, JUDGE) &&
           each_fits(step, "requests", received_requests, JUDGE);
}

bool judge_all_has_come(struct step *step)
{
    if (step->has_left && (turns_first_unused(&step->turns) || !calls_fit(step, PEEK)))
        return false;
    return !turns_first_unabandoned(&step->turns) && late_things_fit(step, PEEK) &&
           recording_all_has_come(step);
}

/* What was dropped may have held the text that the log must lack. */
static bool check_log_is_whole(struct step *step)
{
    const struct yamlx *log = yamlx_get(step->node, "log");
    if (!log || target_has_log_since(step->trial->target, step->log_start))
        return true;
    trial_fail(step->trial, log, step->title,
               "the log passed %d bytes, and the start of this step's is no longer kept",
               TARGET_MAX_LOG_BYTES);
    return false;
}

bool judge_aftermath(struct step *step)
{
    return recording_check(step) && (step->plan || turns_check_used(step)) &&
           turns_check_abandoned(step) && calls_fit(step, JUDGE) && check_log_is_whole(step) &&
           late_things_fit(step, JUDGE) && validity_check(step) && events_check_transcript(step);
}
