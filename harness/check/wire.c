/* Sends drafts, keeps each exchange, and shows it to the observers. draft.c makes the drafts. */
#include <string.h>

#include "harness/check/session_internal.h"
#include "harness/check/subjects.h"
#include "harness/stream/sse_strict.h"
#include "src/base/jsonx_count.h"

/* Pauses are counted, not the clock, so a stall of this process is not held against the agent. */
#define PAUSES_IN_A_WAIT 100

/* An exchange, and what only this file needs to know of it. */
struct transfer {
    struct exchange exchange; /* first, so that the two share an address */
    struct session *session;
    struct http_call *call;
    struct sse_strict reader;
    size_t events_taken; /* by wire_next */
};

static struct transfer *transfer_of(const struct exchange *exchange)
{
    return (struct transfer *)exchange;
}

static bool is_message(enum operation operation)
{
    return operation == OP_SEND || operation == OP_STREAM;
}

/* Receiving */

#define SESSION_IS_FULL "the agent has sent more than one run can keep"

static void count_hang(struct probe *probe, const struct exchange *exchange)
{
    struct line *line = session_line(probe);
    if (exchange->status)
        line->hangs = 0;
    else if (exchange->ending == ENDING_TIMED_OUT && ++line->hangs == WIRE_MAX_HANGS)
        session_give_up_on(probe, "it stopped answering");
}

static void end(struct transfer *transfer, enum ending ending, const char *trouble)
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

/* Counts the JSON in a body or an event. If it would not fit in memory, the transfer is ended. */
static bool make_room(struct transfer *transfer, struct span text)
{
    struct error error;
    if (!jsonx_count_fits(text, JSONX_MAX_VALUES, &error)) {
        error_prefix(&error, "the reply is too large");
        end(transfer, ENDING_ENDLESS, error.message);
        return false;
    }
    transfer->session->received_values += jsonx_count_values(text);
    if (transfer->session->received_values > WIRE_MAX_SESSION_VALUES) {
        end(transfer, ENDING_WITHHELD, SESSION_IS_FULL);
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

static void take_head(void *arg, const struct http_reply *reply)
{
    struct transfer *transfer = arg;
    struct exchange *exchange = &transfer->exchange;
    exchange->status = reply->status;
    headers_add_all(&exchange->headers, &reply->headers);
    exchange->is_stream = headers_have_media_type(&reply->headers, "text/event-stream");
    if (exchange->is_stream && exchange->operation == OP_CARD)
        end(transfer, ENDING_ENDLESS, "an event stream came, not a document");
    loop_stop(transfer->session->loop);
}

static void take_data(void *arg, struct span bytes)
{
    struct transfer *transfer = arg;
    struct exchange *exchange = &transfer->exchange;
    transfer->session->received_bytes += bytes.size;
    if (transfer->session->received_bytes > WIRE_MAX_SESSION_BYTES) {
        end(transfer, ENDING_WITHHELD, SESSION_IS_FULL);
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
            end(transfer, ENDING_ENDLESS, "the stream does not end: it has too many events");
            return;
        }
    }
}

static void take_end(void *arg, const struct http_reply *reply)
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
    end(transfer, endings[reply->outcome].ending, trouble);
    free(trouble);
}

/* Sending */

static bool is_named_origin(const struct session *session, const char *url)
{
    char *origin = session_origin_of(url);
    bool same = origin && !strcmp(origin, session->agent.origin);
    free(origin);
    return same;
}

bool wire_is_named_origin(const struct probe *probe, const char *url)
{
    return is_named_origin(probe->session, url);
}

const struct credentials *wire_credentials(const struct session *session,
                                           const struct draft *request)
{
    if (request->caller == CALLER_NOBODY || !is_named_origin(session, request->url))
        return NULL;
    return request->caller == CALLER_FIRST ? &session->options->first : &session->options->second;
}

uint64_t wire_timeout_ms(const struct probe *probe, enum operation operation)
{
    if (probe->session->options->timeout_ms)
        return probe->session->options->timeout_ms;
    return is_message(operation) || operation == OP_SUBSCRIBE ? SESSION_WORK_TIMEOUT_MS
                                                              : SESSION_REPLY_TIMEOUT_MS;
}

/* Counts a message, or says why the request is not to be sent. */
static const char *admit(struct probe *probe, enum operation operation)
{
    struct session *session = probe->session;
    if (session->stopping)
        return "interrupted";
    if (probe->interface && probe->interface->trouble && session->running)
        return probe->interface->trouble;
    if (probe->interface && !wire_has(probe->interface, operation))
        return "this interface has no such operation";
    if (!is_message(operation))
        return NULL;
    if (!session->allowance || session->end.messages_sent == session->end.messages_allowed) {
        session->end.messages_withheld++;
        return "it would take more messages than were announced";
    }
    session->allowance--;
    session->end.messages_sent++;
    return NULL;
}

static void dial(struct probe *probe, struct transfer *transfer)
{
    const struct session *session = probe->session;
    const struct draft *request = &transfer->exchange.request;
    const struct credentials *credentials = wire_credentials(session, request);
    struct headers headers = {0};
    headers_add_all(&headers, &request->headers);
    if (credentials)
        headers_add_all(&headers, &credentials->headers);
    const struct http_call_options options = {
        .method = request->method,
        .url = request->url,
        .headers = &headers,
        .body = span_of(request->text),
        .timeout_ms =
            request->timeout_ms ? request->timeout_ms : wire_timeout_ms(probe, request->operation),
        .max_reply_bytes = WIRE_MAX_REPLY_BYTES,
        .at_most_once = is_message(request->operation),
        .tls = credentials ? session->options->tls : session->options->anonymous_tls,
        .tls_versions = request->tls_versions,
        .no_link_local = !is_named_origin(session, request->url),
        .on_head = take_head,
        .on_data = take_data,
        .on_end = take_end,
        .arg = transfer,
    };
    transfer->call = http_call_start(session->client, &options);
    headers_release(&headers);
}

const struct exchange *wire_start(struct probe *probe, struct draft *draft)
{
    struct session *session = probe->session;
    struct error error;
    if (draft->text) {
        json_decref(draft->json);
        draft->json = jsonx_parse(span_of(draft->text), &error);
    } else if (draft->json) {
        draft->text = jsonx_dump(draft->json);
    }
    struct transfer *transfer = mem_alloc(sizeof *transfer);
    transfer->session = session;
    transfer->reader.tolerant = true;
    transfer->exchange = (struct exchange){probe->interface, draft->operation, draft->odd, *draft};
    *draft = (struct draft){0};
    session->transfers =
        mem_grow(session->transfers, session->transfer_count, sizeof(struct transfer *));
    session->transfers[session->transfer_count++] = transfer;
    const char *refusal = admit(probe, transfer->exchange.operation);
    char *origin = session_origin_of(transfer->exchange.request.url);
    if (refusal)
        end(transfer, ENDING_WITHHELD, refusal);
    else if (!origin) /* libcurl would guess at what was meant */
        end(transfer, ENDING_UNREACHABLE, "the URL is not http://HOST... or https://HOST...");
    else
        dial(probe, transfer);
    free(origin);
    return &transfer->exchange;
}

const struct exchange *wire_open(struct probe *probe, const struct request *request)
{
    struct draft draft = wire_draft(probe, request);
    return wire_start(probe, &draft);
}

const struct exchange *wire_call(struct probe *probe, const struct request *request)
{
    return wire_finish(probe, wire_open(probe, request));
}

/* Waiting. An open exchange has a timeout of its own, so only wire_wait needs a timer. */

static void await_news(struct transfer *transfer)
{
    if (transfer->session->stopping)
        end(transfer, ENDING_WITHHELD, "interrupted");
    else
        loop_run(transfer->session->loop);
}

const struct exchange *wire_finish(struct probe *probe, const struct exchange *exchange)
{
    (void)probe;
    while (exchange->ending == ENDING_OPEN)
        await_news(transfer_of(exchange));
    return exchange;
}

const struct event *wire_next(struct probe *probe, const struct exchange *exchange)
{
    (void)probe;
    struct transfer *transfer = transfer_of(exchange);
    while (transfer->events_taken == exchange->event_count && exchange->ending == ENDING_OPEN)
        await_news(transfer);
    return transfer->events_taken < exchange->event_count
               ? exchange->events[transfer->events_taken++]
               : NULL;
}

struct alarm {
    struct loop *loop;
    bool rang;
};

static void ring(void *arg)
{
    struct alarm *alarm = arg;
    alarm->rang = true;
    loop_stop(alarm->loop);
}

bool wire_wait(struct probe *probe, bool (*holds)(void *arg), void *arg, uint64_t timeout_ms)
{
    struct alarm alarm = {.loop = probe->loop};
    struct timer *timer = timer_new(probe->loop, ring, &alarm);
    uint64_t pause_ms = timeout_ms / PAUSES_IN_A_WAIT + 1;
    for (uint64_t waited_ms = 0; waited_ms < timeout_ms; waited_ms += pause_ms) {
        alarm.rang = false;
        timer_start(timer, pause_ms);
        while (!(holds && holds(arg)) && !alarm.rang && !probe->session->stopping)
            loop_run(probe->loop);
        if (!alarm.rang)
            break;
    }
    timer_free(timer);
    return holds && holds(arg);
}

void wire_close(struct probe *probe, const struct exchange *exchange)
{
    if (exchange->ending == ENDING_OPEN)
        end(transfer_of(exchange), probe->session->stopping ? ENDING_WITHHELD : ENDING_CLOSED,
            "the check hung up");
}

/* The record */

const struct exchange *wire_exchange_at(const struct probe *probe, size_t index)
{
    const struct session *session = probe->session;
    return index < session->transfer_count ? &session->transfers[index]->exchange : NULL;
}

void wire_close_all(struct session *session)
{
    struct probe probe = session_probe(session, NULL);
    for (size_t i = 0; i < session->transfer_count; i++)
        wire_close(&probe, &session->transfers[i]->exchange);
}

static void release_exchange(struct exchange *exchange)
{
    for (size_t i = 0; i < exchange->event_count; i++) {
        struct event *event = exchange->events[i];
        json_decref((json_t *)event->payload.json);
        free(event->name);
        free(event->data);
        free(event);
    }
    free(exchange->events);
    free(exchange->sse_error);
    free(exchange->trouble);
    json_decref((json_t *)exchange->reply.json);
    buf_release(&exchange->body);
    headers_release(&exchange->headers);
    headers_release(&exchange->request.headers);
    json_decref(exchange->request.json);
    free(exchange->request.text);
    free(exchange->request.url);
}

void wire_release(struct session *session)
{
    for (size_t i = 0; i < session->transfer_count; i++) {
        release_exchange(&session->transfers[i]->exchange);
        sse_strict_release(&session->transfers[i]->reader);
        free(session->transfers[i]);
    }
    free(session->transfers);
}
