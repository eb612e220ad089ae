/* Sends drafts and keeps each exchange. draft.c makes the drafts, and transfer.c receives. */
#include <string.h>

#include "harness/a2a/transfer.h"

/* Pauses are counted, not the clock, so a stall of this process is not held against the agent. */
#define PAUSES_IN_A_WAIT 100

static struct transfer *transfer_of(const struct exchange *exchange)
{
    return (struct transfer *)exchange;
}

static bool is_message(enum operation operation)
{
    return operation == OP_SEND || operation == OP_STREAM;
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
        /* uvicorn, for one, closes a connection after a 500 without saying so. libcurl then
         * repeats the next request, which a message must not be. */
        .at_most_once = is_message(request->operation),
        .new_connection = is_message(request->operation),
        .tls = credentials ? session->options->tls : session->options->anonymous_tls,
        .tls_versions = request->tls_versions,
        .no_link_local = !is_named_origin(session, request->url),
        .on_head = transfer_take_head,
        .on_data = transfer_take_data,
        .on_end = transfer_take_end,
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
        transfer_end(transfer, ENDING_WITHHELD, refusal);
    else if (!origin) /* libcurl would guess at what was meant */
        transfer_end(transfer, ENDING_UNREACHABLE,
                     "the URL is not http://HOST... or https://HOST...");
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
        transfer_end(transfer, ENDING_WITHHELD, "interrupted");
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
        transfer_end(transfer_of(exchange),
                     probe->session->stopping ? ENDING_WITHHELD : ENDING_CLOSED,
                     "the check hung up");
}

/* The record */

const struct exchange *wire_exchange_at(const struct probe *probe, size_t index)
{
    const struct session *session = probe->session;
    return index < session->transfer_count ? &session->transfers[index]->exchange : NULL;
}

const struct exchange *wire_find_twin(const struct probe *probe, enum operation operation)
{
    const struct exchange *twin = NULL, *exchange;
    for (size_t i = 0; (exchange = wire_exchange_at(probe, i)); i++) {
        if (exchange->interface == probe->interface && exchange->operation == operation &&
            !exchange->odd && (view_accepted(exchange) || !view_accepted(twin)))
            twin = exchange;
    }
    return twin;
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
