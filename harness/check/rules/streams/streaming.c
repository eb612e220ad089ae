/* Streaming a message: that the stream opens and closes, and what must be refused. */
#include "harness/check/rules/streams/follow.h"
#include "harness/check/tasks.h"
#include "src/base/crypto.h"

#define TASK_HINT "give a --prompt that the agent finishes as a task"

static const struct check checks[] = {
    {"stream.opens",
     "An agent that declares streaming answers a streamed message with events",
     {{LEVEL_MUST, "3.1.2"}, {LEVEL_MUST, "7.2"}, {LEVEL_MUST, "A2A 0.3, 7.2"}},
     "Serve the streaming operation, or set capabilities.streaming to false"},
    {"stream.closes",
     "A stream closes once its task has ended, or after its one message",
     {{LEVEL_MUST, "3.1.2"}, {LEVEL_SHOULD, "7.2.2"}, {LEVEL_SHOULD, "A2A 0.3, 7.2.2"}},
     "End the response after the terminal status",
     TASK_HINT},
    {"stream.interrupted",
     "A message's stream closes when its task asks for input",
     {{LEVEL_SHOULD, "11.7"}},
     "End the response after the status input-required: clients may wait for that",
     "give an --input-prompt that makes the agent ask for input",
     &a2a_http_json},
    {"chunk.sum",
     "A stored artifact has the text of its chunks, in order",
     {{LEVEL_SHOULD, "4.2.2"}, {LEVEL_SHOULD, "7.2.3"}},
     "Add a chunk's parts to the stored artifact if `append` is set, and else replace it",
     "give a --prompt for which the agent streams an artifact with text"},
    {"stream.ended-task",
     "A streamed message to a task that has ended is refused, in 1.0 with UnsupportedOperation",
     {{LEVEL_MUST, "3.1.2, 3.3.2"}, {LEVEL_MUST, "7.2"}},
     "Look at the task's state before opening the stream",
     TASK_HINT},
    {"stream.unknown-task",
     "A streamed message to an unknown task gives TaskNotFound",
     {{LEVEL_MUST, "3.1.2"}},
     "Look the taskId up before opening the stream, and never make a task with a client's id"},
    {"stream.media-type",
     "A streamed part that is refused for its media type gives ContentTypeNotSupported",
     {{LEVEL_MUST, "3.1.2"}},
     "Answer with ContentTypeNotSupportedError"},
    {"stream.undeclared",
     "Without streaming on the card, a streamed message gives UnsupportedOperation",
     {{LEVEL_MUST, "3.3.4"}},
     "Answer with UnsupportedOperationError, or set capabilities.streaming"},
    {"subscribe.undeclared",
     "Without streaming on the card, subscribing gives UnsupportedOperation",
     {{LEVEL_MUST, "3.3.4"}},
     "Answer with UnsupportedOperationError, or set capabilities.streaming"},
    {0},
};

/* Chunks */

static void add_text(struct buf *text, const json_t *artifact)
{
    const json_t *parts = view_parts(artifact);
    for (size_t i = 0; i < json_array_size(parts); i++)
        buf_add(text, jsonx_span(json_object_get(json_array_get(parts, i), "text")));
}

/* The text that a client has of one artifact once it has read the stream. */
static struct buf streamed_text(const struct exchange *stream, const char *artifact_id)
{
    struct buf text = {0};
    for (size_t i = 0; i < stream->event_count; i++) {
        const json_t *item = stream->events[i]->payload.item;
        const json_t *artifacts = json_object_get(item, "artifacts");
        for (size_t j = 0; j <= json_array_size(artifacts); j++) {
            const json_t *artifact =
                j ? json_array_get(artifacts, j - 1) : json_object_get(item, "artifact");
            if (!jsonx_is(artifact, "artifactId", artifact_id))
                continue;
            if (!json_is_true(json_object_get(item, "append")))
                buf_truncate(&text, 0);
            add_text(&text, artifact);
        }
    }
    return text;
}

static void compare_artifacts(struct probe *probe, const struct exchange *stream, const char *id)
{
    if (!check_applies(probe, "chunk.sum") || check_is_broken(probe, "chunk.append") ||
        check_is_broken(probe, "event.envelope") || check_is_broken(probe, "event.one-payload"))
        return;
    const struct exchange *got = tasks_get(probe, id);
    const json_t *artifacts = json_object_get(view_task(&got->reply), "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const json_t *artifact = json_array_get(artifacts, i);
        const char *artifact_id = jsonx_text(artifact, "artifactId");
        if (!artifact_id)
            continue;
        struct buf stored = {0}, streamed = streamed_text(stream, artifact_id);
        add_text(&stored, artifact);
        if (streamed.size)
            check_that(probe, "chunk.sum", span_equal(buf_span(&stored), buf_span(&streamed)), got,
                       artifact, "parts",
                       "the stored text (%zu bytes) is not the one that was streamed (%zu bytes)",
                       stored.size, streamed.size);
        buf_release(&stored);
        buf_release(&streamed);
    }
}

/* Probes */

/* Gives stream.opens its verdict, and returns whether there are events to go on with. */
static bool opens(struct probe *probe, const struct exchange *stream)
{
    if (follow_has_begun(stream)) {
        check_pass(probe, "stream.opens");
        return true;
    }
    /* The observer reports a success that is no stream, or no valid one. */
    if (view_turned_away(stream) || view_error(stream) == ERROR_CONTENT_TYPE_NOT_SUPPORTED ||
        stream->ending == ENDING_TIMED_OUT || stream->ending == ENDING_OPEN || stream->sse_error ||
        (view_succeeded(stream) && !stream->is_stream) || check_is_broken(probe, "send.answered"))
        check_skip(probe, "stream.opens", "%s", view_outcome(stream).text);
    else
        check_fail(probe, "stream.opens", stream, stream->reply.error, NULL,
                   "no task, message or update came: %s", view_outcome(stream).text);
    return false;
}

/* It takes two tasks to compare status messages, and a poll sees one that passes only by luck. */
static void stream_another(struct probe *probe, const struct exchange *first)
{
    bool has_message = false;
    for (size_t i = 0; i < first->event_count; i++)
        has_message |=
            view_text(first->events[i]->payload.item, "status.message.messageId") != NULL;
    if (has_message && check_is_untried(probe, "task.message-ids"))
        follow_to_rest(probe, wire_open(probe, &(struct a2a_request){OP_STREAM}),
                       wire_timeout_ms(probe, OP_STREAM));
}

static void probe_stream(struct probe *probe)
{
    const struct exchange *stream = wire_open(probe, &(struct a2a_request){OP_STREAM});
    follow_to_rest(probe, stream, wire_timeout_ms(probe, OP_STREAM));
    if (!opens(probe, stream))
        return;
    const char *id = follow_task_id(stream);
    bool has_ended = state_is_terminal(follow_state(stream));
    if (has_ended || (!id && stream->events[0]->payload.kind == ITEM_MESSAGE))
        follow_expect_close(probe, "stream.closes", stream);
    if (!has_ended || !id)
        return;
    compare_artifacts(probe, stream, id);
    stream_another(probe, stream);
    probe->twin = stream;
    if (check_applies(probe, "stream.ended-task"))
        follow_expect_refusal(probe, "stream.ended-task",
                              wire_open(probe, &(struct a2a_request){OP_STREAM, .task_id = id}),
                              ERROR_UNSUPPORTED_OPERATION);
}

static void probe_interrupted(struct probe *probe)
{
    const struct exchange *stream = wire_open(
        probe, &(struct a2a_request){OP_STREAM, .text = tasks_prompt(probe, TASK_WAITING)});
    follow_to_rest(probe, stream, wire_timeout_ms(probe, OP_STREAM));
    if (follow_state(stream) == STATE_INPUT_REQUIRED)
        follow_expect_close(probe, "stream.interrupted", stream);
}

static void probe_unknown_task(struct probe *probe)
{
    if (check_is_broken(probe, "stream.opens"))
        return;
    probe->twin = wire_find_twin(probe, OP_STREAM);
    const struct exchange *stream = wire_open(
        probe, &(struct a2a_request){OP_STREAM, .task_id = crypto_uuid().text, .odd = true});
    follow_expect_refusal(probe, "stream.unknown-task", stream, ERROR_TASK_NOT_FOUND);
}

static void probe_media_type(struct probe *probe)
{
    if (check_is_broken(probe, "send.answered") || check_is_broken(probe, "stream.opens"))
        return;
    probe->twin = wire_find_twin(probe, OP_STREAM);
    const struct exchange *stream =
        wire_open(probe, &(struct a2a_request){OP_STREAM, .odd = true,
                                               .patch = "{'message': {'parts': [{'raw': 'AAAA', "
                                                        "'mediaType': 'x-assay/unknown'}]}}"});
    wire_next(probe, stream);
    /* Nothing forbids an agent to take more than its card lists. */
    if (view_error(stream) == ERROR_NONE)
        check_skip(probe, "stream.media-type", "the agent did not refuse an unknown media type");
    else
        follow_expect_refusal(probe, "stream.media-type", stream, ERROR_CONTENT_TYPE_NOT_SUPPORTED);
}

static void probe_undeclared(struct probe *probe)
{
    follow_expect_refusal(probe, "stream.undeclared",
                          wire_open(probe, &(struct a2a_request){OP_STREAM, .odd = true}),
                          ERROR_UNSUPPORTED_OPERATION);
    /* The task must exist, or TaskNotFound would be as true; and run, or it is refused anyway. */
    const struct task *task = tasks_shared(probe, TASK_WAITING);
    if (task->lacking)
        task = tasks_shared(probe, TASK_FINISHED);
    if (task->id)
        follow_expect_refusal(probe, "subscribe.undeclared", follow_subscribe(probe, task->id),
                              ERROR_UNSUPPORTED_OPERATION);
    else
        check_skip(probe, "subscribe.undeclared", "%s", task->lacking);
}

static const struct probe_spec probes[] = {
    {probe_stream,
     "stream.opens stream.closes stream.ended-task stream.unknown-task stream.media-type chunk.sum",
     .messages = 3, .needs = NEED_STREAMING},
    {probe_interrupted, "stream.interrupted", .messages = 1,
     .needs = NEED_STREAMING | NEED_INPUT_PROMPT},
    {probe_unknown_task, "stream.unknown-task", .messages = 1, .needs = NEED_STREAMING},
    {probe_media_type, "stream.media-type", .messages = 1, .needs = NEED_STREAMING},
    {probe_undeclared, "stream.undeclared subscribe.undeclared", .messages = 1,
     .shares = SHARES(TASK_WAITING) | SHARES(TASK_FINISHED), .needs = NEED_NO_STREAMING},
    {0},
};

const struct topic streaming_topic = {checks, probes};
