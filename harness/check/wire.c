#include "harness/check/wire.h"

#include "harness/check/engine.h"

/* Pauses are counted, not the clock, so a stall of this process is not held against the agent. */
#define PAUSES_IN_A_WAIT 100

/* Sending */

uint64_t wire_timeout_ms(const struct probe *probe, enum operation operation)
{
    if (probe->session->options->timeout_ms)
        return probe->session->options->timeout_ms;
    return operation_is_message(operation) || operation == OP_SUBSCRIBE ? SESSION_WORK_TIMEOUT_MS
                                                                        : SESSION_REPLY_TIMEOUT_MS;
}

/* Counts a message, or says why the request is not to be sent. */
static const char *admit(struct probe *probe, const struct draft *request, struct error *unfit)
{
    enum operation operation = request->operation;
    struct session *session = probe->session;
    if (session->stopping)
        return "interrupted";
    if (probe->interface && probe->interface->trouble && session->running)
        return probe->interface->trouble;
    if (probe->interface && !binding_offers(probe->interface, operation))
        return "this interface has no such operation";
    if (probe->interface && operation > OP_CARD &&
        !binding_can_carry(probe->interface->binding, request, unfit))
        return unfit->message;
    if (!operation_is_message(operation))
        return NULL;
    if (!session->allowance || session->end.messages_sent == session->end.messages_allowed) {
        session->end.messages_withheld++;
        return "it would take more messages than were announced";
    }
    session->allowance--;
    session->end.messages_sent++;
    return NULL;
}

static void on_head(void *arg, struct exchange *exchange)
{
    (void)exchange;
    loop_stop(((struct session *)arg)->loop);
}

static void on_event(void *arg, const struct event *event)
{
    struct probe probe = session_probe(arg, event->exchange->interface);
    for (size_t i = 0; probe.session->topics[i]; i++) {
        if (probe.session->topics[i]->on_event)
            probe.session->topics[i]->on_event(&probe, event);
    }
    loop_stop(probe.loop);
}

static void on_end(void *arg, struct exchange *exchange)
{
    struct probe probe = session_probe(arg, exchange->interface);
    struct line *line = exchange->interface ? session_line(&probe) : NULL;
    if (line && exchange->status)
        line->hangs = 0;
    else if (line && exchange->ending == ENDING_TIMED_OUT && ++line->hangs == WIRE_MAX_HANGS)
        session_give_up_on(&probe, "it stopped answering");
    /* While the card is being sought, observers would have no agent to go by. */
    for (size_t i = 0; probe.agent->card && probe.session->topics[i]; i++) {
        if (probe.session->topics[i]->on_exchange)
            probe.session->topics[i]->on_exchange(&probe, exchange);
    }
    loop_stop(probe.loop);
}

const struct exchange *wire_start(struct probe *probe, struct draft *draft)
{
    struct session *session = probe->session;
    const struct credentials *credentials = session_credentials(session, draft);
    const struct exchange_options options = {
        .client = session->client,
        .credentials = credentials ? &credentials->headers : NULL,
        .tls = credentials ? session->options->tls : session->options->anonymous_tls,
        .no_link_local = !agent_has_origin(probe->agent, draft->url),
        .timeout_ms = wire_timeout_ms(probe, draft->operation),
        .intake = &session->intake,
        .on_head = on_head,
        .on_event = on_event,
        .on_end = on_end,
        .arg = session,
    };
    struct exchange *exchange = exchange_new(probe->interface, draft, &options);
    session->exchanges =
        mem_grow(session->exchanges, session->exchange_count, sizeof(struct exchange *));
    session->exchanges[session->exchange_count++] = exchange;
    struct error unfit;
    const char *refusal = admit(probe, &exchange->request, &unfit);
    if (refusal)
        exchange_end(exchange, ENDING_WITHHELD, refusal);
    else
        binding_send(exchange);
    return exchange;
}

struct draft wire_draft(const struct probe *probe, const struct a2a_request *request)
{
    struct a2a_request whole = *request;
    if (!whole.text)
        whole.text = probe->agent->prompts.plain;
    return binding_draft(probe->interface, &whole);
}

const struct exchange *wire_open(struct probe *probe, const struct a2a_request *request)
{
    struct draft draft = wire_draft(probe, request);
    return wire_start(probe, &draft);
}

/* Waiting. An open exchange has a timeout of its own, so only wire_wait needs a timer. */

static void await_news(struct probe *probe, const struct exchange *exchange)
{
    if (probe->session->stopping)
        exchange_end((struct exchange *)exchange, ENDING_WITHHELD, "interrupted");
    else
        loop_run(probe->loop);
}

const struct exchange *wire_send(struct probe *probe, struct draft *draft)
{
    const struct exchange *exchange = wire_start(probe, draft);
    while (exchange->ending == ENDING_OPEN)
        await_news(probe, exchange);
    return exchange;
}

const struct exchange *wire_call(struct probe *probe, const struct a2a_request *request)
{
    struct draft draft = wire_draft(probe, request);
    return wire_send(probe, &draft);
}

const struct event *wire_next(struct probe *probe, const struct exchange *exchange)
{
    size_t *taken = &((struct exchange *)exchange)->events_taken;
    while (*taken == exchange->event_count && exchange->ending == ENDING_OPEN)
        await_news(probe, exchange);
    return *taken < exchange->event_count ? exchange->events[(*taken)++] : NULL;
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
    exchange_end((struct exchange *)exchange,
                 probe->session->stopping ? ENDING_WITHHELD : ENDING_CLOSED, "the check hung up");
}

/* The record */

const struct exchange *wire_exchange_at(const struct probe *probe, size_t index)
{
    const struct session *session = probe->session;
    return index < session->exchange_count ? session->exchanges[index] : NULL;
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

void wire_release(struct session *session)
{
    for (size_t i = 0; i < session->exchange_count; i++)
        exchange_free(session->exchanges[i]);
    free(session->exchanges);
    session->exchanges = NULL;
    session->exchange_count = 0;
    session->intake = (struct intake){0};
}
