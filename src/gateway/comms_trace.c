#include "src/gateway/comms_trace.h"

#include "src/base/crypto.h"
#include "src/base/timestamp.h"
#include "src/plan/tools/envelope.h"
#include "src/proto/secrets.h"

struct comms_trace {
    struct comms *comms;
    const char *session_id;
    const struct plan_request *request;
    struct uuid message_id; /* the first event's id, and the parent of those that follow */
    json_t *calls; /* of open tool calls: task_id to {partID, callID, tool, output?, title?} */
    bool started, finished;
};

struct comms_trace *comms_trace_new(struct comms *comms, const char *session_id,
                                    const struct plan_request *request)
{
    struct comms_trace *trace = mem_alloc(sizeof *trace);
    *trace = (struct comms_trace){comms, session_id, request, crypto_uuid(), json_object()};
    return trace;
}

/* Takes `details`. Events before the first of the prompt, as a summary is, have no parent. */
static void post(struct comms_trace *trace, const char *type, const char *id, const char *parent_id,
                 json_t *details)
{
    json_t *properties = json_pack("{ss ss*}", "sessionID", trace->session_id, "messageID",
                                   trace->started ? trace->message_id.text : NULL);
    json_object_update_new(properties, details);
    struct timestamp now = timestamp_from_ms(timestamp_now_ms());
    json_t *event = json_pack("{ss ss ss ss ss* so}", "event_id", id, "timestamp", now.text, "kind",
                              "gateway-event", "event_type", type, "parent_id", parent_id,
                              "properties", properties);
    comms_post(trace->comms, trace->session_id, event);
    json_decref(event);
}

static void tell(struct comms_trace *trace, const char *type, json_t *details)
{
    struct uuid id = crypto_uuid();
    post(trace, type, id.text, trace->started ? trace->message_id.text : NULL, details);
}

static void copy(json_t *to, const char *name, const json_t *frame, const char *frame_name)
{
    json_t *value = json_object_get(frame, frame_name);
    if (value)
        json_object_set(to, name, value);
}

static void on_summary(struct comms_trace *trace, const json_t *frame)
{
    json_t *details = json_object();
    copy(details, "summary", frame, "summary");
    copy(details, "tokensBefore", frame, "tokens_before");
    copy(details, "tokensAfter", frame, "tokens_after");
    copy(details, "messagesCompactedCount", frame, "messages_compacted");
    tell(trace, "session.compaction.summary", details);
}

static void on_plan(struct comms_trace *trace, const json_t *frame)
{
    (void)frame;
    trace->started = true;
    post(trace, "session.prompt.started", trace->message_id.text, NULL, json_object());
}

/*
 * The name that the LLM called. For a tool that is no agent's skill, the frame has it as
 * `agent`.
 */
static const char *tool_name(const struct plan_request *request, const json_t *frame)
{
    for (size_t i = 0; i < request->agent_count; i++) {
        const struct plan_agent *agent = &request->agents[i];
        size_t skill_count = jsonx_is(frame, "agent", agent->name) ? agent->skill_count : 0;
        for (size_t j = 0; j < skill_count; j++) {
            if (jsonx_is(frame, "skill", agent->skills[j].id))
                return agent->skills[j].tool_id;
        }
    }
    return jsonx_text(frame, "agent");
}

static void on_task_started(struct comms_trace *trace, const json_t *frame)
{
    struct uuid part_id = crypto_uuid();
    json_t *call =
        json_pack("{ss sO? ss?}", "partID", part_id.text, "callID",
                  json_object_get(frame, "task_id"), "tool", tool_name(trace->request, frame));
    json_t *details = json_copy(call);
    json_object_set_new(trace->calls, jsonx_text(frame, "task_id"), call);
    copy(details, "input", frame, "input");
    tell(trace, "session.prompt.tool.start", details);
}

static void on_task_artifact(struct comms_trace *trace, const json_t *frame)
{
    json_t *call = json_object_get(trace->calls, jsonx_text(frame, "task_id"));
    copy(call, "output", frame, "content");
    copy(call, "title", frame, "title");
}

static void clean_member(json_t *details, const char *name, const struct secrets *tokens)
{
    struct span whole = jsonx_span(json_object_get(details, name));
    if (!whole.data || tokens->count == 0)
        return;

    struct span body = envelope_body(whole);
    size_t start = (size_t)(body.data - whole.data);
    struct buf text = {0};
    buf_add(&text, span_slice(whole, 0, start));
    secrets_clean_text(tokens, body, &text);
    buf_add(&text, span_from(whole, start + body.size));
    json_object_set_new(details, name, jsonx_string(buf_span(&text)));
    buf_release(&text);
}

/*
 * An agent may quote the token that it was sent, which is the client's and not the inbox's. Frames
 * have lost a long one already, and keep a short one.
 */
static void remove_tokens(json_t *details, const struct plan_request *request, const json_t *frame)
{
    struct secrets tokens = {0};
    for (size_t i = 0; i < request->agent_count; i++) {
        const struct plan_agent *agent = &request->agents[i];
        if (jsonx_is(frame, "agent", agent->name) &&
            span_of(agent->auth.token).size < SECRETS_MIN_BYTES)
            secrets_add_short_token(&tokens, agent->auth.token);
    }
    clean_member(details, "output", &tokens);
    clean_member(details, "error", &tokens);
    secrets_release(&tokens);
}

static void on_task_finished(struct comms_trace *trace, const json_t *frame)
{
    const char *task_id = jsonx_text(frame, "task_id");
    json_t *details = json_incref(json_object_get(trace->calls, task_id));
    json_object_del(trace->calls, task_id);
    copy(details, "state", frame, "state");
    copy(details, "error", frame, "error");
    copy(details, "signatures", frame, "signatures");
    if (json_object_get(frame, "payment"))
        json_object_del(details, "output"); /* it holds the terms, and a link that pays */
    remove_tokens(details, trace->request, frame);
    tell(trace, "session.prompt.tool.end", details);
}

static void on_final(struct comms_trace *trace, const json_t *frame)
{
    json_t *details = json_object();
    copy(details, "stopReason", frame, "stop_reason");
    copy(details, "usage", frame, "usage");
    trace->finished = true;
    tell(trace, "session.prompt.finished", details);
}

static const struct {
    const char *event;
    void (*retell)(struct comms_trace *trace, const json_t *frame);
} retellings[] = {
    {"compaction-summary", on_summary},  {"plan", on_plan},
    {"task.started", on_task_started},   {"task.artifact", on_task_artifact},
    {"task.finished", on_task_finished}, {"final", on_final},
};

void comms_trace_add(struct comms_trace *trace, const json_t *frames)
{
    for (size_t i = 0; trace && i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        for (size_t j = 0; j < COUNT_OF(retellings); j++) {
            if (jsonx_is(frame, "event", retellings[j].event))
                retellings[j].retell(trace, json_object_get(frame, "data"));
        }
    }
}

void comms_trace_end(struct comms_trace *trace, const char *outcome)
{
    if (!trace)
        return;
    if (trace->started && !trace->finished)
        tell(trace, "session.prompt.finished", json_pack("{ss}", "stopReason", outcome));
    json_decref(trace->calls);
    free(trace);
}
