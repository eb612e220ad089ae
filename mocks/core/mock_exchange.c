#include "mocks/core/mock_exchange.h"

#include <assert.h>

#include "mocks/core/mock_carrier.h"

enum step_kind {
    STEP_WAIT,
    STEP_PAUSE,
    STEP_HEADER,
    STEP_RESPOND,
    STEP_BEGIN,
    STEP_WRITE,
    STEP_END,
};

/* A step borrows what it points to, until it is queued. */
struct step {
    enum step_kind kind;
    const json_t *condition;
    uint64_t delay_ms;
    int status;
    const char *name;  /* a header's, or a content type */
    struct span bytes; /* a body, a write, or a header's value with a NUL after it */
    enum mock_exchange_ending ending;
};

struct mock_exchange {
    struct mock_host *host;
    struct mock_exchange *next, **link; /* in host->waiting, if `link` is set */
    const struct mock_carrier *carrier;
    void *line; /* the carrier's; NULL once the reply has ended */
    const struct http_request *request;
    json_t *json;
    char *json_flaw; /* NULL if there is `json` */
    struct journal *journal;
    struct journal_entry *entry;

    char *tags;
    struct headers headers; /* of the reply, until its status is stated */
    loop_callback *gone;
    void *gone_arg;

    bool blocked; /* by the waiter, by the timer, or for good */
    struct wait_for_waiter *waiter;
    struct timer *timer;
    struct step *queue;
    size_t queued, taken;
};

static void mock_exchange_free(struct mock_exchange *exchange)
{
    if (exchange->gone)
        exchange->gone(exchange->gone_arg);
    if (exchange->link) {
        *exchange->link = exchange->next;
        if (exchange->next)
            exchange->next->link = exchange->link;
    }
    if (exchange->line)
        exchange->carrier->drop(exchange->line);
    if (exchange->entry)
        journal_end(exchange->journal, exchange->entry);
    for (size_t i = 0; i < exchange->queued; i++) {
        json_decref((json_t *)exchange->queue[i].condition);
        free((char *)exchange->queue[i].name);
        free((char *)exchange->queue[i].bytes.data);
    }
    free(exchange->queue);
    free(exchange->json_flaw);
    free(exchange->tags);
    headers_release(&exchange->headers);
    wait_for_cancel(exchange->waiter);
    timer_free(exchange->timer);
    json_decref(exchange->json);
    free(exchange);
}

/* Steps */

static void resume(void *arg);

static void record(struct journal_entry *entry, const struct step *step)
{
    if (step->kind == STEP_HEADER) {
        headers_add(&entry->reply_headers, step->name, step->bytes.data);
        return;
    }
    if (step->status)
        entry->status = step->status;
    if (step->name)
        headers_add(&entry->reply_headers, "Content-Type", step->name);
    buf_add(&entry->reply, step->bytes);
}

static void end(struct mock_exchange *exchange, enum mock_exchange_ending ending)
{
    exchange->blocked = ending == MOCK_HANG;
    if (exchange->blocked)
        return;
    exchange->carrier->end(exchange->line, ending);
    exchange->line = NULL;
}

static void perform(struct mock_exchange *exchange, const struct step *step)
{
    struct mock_host *host = exchange->host;
    assert(exchange->line);
    if (exchange->entry)
        record(exchange->entry, step);
    switch (step->kind) {
    case STEP_WAIT:
        exchange->waiter =
            wait_for_condition(host->wait_for, host->party, step->condition, resume, exchange);
        exchange->blocked = exchange->waiter != NULL;
        break;
    case STEP_PAUSE:
        if (!exchange->timer)
            exchange->timer = timer_new(host->loop, resume, exchange);
        timer_start(exchange->timer, step->delay_ms);
        exchange->blocked = true;
        break;
    case STEP_HEADER:
        exchange->carrier->add_header(exchange->line, step->name, step->bytes.data);
        break;
    case STEP_RESPOND:
        exchange->carrier->respond(exchange->line, step->status, step->name, step->bytes);
        exchange->line = NULL;
        break;
    case STEP_BEGIN:
        exchange->carrier->begin(exchange->line, step->status, step->name);
        break;
    case STEP_WRITE:
        exchange->carrier->write(exchange->line, step->bytes);
        break;
    case STEP_END:
        end(exchange, step->ending);
        break;
    }
}

static void resume(void *arg)
{
    struct mock_exchange *exchange = arg;
    exchange->waiter = NULL;
    exchange->blocked = false;
    while (!exchange->blocked && exchange->taken < exchange->queued)
        perform(exchange, &exchange->queue[exchange->taken++]);
    if (!exchange->line)
        mock_exchange_free(exchange);
}

static void add_step(struct mock_exchange *exchange, struct step step)
{
    if (!exchange->blocked) {
        perform(exchange, &step);
        if (exchange->link && !exchange->line)
            mock_exchange_free(exchange);
        return;
    }
    if (step.condition)
        step.condition = jsonx_share(step.condition);
    step.name = mem_strdup(step.name);
    step.bytes.data = span_copy(step.bytes);
    exchange->queue = mem_grow(exchange->queue, exchange->queued, sizeof *exchange->queue);
    exchange->queue[exchange->queued++] = step;
}

void mock_exchange_wait_for(struct mock_exchange *exchange, const json_t *condition)
{
    if (condition && exchange->host->wait_for)
        add_step(exchange, (struct step){STEP_WAIT, .condition = condition});
}

void mock_exchange_pause(struct mock_exchange *exchange, uint64_t delay_ms)
{
    if (delay_ms)
        add_step(exchange, (struct step){STEP_PAUSE, .delay_ms = delay_ms});
}

void mock_exchange_add_header(struct mock_exchange *exchange, const char *name, const char *value)
{
    headers_add(&exchange->headers, name, value);
}

void mock_exchange_tag(struct mock_exchange *exchange, const char *tags)
{
    free(exchange->tags);
    exchange->tags = mem_strdup(tags);
}

void mock_exchange_hold(struct mock_exchange *exchange, loop_callback *gone, void *arg)
{
    exchange->gone = gone;
    exchange->gone_arg = arg;
}

void mock_reply_release(struct mock_reply *reply)
{
    headers_release(&reply->headers);
    buf_release(&reply->body);
}

static void add_head(struct mock_exchange *exchange, const struct headers *headers,
                     struct step step)
{
    for (size_t i = 0; i < headers->count; i++) {
        const struct header *field = &headers->fields[i];
        add_step(exchange,
                 (struct step){STEP_HEADER, .name = field->name, .bytes = span_of(field->value)});
    }
    add_step(exchange, step);
}

/* States the headers and then `step`, which has the status, as the host's `tamper` leaves them. */
static void start_reply(struct mock_exchange *exchange, struct step step)
{
    struct mock_reply reply = {.status = step.status, .headers = exchange->headers};
    exchange->headers = (struct headers){0};
    if (exchange->host->tamper) {
        if (step.name)
            headers_add(&reply.headers, "Content-Type", step.name);
        buf_add(&reply.body, step.bytes);
        exchange->host->tamper(exchange->host->arg, exchange->tags, &reply);
        step = (struct step){step.kind, .status = reply.status, .bytes = buf_span(&reply.body)};
    }
    add_head(exchange, &reply.headers, step);
    mock_reply_release(&reply);
}

void mock_exchange_respond(struct mock_exchange *exchange, int status, const char *content_type,
                           struct span body)
{
    start_reply(exchange,
                (struct step){STEP_RESPOND, .status = status, .name = content_type, .bytes = body});
}

void mock_exchange_begin(struct mock_exchange *exchange, int status, const char *content_type)
{
    start_reply(exchange, (struct step){STEP_BEGIN, .status = status, .name = content_type});
}

void mock_exchange_write(struct mock_exchange *exchange, struct span bytes)
{
    if (bytes.size)
        add_step(exchange, (struct step){STEP_WRITE, .bytes = bytes});
}

void mock_exchange_end(struct mock_exchange *exchange, enum mock_exchange_ending ending)
{
    add_step(exchange, (struct step){STEP_END, .ending = ending});
}

enum mock_exchange_ending mock_exchange_ending_named(const char *word)
{
    struct span name = span_of(word);
    if (span_is(name, "close"))
        return MOCK_CLOSE;
    if (span_is(name, "reset"))
        return MOCK_RESET;
    return span_is(name, "hang") ? MOCK_HANG : MOCK_END;
}

/* The request and its entry */

const struct http_request *mock_exchange_request(const struct mock_exchange *exchange)
{
    return exchange->request;
}

const json_t *mock_exchange_json(const struct mock_exchange *exchange)
{
    return exchange->json;
}

const char *mock_exchange_json_flaw(const struct mock_exchange *exchange)
{
    return exchange->json_flaw;
}

struct journal_entry *mock_exchange_entry(const struct mock_exchange *exchange)
{
    return exchange->entry;
}

/* The host */

static void on_client_gone(void *arg)
{
    struct mock_exchange *exchange = arg;
    if (exchange->entry)
        exchange->entry->abandoned = true;
    mock_exchange_free(exchange);
}

static void keep_waiting(struct mock_exchange *exchange)
{
    assert(exchange->blocked || exchange->gone);
    exchange->link = &exchange->host->waiting;
    exchange->next = *exchange->link;
    if (exchange->next)
        exchange->next->link = &exchange->next;
    *exchange->link = exchange;
    exchange->carrier->on_gone(exchange->line, on_client_gone, exchange);
}

void mock_host_receive(struct mock_host *host, const struct mock_arrival *arrival)
{
    if (host->journal && journal_is_full(host->journal)) {
        arrival->carrier->respond(arrival->line, 507, "text/plain",
                                  span_of("The mock's journal is full.\n"));
        json_decref(arrival->json);
        return;
    }
    struct mock_exchange *exchange = mem_alloc(sizeof *exchange);
    exchange->host = host;
    exchange->carrier = arrival->carrier;
    exchange->line = arrival->line;
    exchange->request = arrival->request;
    exchange->json = arrival->json;
    exchange->json_flaw = exchange->json ? NULL : mem_strdup(arrival->json_flaw);
    exchange->journal = host->journal;
    if (host->journal) {
        exchange->entry = journal_begin(host->journal, host->party, arrival->request);
        exchange->entry->json = json_incref(exchange->json);
    }
    arrival->handler(arrival->arg, exchange);
    if (exchange->line)
        keep_waiting(exchange);
    else
        mock_exchange_free(exchange);
}

/* Dropping one exchange may end others, so each is taken from the head. */
void mock_host_drop_all(struct mock_host *host)
{
    while (host->waiting) {
        struct mock_exchange *exchange = host->waiting;
        mock_exchange_free(exchange);
        assert(host->waiting != exchange);
    }
}

void mock_host_release(struct mock_host *host)
{
    mock_host_drop_all(host);
    http_server_free(host->server);
    host->server = NULL;
}
