#include "harness/check/rules/streams/follow.h"

#include <string.h>

#define ATTACH_MS 250 /* for an agent that sends the head before it attaches a subscriber */

bool follow_is_error(const struct event *event)
{
    return event->payload.error || !strcmp(event->name, "error");
}

bool follow_is_update(const struct event *event)
{
    return event->payload.kind == ITEM_STATUS_UPDATE || event->payload.kind == ITEM_ARTIFACT_UPDATE;
}

enum state follow_state(const struct exchange *stream)
{
    enum state latest = STATE_NONE;
    for (size_t i = 0; i < stream->event_count && !state_is_terminal(latest); i++) {
        enum state state = view_state(stream->events[i]->payload.item);
        if (state != STATE_NONE)
            latest = state;
    }
    return latest;
}

const char *follow_task_id(const struct exchange *stream)
{
    const char *id = NULL;
    for (size_t i = 0; i < stream->event_count && !id; i++) {
        if (stream->events[i]->payload.kind != ITEM_MESSAGE)
            id = view_task_id(stream->events[i]->payload.item);
    }
    return id;
}

bool follow_has_begun(const struct exchange *stream)
{
    return stream->event_count && view_error(stream) == ERROR_NONE;
}

/* Waiting */

uint64_t follow_grace_ms(const struct probe *probe)
{
    return wire_timeout_ms(probe, OP_GET) / 2;
}

static bool has_ended(void *stream)
{
    return ((const struct exchange *)stream)->ending != ENDING_OPEN;
}

static bool has_head(void *stream)
{
    return has_ended(stream) || ((const struct exchange *)stream)->status;
}

static bool has_news(void *stream)
{
    return has_ended(stream) || ((const struct exchange *)stream)->event_count;
}

struct cursor {
    const struct exchange *stream;
    size_t read;
};

static bool is_at_rest(void *arg)
{
    struct cursor *cursor = arg;
    const struct exchange *stream = cursor->stream;
    for (; cursor->read < stream->event_count; cursor->read++) {
        const struct event *event = stream->events[cursor->read];
        enum state state = view_state(event->payload.item);
        bool is_lone_message = event->payload.kind == ITEM_MESSAGE && event->index == 0 &&
                               stream->interface->dialect == DIALECT_1_0;
        if (state_is_settled(state) || is_lone_message || follow_is_error(event))
            return true;
    }
    return stream->ending != ENDING_OPEN || stream->sse_error;
}

void follow_to_rest(struct probe *probe, const struct exchange *stream, uint64_t timeout_ms)
{
    wire_wait(probe, is_at_rest, &(struct cursor){stream}, timeout_ms);
}

void follow_expect_close(struct probe *probe, const char *id, const struct exchange *stream)
{
    uint64_t grace_ms = follow_grace_ms(probe);
    if (check_is_broken(probe, id))
        return;
    /* Waiting also shows the observers whatever follows the end. */
    bool ended = wire_wait(probe, has_ended, (void *)stream, grace_ms);
    if (ended && stream->ending != ENDING_COMPLETE)
        check_skip(probe, id, "%s", stream->trouble);
    else
        check_that(probe, id, ended, stream, NULL, NULL, "the stream was still open %g s later",
                   (double)grace_ms / 1000);
}

/* Requests */

static const struct exchange *await_answer(struct probe *probe, const struct exchange *stream)
{
    if (probe_dialect(probe) == DIALECT_1_0) {
        wire_wait(probe, has_news, (void *)stream, wire_timeout_ms(probe, OP_GET));
        return stream;
    }
    /* 0.3 need send nothing, not even the head, until the task changes. */
    wire_wait(probe, has_head, (void *)stream, follow_grace_ms(probe));
    wire_wait(probe, has_news, (void *)stream,
              stream->status / 100 > 2 ? follow_grace_ms(probe) : ATTACH_MS);
    return stream;
}

const struct exchange *follow_subscribe(struct probe *probe, const char *task_id)
{
    const struct a2a_request request = {OP_SUBSCRIBE, .task_id = task_id};
    const struct exchange *first = await_answer(probe, wire_open(probe, &request));
    if (!probe->interface->binding->has_routes || view_error(first) == ERROR_TASK_NOT_FOUND ||
        (first->status != 404 && first->status != 405 && first->status != 501))
        return first;
    struct draft draft = wire_draft(probe, &request);
    bool was_post = draft.json != NULL;
    json_decref(draft.json);
    draft.json = was_post ? NULL : mem_check(json_object());
    draft.method = was_post ? "GET" : "POST";
    draft_set_header(&draft, "Content-Type", was_post ? NULL : "application/json");
    const struct exchange *second = await_answer(probe, wire_start(probe, &draft));
    return second->status == 405 ? first : second;
}

void follow_expect_refusal(struct probe *probe, const char *id, const struct exchange *stream,
                           enum error_kind kind)
{
    wire_wait(probe, has_news, (void *)stream,
              wire_timeout_ms(probe, stream->operation == OP_STREAM ? OP_STREAM : OP_GET));
    bool is_refused = view_error(stream) != ERROR_NONE;
    const struct payload *first =
        stream->event_count ? &stream->events[0]->payload : &stream->reply;
    if (view_turned_away(stream))
        check_skip(probe, id, "%s", view_outcome(stream).text);
    else if (probe_dialect(probe) == DIALECT_1_0 && is_refused)
        check_that(probe, id, view_error_is(stream, kind), stream, first->error, NULL,
                   "the error is not %s: %s", error_kind_name(kind), view_outcome(stream).text);
    else if (is_refused && !probe->twin && !view_error_is(stream, kind))
        check_skip(probe, id, "the refusal does not name its cause: %s", view_outcome(stream).text);
    else
        check_that(probe, id, is_refused, stream, first->json, NULL, "no error came: %s",
                   view_outcome(stream).text);
    wire_close(probe, stream);
}
