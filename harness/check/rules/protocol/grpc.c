/* What only gRPC has: frames, trailers, status codes, deadlines and cancelled calls. */
#include "mocks/grpc/grpc.h"
#include "harness/check/outcome.h"
#include "harness/check/rules/streams/follow.h"
#include "harness/check/tasks.h"

#define PROTOCOL "gRPC over HTTP/2"
#define USE_A_LIBRARY "Serve it with a gRPC library, behind nothing that rewrites HTTP/2"
#define SHORT_TIMEOUT "100m"
#define LONG_TIMEOUT "1H"

static const struct check checks[] = {
    {"grpc.media-type",
     "A gRPC reply has HTTP status 200, and is labelled application/grpc",
     {{LEVEL_MUST, "10.1"}},
     USE_A_LIBRARY,
     .binding = &a2a_grpc},
    {"grpc.framing",
     "Each message is whole, and is compressed only in a way that the client offered",
     {{LEVEL_MUST, PROTOCOL}},
     USE_A_LIBRARY,
     .binding = &a2a_grpc},
    {"grpc.protobuf",
     "Each message is the protobuf that its method returns",
     {{LEVEL_MUST, "10.1, 10.4"}},
     "Generate the service from a2a.proto of A2A 1.0, and keep NaN out of metadata and data",
     .binding = &a2a_grpc},
    {"grpc.one-message",
     "A method that does not stream returns exactly one message",
     {{LEVEL_MUST, "10.4"}},
     "Return one message, even an empty one, or else a status other than OK",
     .binding = &a2a_grpc},
    {"grpc.trailers",
     "Each call ends with a grpc-status in its trailers",
     {{LEVEL_MUST, PROTOCOL}},
     "See that each proxy before the agent passes HTTP/2 trailers on",
     .binding = &a2a_grpc},
    {"grpc.error-status",
     "An error has the gRPC status that belongs to it",
     {{LEVEL_MUST, "5.4"}},
     "Give TaskNotFound NOT_FOUND, and follow the table of 5.4 for the others",
     .binding = &a2a_grpc},
    {"grpc.error-message",
     "An error has a message",
     {{LEVEL_MUST, "3.3.2, 10.6"}},
     "Give the status a description",
     .binding = &a2a_grpc},
    {"grpc.error-info",
     "An error that A2A defines carries an ErrorInfo that names it",
     {{LEVEL_MUST, "10.6"}},
     "Add to the status's details an ErrorInfo with the `reason` and the domain " ERROR_DOMAIN,
     .binding = &a2a_grpc},
    {"grpc.status-details",
     "The details of an error are a google.rpc.Status with the call's own code and message",
     {{LEVEL_MUST, "10.6"}},
     "Build the trailers from one Status: the Python SDK raises an error where they differ",
     "no error had details",
     .binding = &a2a_grpc},
    {"grpc.unknown-method",
     "An unknown method gives UNIMPLEMENTED",
     {{LEVEL_MUST, "gRPC status codes"}},
     "Leave unknown methods to the gRPC library",
     .binding = &a2a_grpc},
    {"grpc.bad-message",
     "A request that is not protobuf is refused",
     {{LEVEL_MUST, "3.3.2"}},
     "End the call with an error if its message cannot be parsed",
     .binding = &a2a_grpc},
    {"grpc.timeout",
     "A call with a distant deadline is served as one with none",
     {{LEVEL_MUST, PROTOCOL}},
     "Read grpc-timeout with its unit, or leave it to the gRPC library",
     TASKS_HINT,
     .binding = &a2a_grpc},
    {"grpc.deadline",
     "A call ends once its deadline has passed",
     {{LEVEL_SHOULD, "gRPC deadlines"}},
     "Pass grpc-timeout through any proxy, and stop a stream when its call is cancelled",
     .binding = &a2a_grpc},
    {"grpc.cancel",
     "A task outlives a call that is cancelled, or that passes its deadline",
     {{LEVEL_MUST, "3.5.2"}},
     "Run the task apart from the call's context: only CancelTask cancels it",
     .binding = &a2a_grpc},
    {0},
};

/* Every reply */

static bool has_error_info(const json_t *error, const char *reason)
{
    const json_t *info = view_detail(json_object_get(error, "details"), ERROR_INFO);
    return (reason ? jsonx_is(info, "reason", reason) : info != NULL) &&
           jsonx_is(info, "domain", ERROR_DOMAIN);
}

static void judge_error(struct probe *probe, const struct exchange *got, const json_t *error)
{
    int64_t code = jsonx_integer(error, "code", 0);
    enum error_kind kind = ERROR_VERSION_NOT_SUPPORTED;
    while (kind >= ERROR_TASK_NOT_FOUND && !error_kind_is_named(kind, error))
        kind--;
    const char *reason = error_kind_reason(kind);
    if (reason)
        check_that(probe, "grpc.error-status", error_kind_has_code(kind, code), got, error,
                   "status", "%s came with %s", error_kind_name(kind), grpc_code_name(code));
    /* Only A2A's own errors have these two codes, and only the reason tells them apart. */
    if (!reason && code != GRPC_NOT_FOUND && code != GRPC_FAILED_PRECONDITION)
        return;
    check_that(probe, "grpc.error-message", jsonx_span(json_object_get(error, "message")).size, got,
               error, "message", "%s came with no message", grpc_code_name(code));
    if (!got->flaws[FLAW_DETAILS])
        check_that(probe, "grpc.error-info", has_error_info(error, reason), got, error, "details",
                   "%s came with no ErrorInfo in the domain " ERROR_DOMAIN, grpc_code_name(code));
}

static void on_exchange(struct probe *probe, const struct exchange *got)
{
    if (!got->interface || !got->interface->binding->has_status_codes ||
        got->operation <= OP_CARD || !got->status)
        return;
    const struct payload *last =
        got->event_count ? &got->events[got->event_count - 1]->payload : &got->reply;
    bool is_whole = got->ending == ENDING_COMPLETE && got->status == 200;
    bool has_message = is_whole && (got->reply.result || got->event_count > (last->error != NULL));
    const struct {
        const char *id;
        bool was_seen;
    } by_flaw[FLAW_KINDS] = {
        [FLAW_LABEL] = {"grpc.media-type", is_whole},
        [FLAW_FRAME] = {"grpc.framing", has_message},
        [FLAW_MESSAGE] = {"grpc.protobuf", has_message},
        [FLAW_COUNT] = {"grpc.one-message", has_message && !got->is_stream},
        [FLAW_TRAILERS] = {"grpc.trailers", has_message},
        [FLAW_DETAILS] = {"grpc.status-details", is_whole && jsonx_get(last->error, "details")},
    };
    for (size_t i = 0; i < FLAW_KINDS; i++) {
        if (got->flaws[i])
            check_fail(probe, by_flaw[i].id, got, NULL, NULL, "%s", got->flaws[i]);
        else if (by_flaw[i].was_seen)
            check_pass(probe, by_flaw[i].id);
    }
    if (is_whole && last->error)
        judge_error(probe, got, last->error);
}

/* Bad requests */

static void probe_unknown_method(struct probe *probe)
{
    struct draft draft =
        wire_draft(probe, &(struct a2a_request){OP_GET, .task_id = "assay", .odd = true});
    char *url = draft.url;
    draft.url = buf_format("%sAssayNoSuchMethod", url);
    free(url);
    const struct exchange *got = wire_send(probe, &draft);
    if (outcome_tells(probe, "grpc.unknown-method", got))
        check_that(probe, "grpc.unknown-method",
                   jsonx_integer(got->reply.error, "code", 0) == GRPC_UNIMPLEMENTED, got,
                   got->reply.error, "status", "it gave %s", view_outcome(got).text);
}

/* An empty request for a list is valid, so an agent that shrugs off the bytes gives itself away. */
static void probe_bad_message(struct probe *probe)
{
    probe->twin = wire_call(probe, &(struct a2a_request){OP_LIST});
    struct draft draft = wire_draft(probe, &(struct a2a_request){OP_LIST, .odd = true});
    buf_add_text(&draft.body, "\x12\x7f is cut short");
    outcome_is_refusal(probe, "grpc.bad-message", wire_send(probe, &draft),
                       "a message that stops within a field");
}

/* Deadlines */

static const struct exchange *start_with_timeout(struct probe *probe, enum operation operation,
                                                 const char *task_id, const char *timeout)
{
    struct draft draft = wire_draft(probe, &(struct a2a_request){operation, task_id, .odd = true});
    draft_set_header(&draft, "grpc-timeout", timeout);
    return wire_start(probe, &draft);
}

static bool has_ended(void *exchange)
{
    return ((const struct exchange *)exchange)->ending != ENDING_OPEN;
}

static void probe_timeout(struct probe *probe)
{
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    if (!task || !view_succeeded(tasks_get(probe, task->id)))
        return;
    const struct exchange *got = start_with_timeout(probe, OP_GET, task->id, LONG_TIMEOUT);
    wire_next(probe, got);
    outcome_succeeds(probe, "grpc.timeout", got);
}

/* A server may end the call with a status, or reset its stream. */
static void judge_deadline(struct probe *probe, const struct exchange *stream)
{
    uint64_t grace_ms = follow_grace_ms(probe);
    bool ended = wire_wait(probe, has_ended, (void *)stream, grace_ms);
    const json_t *error = stream->event_count
                              ? stream->events[stream->event_count - 1]->payload.error
                              : stream->reply.error;
    int64_t code = jsonx_integer(error, "code", GRPC_OK);
    bool was_reset = stream->ending == ENDING_BROKEN && !stream->flaws[FLAW_TRAILERS];
    if (!ended || was_reset || code == GRPC_DEADLINE_EXCEEDED || code == GRPC_CANCELLED)
        check_that(probe, "grpc.deadline", ended, stream, NULL, NULL,
                   "a stream with a deadline of 0.1 s was still open %g s later",
                   (double)grace_ms / 1000);
    else
        check_skip(probe, "grpc.deadline", "the stream ended for another cause: %s",
                   view_outcome(stream).text);
    wire_close(probe, stream);
}

static void probe_ended_calls(struct probe *probe)
{
    struct task task = tasks_make(probe, TASK_LONG, NULL);
    if (task.lacking) {
        probe_skip(probe, "%s", task.lacking);
        return;
    }
    const struct exchange *stream = start_with_timeout(probe, OP_SUBSCRIBE, task.id, LONG_TIMEOUT);
    wire_next(probe, stream);
    if (!follow_has_begun(stream) || has_ended((void *)stream)) {
        probe_skip(probe, "the task could not be followed: %s", view_outcome(stream).text);
        return;
    }
    wire_close(probe, stream);
    if (view_state(view_task(&tasks_get(probe, task.id)->reply)) != STATE_CANCELED)
        judge_deadline(probe, start_with_timeout(probe, OP_SUBSCRIBE, task.id, SHORT_TIMEOUT));
    const struct exchange *got = tasks_get(probe, task.id);
    enum state state = view_state(view_task(&got->reply));
    if (state == STATE_NONE)
        check_skip(probe, "grpc.cancel", "%s", view_outcome(got).text);
    else
        check_that(probe, "grpc.cancel", state != STATE_CANCELED && state != STATE_FAILED, got,
                   got->reply.item, "status.state", "once a subscriber had gone, the task was %s",
                   state_name(state));
}

static const struct probe_spec probes[] = {
    {probe_timeout, "grpc.timeout", .shares = SHARES(TASK_FINISHED)},
    {probe_ended_calls, "grpc.deadline grpc.cancel", 1, .needs = NEED_STREAMING | NEED_LONG_PROMPT},
    {probe_unknown_method, "grpc.unknown-method"},
    {probe_bad_message, "grpc.bad-message"},
    {0},
};

const struct topic grpc_topic = {checks, probes, .on_exchange = on_exchange};
