/* Reads a plan's stream, and gives each call its frames. */
#include "harness/laws/marks.h"
#include "harness/laws/session.h"

/* What a client that forgives would make of a stream that breaks a rule. */
static void read_what_can_be_read(struct event_stream *stream, struct span reply)
{
    struct error ignored;
    struct sse_strict_event event;
    stream->reader.tolerant = true;
    while (stream->count < EVENT_STREAM_MAX_EVENTS &&
           sse_strict_next(&stream->reader, &reply, &event, &ignored) == SSE_STRICT_EVENT) {
        json_t *data = jsonx_parse(event.data, &ignored);
        stream->events = mem_grow(stream->events, stream->count, sizeof *stream->events);
        stream->events[stream->count++] =
            (struct stream_event){span_copy(event.name), data ? data : json_object()};
    }
}

void session_end_plan(struct plan *plan, struct span reply, struct event_stream *stream)
{
    plan->frame_marks = marks_tally(reply);
    if (plan->flaw.message[0]) {
        read_what_can_be_read(&plan->stream, reply);
        return;
    }
    plan->stream = *stream;
    *stream = (struct event_stream){0};
}

const json_t *plan_event(const struct plan *plan, const char *name)
{
    for (size_t i = 0; i < plan->stream.count; i++)
        if (span_is(span_of(plan->stream.events[i].name), name))
            return plan->stream.events[i].data;
    return NULL;
}

static enum frame_kind kind_of(const struct stream_event *event)
{
    static const char *const names[] = {"task.started", "task.artifact", "task.finished"};
    enum frame_kind kind = FRAME_STARTED;
    while (kind < FRAME_KINDS && !span_is(span_of(event->name), names[kind]))
        kind++;
    return kind;
}

enum likeness {
    LIKE_WHOLLY,
    LIKE_BY_INPUT,
    LIKE_BY_AGENT,
    LIKENESSES,
};

static bool is_like(const json_t *frame, const struct call *call, enum likeness likeness)
{
    bool same_agent = call->listing ? json_equal(json_object_get(frame, "agent"),
                                                 json_object_get(call->listing, "name"))
                                    : span_equal(jsonx_span(jsonx_get(frame, "agent")), call->tool);
    bool same_input = jsonx_equal(json_object_get(frame, "input"), call->arguments);
    return likeness == LIKE_WHOLLY     ? same_agent && same_input
           : likeness == LIKE_BY_INPUT ? same_input
                                       : same_agent;
}

static struct call *next_call(struct plan *plan, const struct call *call)
{
    return (struct call *)plan_next_call(plan, call);
}

static bool is_taken(struct plan *plan, const struct stream_event *event)
{
    for (const struct call *call = NULL; (call = next_call(plan, call));)
        if (call->frames[FRAME_STARTED] == event)
            return true;
    return false;
}

static void deal_started(struct plan *plan, const struct stream_event *event,
                         enum likeness likeness)
{
    for (struct call *call = NULL; (call = next_call(plan, call));) {
        if (!call->frames[FRAME_STARTED] && is_like(event->data, call, likeness)) {
            call->frames[FRAME_STARTED] = event;
            return;
        }
    }
}

static void deal_by_id(struct plan *plan, const struct stream_event *event, enum frame_kind kind)
{
    for (struct call *call = NULL; (call = next_call(plan, call));) {
        const struct stream_event *started = call->frames[FRAME_STARTED];
        if (started && jsonx_equal(json_object_get(started->data, "task_id"),
                                   json_object_get(event->data, "task_id"))) {
            call->frame_count++;
            if (!call->frames[kind])
                call->frames[kind] = event;
        }
    }
}

void session_read_frames(struct plan *plan)
{
    const struct stream_event *events = plan->stream.events;
    plan->answer = event_stream_text(&plan->stream, "text.delta", "delta");
    plan->final = plan_event(plan, "final");
    for (enum likeness likeness = LIKE_WHOLLY; likeness < LIKENESSES; likeness++)
        for (size_t i = 0; i < plan->stream.count; i++)
            if (kind_of(&events[i]) == FRAME_STARTED && !is_taken(plan, &events[i]))
                deal_started(plan, &events[i], likeness);
    for (size_t i = 0; i < plan->stream.count; i++)
        if (kind_of(&events[i]) != FRAME_KINDS)
            deal_by_id(plan, &events[i], kind_of(&events[i]));
}
