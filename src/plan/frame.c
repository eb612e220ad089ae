#include "src/plan/frame.h"

#include <inttypes.h>

#define ABORTED_BY_CALLER (-32040) /* Bindu's code for a plan that ran out of time */

json_t *frame_session(const char *session_id, const struct plan_request *request, bool created)
{
    json_t *external_id =
        request->session_id.data ? jsonx_string(request->session_id) : json_null();
    return json_pack("{ss so sb}", "session_id", session_id, "external_session_id", external_id,
                     "created", created);
}

json_t *frame_duplicate(const char *session_id, bool in_flight)
{
    const char *message =
        in_flight
            ? "The same request is still running. Its frames go only to the first caller."
            : "The same request has already run. To run it again, send a new Idempotency-Key.";
    return json_pack("{ss sb ss}", "session_id", session_id, "in_flight", in_flight, "message",
                     message);
}

json_t *frame_compaction_summary(const char *session_id, struct span summary, int64_t tokens_before,
                                 int64_t tokens_after, size_t turn_count)
{
    return json_pack("{ss so sI sI sI}", "session_id", session_id, "summary", jsonx_string(summary),
                     "tokens_before", (json_int_t)tokens_before, "tokens_after",
                     (json_int_t)tokens_after, "messages_compacted", (json_int_t)turn_count);
}

json_t *frame_plan(const char *session_id, const char *plan_id)
{
    return json_pack("{ss ss}", "plan_id", plan_id, "session_id", session_id);
}

json_t *frame_text_delta(const char *session_id, const char *part_id, struct span text)
{
    return json_pack("{ss ss so}", "session_id", session_id, "part_id", part_id, "delta",
                     jsonx_string(text));
}

/* Adds a member to a frame, unless `value` is NULL. */
static void put(json_t *frame, const char *key, const json_t *value)
{
    if (value)
        json_object_set_new_nocheck(frame, key, jsonx_share(value));
}

/* The members that all three of a task's frames begin with. */
static json_t *new_task_frame(const struct frame_task *task)
{
    const struct card *card = task->card;
    return json_pack("{ss ss* so ss? ss?}", "task_id", task->id, "parent_task_id", task->parent_id,
                     "agent", jsonx_string(task->agent), "agent_did", card ? card->did : NULL,
                     "agent_did_source", card ? card->did_source : NULL);
}

json_t *frame_task_started(const struct frame_task *task, const json_t *input)
{
    json_t *frame = new_task_frame(task);
    json_object_set_new(frame, "skill", json_string(task->skill));
    put(frame, "input", input);
    return frame;
}

json_t *frame_task_artifact(const struct frame_task *task, const struct task_result *result)
{
    json_t *frame = new_task_frame(task);
    put(frame, "content", result->content);
    put(frame, "title", result->title);
    put(frame, "signatures", result->signatures);
    return frame;
}

json_t *frame_task_finished(const struct frame_task *task, const struct task_result *result)
{
    json_t *frame = new_task_frame(task);
    json_object_set_new(frame, "state", json_string(result->state));
    put(frame, "error", result->error);
    put(frame, "signatures", result->signatures);
    put(frame, "warning", result->warning);
    put(frame, "a2a_state", result->a2a_state);
    put(frame, "remote_task_id", result->remote_task_id);
    put(frame, "payment", result->payment);
    put(frame, "resume", result->resume);
    return frame;
}

static const char *stop_reason(enum chat_finish finish)
{
    switch (finish) {
    case CHAT_FINISH_LENGTH:
        return "length";
    case CHAT_FINISH_TOOL_CALLS:
        return "tool-calls";
    case CHAT_FINISH_CONTENT_FILTER:
        return "content-filter";
    case CHAT_FINISH_NONE:
    case CHAT_FINISH_STOP:
        break;
    }
    return "stop";
}

json_t *frame_final(const char *session_id, enum chat_finish finish)
{
    return json_pack("{ss ss}", "session_id", session_id, "stop_reason", stop_reason(finish));
}

json_t *frame_error(const char *message)
{
    return json_pack("{so}", "message", jsonx_string(span_of(message)));
}

json_t *frame_deadline(uint64_t timeout_ms)
{
    json_t *message = jsonx_format("the plan's deadline of %" PRIu64 " ms passed (%d)", timeout_ms,
                                   ABORTED_BY_CALLER);
    return json_pack("{so si s{ss}}", "message", message, "code", ABORTED_BY_CALLER, "data",
                     "reason", "deadline");
}

static json_t *usage_to_json(struct chat_usage usage)
{
    return json_pack("{sI sI sI sI}", "inputTokens", (json_int_t)usage.input_tokens, "outputTokens",
                     (json_int_t)usage.output_tokens, "totalTokens",
                     (json_int_t)usage.input_tokens + usage.output_tokens, "cachedInputTokens",
                     (json_int_t)usage.cached_input_tokens);
}

void frame_add_totals(json_t *ending, struct chat_usage usage, json_t *paused)
{
    json_object_set_new(ending, "usage", usage_to_json(usage));
    if (paused)
        json_object_set_new(ending, "paused", paused);
}
