/* Framed: the stream is valid, and tells the client what happened. */
#include "harness/laws/rules/law.h"

#define DEFAULT_PROMPT_TOKENS 10
#define DEFAULT_COMPLETION_TOKENS 5

static void stream_framed(struct law_verdict *verdict, const struct plan *plan)
{
    struct site site = site_of_stream(plan, NULL, NULL);
    if (plan->has_left)
        return;
    if (!law_holds(verdict, plan->status == 200, site, "the plan was not answered with HTTP 200")) {
        law_note(verdict, "%s", plan->flaw.message);
        return;
    }
    law_holds(verdict, !plan->flaw.message[0], site, "the reply is no whole and valid stream");
    law_note(verdict, "%s", plan->flaw.message);
}

static void session_echoed(struct law_verdict *verdict, const struct plan *plan)
{
    const json_t *frame = plan_event(plan, "session");
    const json_t *given = json_object_get(plan->body, "session_id");
    const json_t *echo = json_object_get(frame, "external_session_id");
    if (frame)
        law_holds(verdict, json_equal(echo, given ? given : json_null()),
                  site_of_stream(plan, "external_session_id", echo),
                  "the session frame does not repeat the request's session_id");
}

/* No document promises frames for a load, nor an artifact for a call that has failed. */
static void call_is_framed(struct law_verdict *verdict, const struct call *call)
{
    const struct stream_event *const *frames = call->frames;
    if (!call->ask->plan->final || (!call->party && !frames[FRAME_STARTED]))
        return;
    json_t *names = event_stream_names(&call->ask->plan->stream);
    struct site site = site_of_stream(call->ask->plan, "the events", names);
    const struct stream_event *started = frames[FRAME_STARTED], *finished = frames[FRAME_FINISHED];
    const struct stream_event *artifact = frames[FRAME_ARTIFACT];
    bool has_failed = finished && jsonx_is(finished->data, "state", "failed");
    if (law_holds(verdict,
                  started && finished && (artifact || has_failed) &&
                      call->frame_count == FRAME_KINDS - (artifact ? 0U : 1U),
                  site, "a call does not have its frames, once each and under an id of its own"))
        law_holds(verdict,
                  started < finished && (!artifact || (started < artifact && artifact < finished)),
                  site, "a call's frames are out of order");
    law_note(verdict, "the call is to %.*s, in the LLM's reply %zu", SPAN_ARGS(call->tool),
             call->ask->number);
    json_decref(names);
}

static void frames_are_of_calls(struct law_verdict *verdict, const struct plan *plan)
{
    json_t *started = event_stream_data(&plan->stream, "task.started");
    size_t calls = 0;
    for (const struct call *call = NULL; (call = plan_next_call(plan, call));)
        calls++;
    if (calls > 0 || json_array_size(started) > 0)
        law_holds(verdict, json_array_size(started) <= calls,
                  site_of_stream(plan, "task.started", started),
                  "more calls were announced than the LLM made");
    json_decref(started);
}

static void check_member(struct law_verdict *verdict, const struct call *call, enum frame_kind kind,
                         const char *member, const json_t *wanted, const char *reason)
{
    if (!call->frames[kind])
        return;
    struct site site = site_of_frame(call, kind, member);
    law_holds(verdict, site.value && jsonx_equal(site.value, wanted), site, reason);
    law_note(verdict, "this is in %s", call->frames[kind]->name);
}

/* With no pin, the DID is whatever the card gave when the plan opened, if it is this agent's. */
static void calls_described(struct law_verdict *verdict, const struct call *call)
{
    if (!call->party || !call->frames[FRAME_STARTED])
        return;
    const json_t *started = call->frames[FRAME_STARTED]->data;
    const json_t *did = jsonx_get(call->listing, "trust.pinnedDID");
    const char *source = did ? "pinned" : NULL;
    if (!did && json_is_string(json_object_get(started, "agent_did"))) {
        did = jsonx_get(json_object_get(call->ask->plan->session->agents, call->party), "did");
        source = "observed";
    }
    json_t *wanted_source = source ? json_string(source) : json_null();
    for (enum frame_kind kind = FRAME_STARTED; kind < FRAME_KINDS; kind++) {
        check_member(verdict, call, kind, "agent", json_object_get(call->listing, "name"),
                     "a frame does not have the agent's name");
        check_member(verdict, call, kind, "agent_did", did ? did : json_null(),
                     "a frame does not have the agent's DID");
        check_member(verdict, call, kind, "agent_did_source", wanted_source,
                     "a frame does not say where the DID came from");
    }
    json_decref(wanted_source);
    check_member(verdict, call, FRAME_STARTED, "skill", json_object_get(call->skill, "id"),
                 "a frame does not have the skill's id");
    check_member(verdict, call, FRAME_STARTED, "input", call->arguments,
                 "a frame does not have the LLM's arguments");
}

/* A waiting task is `completed` by the contract, and has its own state with the feature `pause`. */
static void states_reported(struct law_verdict *verdict, const struct call *call)
{
    if (!call->frames[FRAME_FINISHED])
        return;
    const json_t *frame = call->frames[FRAME_FINISHED]->data;
    struct site site = site_of_stream(call->ask->plan, "task.finished", frame);
    bool has_failed = jsonx_is(frame, "state", "failed");
    bool is_completed = jsonx_is(frame, "state", "completed");
    bool is_paused = span_ends_with(jsonx_span(json_object_get(frame, "state")), "-required");
    if (call->outcome == OUTCOME_COMPLETED)
        law_holds(verdict, is_completed, site, "a completed task is not reported as completed");
    else if (call->outcome == OUTCOME_WAITING)
        law_holds(verdict, is_completed || is_paused, site, "a waiting task is reported as over");
    else if (call->outcome == OUTCOME_FAILED)
        law_holds(verdict, has_failed, site,
                  call->task_id.size ? "a failed task is not reported as failed"
                                     : "an agent's error is not reported as a failure");
    law_holds(verdict, has_failed == (jsonx_span(json_object_get(frame, "error")).size > 0), site,
              "a call has an error if it has failed, and only then");
}

static size_t answer_bytes_before(const struct plan *plan, const struct stream_event *end)
{
    size_t bytes = 0;
    for (const struct stream_event *event = plan->stream.events; event < end; event++)
        if (span_is(span_of(event->name), "text.delta"))
            bytes += jsonx_span(json_object_get(event->data, "delta")).size;
    return bytes;
}

/* How many bytes of text the LLM wrote before that step, or in all for NULL. */
static size_t said_before(const struct plan *plan, const struct ask *end)
{
    size_t bytes = 0;
    for (const struct ask *ask = plan->first; ask != end; ask = ask->next)
        bytes += ask->said.size;
    return bytes;
}

/* Text is placed by its length, so there is nothing to go by if that is wrong. */
static bool is_answer_measured(const struct plan *plan)
{
    return said_before(plan, NULL) == jsonx_span(plan->answer).size;
}

static void frames_in_order(struct law_verdict *verdict, const struct call *call)
{
    const struct plan *plan = call->ask->plan;
    size_t so_far = said_before(plan, call->ask->next);
    if (!is_answer_measured(plan))
        return;
    struct site site = site_of_stream(plan, NULL, NULL);
    if (call->frames[FRAME_STARTED])
        law_holds(verdict, answer_bytes_before(plan, call->frames[FRAME_STARTED]) >= so_far, site,
                  "text that the LLM wrote before a call came after it");
    if (call->frames[FRAME_FINISHED])
        law_holds(verdict, answer_bytes_before(plan, call->frames[FRAME_FINISHED]) <= so_far, site,
                  "text that the LLM wrote after a call came before its end");
}

/* A delta that spans two replies belongs to neither. */
static void reply_is_one_part(struct law_verdict *verdict, const struct ask *ask)
{
    const struct plan *plan = ask->plan;
    size_t start = said_before(plan, ask), at = 0;
    const json_t *part = NULL;
    bool is_measured = is_answer_measured(plan);
    for (size_t i = 0; is_measured && i < plan->stream.count; i++) {
        const json_t *data = plan->stream.events[i].data;
        size_t size = jsonx_span(json_object_get(data, "delta")).size;
        if (size > 0 && at >= start && at + size <= start + ask->said.size) {
            part = part ? part : json_object_get(data, "part_id");
            law_holds(verdict, json_equal(part, json_object_get(data, "part_id")),
                      site_of_stream(plan, "text.delta", data),
                      "the deltas of one reply do not share a part_id");
        }
        at += size;
    }
}

struct usage {
    int64_t input, output, cached;
};

static struct usage sum_usage(const struct plan *plan, bool with_summaries)
{
    struct usage sum = {0};
    for (size_t i = 0; i < plan->ask_count; i++) {
        const json_t *reply = plan->asks[i]->reply;
        if (!reply || json_is_false(jsonx_get(reply, "usage")) ||
            (plan->asks[i]->is_for_summary && !with_summaries))
            continue;
        sum.input += jsonx_integer(reply, "usage.prompt", DEFAULT_PROMPT_TOKENS);
        sum.output += jsonx_integer(reply, "usage.completion", DEFAULT_COMPLETION_TOKENS);
        sum.cached += jsonx_integer(reply, "usage.cached", 0);
    }
    return sum;
}

static bool is_usage(const json_t *usage, struct usage sum)
{
    return jsonx_integer(usage, "inputTokens", 0) == sum.input &&
           jsonx_integer(usage, "outputTokens", 0) == sum.output &&
           jsonx_integer(usage, "totalTokens", 0) == sum.input + sum.output &&
           jsonx_integer(usage, "cachedInputTokens", 0) == sum.cached;
}

/* No document says whether the summariser's tokens count. */
static void final_adds_up(struct law_verdict *verdict, const struct plan *plan)
{
    if (!plan->final || !plan->last)
        return;
    const json_t *usage = json_object_get(plan->final, "usage");
    struct site site = site_of_stream(plan, "final", plan->final);
    struct usage sum = sum_usage(plan, false);
    law_holds(verdict, is_usage(usage, sum) || is_usage(usage, sum_usage(plan, true)), site,
              "the usage is not the sum of this plan's steps");
    law_note(verdict, "they had %lld input tokens, %lld of them cached, and %lld output tokens",
             (long long)sum.input, (long long)sum.cached, (long long)sum.output);

    const json_t *reply = plan->last->reply;
    const char *reason = jsonx_is(reply, "finish", "length")           ? "length"
                         : jsonx_is(reply, "finish", "content_filter") ? "content-filter"
                                                                       : "stop";
    if (plan->last->call_count == 0)
        law_holds(verdict, jsonx_is(plan->final, "stop_reason", reason), site,
                  "the stop_reason is not that of the LLM's last reply");
}

const struct law framed_laws[] = {
    {"stream-framed", .of_plan = stream_framed},
    {"session-echoed", .of_plan = session_echoed},
    {"calls-framed", .of_plan = frames_are_of_calls, .of_call = call_is_framed},
    {"calls-described", .of_call = calls_described},
    {"states-reported", .of_call = states_reported},
    {"frames-in-order", .of_step = reply_is_one_part, .of_call = frames_in_order},
    {"final-adds-up", .of_plan = final_adds_up},
    {0},
};
