#include "harness/a2a/transfer.h"

#include "harness/check/rules/subjects.h"
#include "src/base/jsonx_count.h"

static void count_hang(struct probe *probe, const struct exchange *exchange)
{
    struct line *line = session_line(probe);
    if (exchange->status)
        line->hangs = 0;
    else if (exchange->ending == ENDING_TIMED_OUT && ++line->hangs == WIRE_MAX_HANGS)
        session_give_up_on(probe, "it stopped answering");
}

void transfer_end(struct transfer *transfer, enum ending ending, const char *trouble)
{
    struct exchange *exchange = &transfer->exchange;
    struct error error;
    http_call_cancel(transfer->call);
    transfer->call = NULL;
    exchange->ending = ending;
    exchange->trouble = mem_strdup(trouble);
    if (ending == ENDING_COMPLETE && !exchange->is_stream)
        exchange->reply = view_payload(exchange->interface, exchange->operation, exchange->status,
                                       jsonx_parse(buf_span(&exchange->body), &error));
    else if (ending == ENDING_COMPLETE && !exchange->sse_error &&
             !sse_strict_end(&transfer->reader, &error))
        exchange->sse_error = mem_strdup(error.message);

    struct probe probe = session_probe(transfer->session, exchange->interface);
    if (exchange->interface)
        count_hang(&probe, exchange);
    /* While the card is being sought, observers would have no agent to go by. */
    for (size_t i = 0; probe.agent->card && subjects[i]; i++) {
        if (subjects[i]->on_exchange)
            subjects[i]->on_exchange(&probe, exchange);
    }
    loop_stop(probe.loop);
}

static void end_as_full(struct transfer *transfer)
{
    transfer->session->is_full = true;
    transfer_end(transfer, ENDING_WITHHELD, SESSION_IS_FULL);
}

/* Counts the JSON in a body or an event. If it would not fit in memory, the transfer is ended. */
static bool make_room(struct transfer *transfer, struct span text)
{
    struct error error;
    if (!jsonx_count_fits(text, JSONX_MAX_VALUES, &error)) {
        error_prefix(&error, "the reply is too large");
        transfer_end(transfer, ENDING_ENDLESS, error.message);
        return false;
    }
    transfer->session->received_values += jsonx_count_values(text);
    if (transfer->session->received_values > WIRE_MAX_SESSION_VALUES) {
        end_as_full(transfer);
        return false;
    }
    return true;
}

static void add_event(struct transfer *transfer, const struct sse_strict_event *read)
{
    struct exchange *exchange = &transfer->exchange;
    struct error error;
    struct event *event = mem_alloc(sizeof *event);
    *event = (struct event){
        .exchange = exchange,
        .index = exchange->event_count,
        .name = span_copy(read->name),
        .data = span_copy(read->data),
        .payload = view_payload(exchange->interface, exchange->operation, exchange->status,
                                jsonx_parse(read->data, &error)),
    };
    exchange->events = mem_grow(exchange->events, exchange->event_count, sizeof(struct event *));
    exchange->events[exchange->event_count++] = event;
    struct probe probe = session_probe(transfer->session, exchange->interface);
    for (size_t i = 0; subjects[i]; i++) {
        if (subjects[i]->on_event)
            subjects[i]->on_event(&probe, event);
    }
    loop_stop(probe.loop);
}

/* An event with nothing in it, or with a name that servers give to their heartbeat. */
static bool is_keep_alive(const struct sse_strict_event *event)
{
    static const char *const names[] = {"ping", "heartbeat", "keepalive", "keep-alive"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (span_is(event->name, names[i]))
            return true;
    }
    return span_trim(event->data).size == 0;
}

void transfer_take_head(void *arg, const struct http_reply *reply)
{
    struct transfer *transfer = arg;
    struct exchange *exchange = &transfer->exchange;
    exchange->status = reply->status;
    headers_add_all(&exchange->headers, &reply->headers);
    exchange->is_stream = headers_have_media_type(&reply->headers, "text/event-stream");
    if (exchange->is_stream && exchange->operation == OP_CARD)
        transfer_end(transfer, ENDING_ENDLESS, "an event stream came, not a document");
    loop_stop(transfer->session->loop);
}

void transfer_take_data(void *arg, struct span bytes)
{
    struct transfer *transfer = arg;
    struct exchange *exchange = &transfer->exchange;
    transfer->session->received_bytes += bytes.size;
    if (transfer->session->received_bytes > WIRE_MAX_SESSION_BYTES) {
        end_as_full(transfer);
        return;
    }
    buf_add(&exchange->body, bytes);
    while (exchange->is_stream && !exchange->sse_error) {
        struct sse_strict_event event;
        struct error error;
        enum sse_strict_result result = sse_strict_next(&transfer->reader, &bytes, &event, &error);
        if (result == SSE_STRICT_MORE)
            return;
        if (result == SSE_STRICT_EVENT && is_keep_alive(&event))
            continue;
        if (result == SSE_STRICT_INVALID) {
            exchange->sse_error = mem_strdup(error.message);
        } else if (exchange->event_count < WIRE_MAX_EVENTS) {
            if (!make_room(transfer, event.data))
                return;
            add_event(transfer, &event);
        } else {
            transfer_end(transfer, ENDING_ENDLESS,
                         "the stream does not end: it has too many events");
            return;
        }
    }
}

void transfer_take_end(void *arg, const struct http_reply *reply)
{
    static const struct {
        enum ending ending;
        const char *words;
    } endings[] = {
        [HTTP_COMPLETE] = {ENDING_COMPLETE},
        [HTTP_UNREACHABLE] = {ENDING_UNREACHABLE, "cannot connect"},
        [HTTP_BROKEN] = {ENDING_BROKEN, "the connection broke"},
        [HTTP_TIMED_OUT] = {ENDING_TIMED_OUT, "no whole reply came within --timeout"},
        [HTTP_TOO_LARGE] = {ENDING_ENDLESS, "the reply does not end"},
    };
    struct transfer *transfer = arg;
    if (reply->outcome == HTTP_COMPLETE && !transfer->exchange.is_stream &&
        !make_room(transfer, buf_span(&transfer->exchange.body)))
        return;
    const char *words = endings[reply->outcome].words;
    char *trouble = words ? buf_format("%s: %s", words, reply->error.message) : NULL;
    transfer_end(transfer, endings[reply->outcome].ending, trouble);
    free(trouble);
}
