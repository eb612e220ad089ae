#include "mocks/core/mock_exchange.h"

#include <assert.h>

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
    enum visit_ending ending;
};

struct visit {
    struct visit_host *host;
    struct visit *next, **link;     /* in host->waiting, if `link` is set */
    struct http_exchange *exchange; /* NULL once the reply has ended */
    const struct http_request *request;
    json_t *json;
    char *json_fault; /* NULL if there is `json` */
    struct journal *journal;
    struct journal_entry *entry;

    char *tags;
    struct headers headers; /* of the reply, until its status is stated */
    loop_callback *gone;
    void *gone_arg;

    bool blocked; /* by the waiter, by the timer, or for good */
    struct gate_waiter *waiter;
    struct timer *timer;
    struct step *queue;
    size_t queued, taken;
};

static void visit_free(struct visit *visit)
{
    if (visit->gone)
        visit->gone(visit->gone_arg);
    if (visit->link) {
        *visit->link = visit->next;
        if (visit->next)
            visit->next->link = visit->link;
    }
    if (visit->exchange)
        http_abort(visit->exchange, HTTP_ABORT_NOW);
    if (visit->entry)
        journal_end(visit->journal, visit->entry);
    for (size_t i = 0; i < visit->queued; i++) {
        json_decref((json_t *)visit->queue[i].condition);
        free((char *)visit->queue[i].name);
        free((char *)visit->queue[i].bytes.data);
    }
    free(visit->queue);
    free(visit->json_fault);
    free(visit->tags);
    headers_release(&visit->headers);
    gate_cancel(visit->waiter);
    timer_free(visit->timer);
    json_decref(visit->json);
    free(visit);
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

static void end(struct visit *visit, enum visit_ending ending)
{
    switch (ending) {
    case VISIT_END:
        http_stream_end(visit->exchange);
        break;
    case VISIT_CLOSE:
        http_abort(visit->exchange, HTTP_ABORT_CLOSE);
        break;
    case VISIT_RESET:
        http_abort(visit->exchange, HTTP_ABORT_RESET);
        break;
    case VISIT_HANG:
        visit->blocked = true;
        return;
    }
    visit->exchange = NULL;
}

static void perform(struct visit *visit, const struct step *step)
{
    struct visit_host *host = visit->host;
    assert(visit->exchange);
    if (visit->entry)
        record(visit->entry, step);
    switch (step->kind) {
    case STEP_WAIT:
        visit->waiter = gate_wait(host->gate, host->party, step->condition, resume, visit);
        visit->blocked = visit->waiter != NULL;
        break;
    case STEP_PAUSE:
        if (!visit->timer)
            visit->timer = timer_new(host->loop, resume, visit);
        timer_start(visit->timer, step->delay_ms);
        visit->blocked = true;
        break;
    case STEP_HEADER:
        http_add_header(visit->exchange, step->name, step->bytes.data);
        break;
    case STEP_RESPOND:
        http_respond(visit->exchange, step->status, step->name, step->bytes);
        visit->exchange = NULL;
        break;
    case STEP_BEGIN:
        http_stream_begin(visit->exchange, step->status, step->name);
        break;
    case STEP_WRITE:
        http_stream_write_chunk(visit->exchange, step->bytes);
        break;
    case STEP_END:
        end(visit, step->ending);
        break;
    }
}

static void resume(void *arg)
{
    struct visit *visit = arg;
    visit->waiter = NULL;
    visit->blocked = false;
    while (!visit->blocked && visit->taken < visit->queued)
        perform(visit, &visit->queue[visit->taken++]);
    if (!visit->exchange)
        visit_free(visit);
}

static void add_step(struct visit *visit, struct step step)
{
    if (!visit->blocked) {
        perform(visit, &step);
        if (visit->link && !visit->exchange)
            visit_free(visit);
        return;
    }
    if (step.condition)
        step.condition = jsonx_share(step.condition);
    step.name = mem_strdup(step.name);
    step.bytes.data = span_copy(step.bytes);
    visit->queue = mem_grow(visit->queue, visit->queued, sizeof *visit->queue);
    visit->queue[visit->queued++] = step;
}

void visit_wait_for(struct visit *visit, const json_t *condition)
{
    if (condition && visit->host->gate)
        add_step(visit, (struct step){STEP_WAIT, .condition = condition});
}

void visit_pause(struct visit *visit, uint64_t delay_ms)
{
    if (delay_ms)
        add_step(visit, (struct step){STEP_PAUSE, .delay_ms = delay_ms});
}

void visit_add_header(struct visit *visit, const char *name, const char *value)
{
    headers_add(&visit->headers, name, value);
}

void visit_tag(struct visit *visit, const char *tags)
{
    free(visit->tags);
    visit->tags = mem_strdup(tags);
}

void visit_hold(struct visit *visit, loop_callback *gone, void *arg)
{
    visit->gone = gone;
    visit->gone_arg = arg;
}

void visit_reply_release(struct visit_reply *reply)
{
    headers_release(&reply->headers);
    buf_release(&reply->body);
}

static void add_head(struct visit *visit, const struct headers *headers, struct step step)
{
    for (size_t i = 0; i < headers->count; i++) {
        const struct header *field = &headers->fields[i];
        add_step(visit,
                 (struct step){STEP_HEADER, .name = field->name, .bytes = span_of(field->value)});
    }
    add_step(visit, step);
}

/* States the headers and then `step`, which has the status, as the host's `tamper` leaves them. */
static void start_reply(struct visit *visit, struct step step)
{
    struct visit_reply reply = {.status = step.status, .headers = visit->headers};
    visit->headers = (struct headers){0};
    if (visit->host->tamper) {
        if (step.name)
            headers_add(&reply.headers, "Content-Type", step.name);
        buf_add(&reply.body, step.bytes);
        visit->host->tamper(visit->host->arg, visit->tags, &reply);
        step = (struct step){step.kind, .status = reply.status, .bytes = buf_span(&reply.body)};
    }
    add_head(visit, &reply.headers, step);
    visit_reply_release(&reply);
}

void visit_respond(struct visit *visit, int status, const char *content_type, struct span body)
{
    start_reply(visit,
                (struct step){STEP_RESPOND, .status = status, .name = content_type, .bytes = body});
}

void visit_begin(struct visit *visit, int status, const char *content_type)
{
    start_reply(visit, (struct step){STEP_BEGIN, .status = status, .name = content_type});
}

void visit_write(struct visit *visit, struct span bytes)
{
    if (bytes.size)
        add_step(visit, (struct step){STEP_WRITE, .bytes = bytes});
}

void visit_end(struct visit *visit, enum visit_ending ending)
{
    add_step(visit, (struct step){STEP_END, .ending = ending});
}

enum visit_ending visit_ending_named(const char *word)
{
    struct span name = span_of(word);
    if (span_is(name, "close"))
        return VISIT_CLOSE;
    if (span_is(name, "reset"))
        return VISIT_RESET;
    return span_is(name, "hang") ? VISIT_HANG : VISIT_END;
}

/* The request and its entry */

const struct http_request *visit_request(const struct visit *visit)
{
    return visit->request;
}

const json_t *visit_json(const struct visit *visit)
{
    return visit->json;
}

const char *visit_json_fault(const struct visit *visit)
{
    return visit->json_fault;
}

struct journal_entry *visit_entry(const struct visit *visit)
{
    return visit->entry;
}

/* The host */

static void on_client_gone(void *arg)
{
    struct visit *visit = arg;
    if (visit->entry)
        visit->entry->abandoned = true;
    visit_free(visit);
}

static void keep_waiting(struct visit *visit)
{
    assert(visit->blocked || visit->gone);
    visit->link = &visit->host->waiting;
    visit->next = *visit->link;
    if (visit->next)
        visit->next->link = &visit->next;
    *visit->link = visit;
    http_on_client_gone(visit->exchange, on_client_gone, visit);
}

static void on_request(void *arg, struct http_exchange *exchange,
                       const struct http_request *request)
{
    struct visit_host *host = arg;
    if (host->journal && journal_is_full(host->journal)) {
        http_respond(exchange, 507, "text/plain", span_of("The mock's journal is full.\n"));
        return;
    }
    struct error not_json;
    struct visit *visit = mem_alloc(sizeof *visit);
    visit->host = host;
    visit->exchange = exchange;
    visit->request = request;
    visit->json = body_parse(request, &not_json);
    visit->json_fault = visit->json ? NULL : mem_strdup(not_json.message);
    visit->journal = host->journal;
    if (host->journal) {
        visit->entry = journal_begin(host->journal, host->party, request);
        visit->entry->json = json_incref(visit->json);
    }
    host->handler(host->arg, visit);
    if (visit->exchange)
        keep_waiting(visit);
    else
        visit_free(visit);
}

bool visit_host_listen(struct visit_host *host, struct loop *loop, int port, struct error *error)
{
    const struct http_server_options options = {
        .port = port,
        .max_body_bytes = MOCK_MAX_REQUEST_BYTES,
        .tls = host->tls.files,
        .require_client_cert = host->tls.require_client_cert,
        .handler = on_request,
        .arg = host,
    };
    host->loop = loop;
    host->server = http_server_new(loop, &options, error);
    return host->server != NULL;
}

char *visit_host_url(const struct visit_host *host, const char *path)
{
    return buf_format("%s://127.0.0.1:%d%s", host->tls.files ? "https" : "http",
                      http_server_port(host->server), path);
}

/* Dropping one visit may end others, so each is taken from the head. */
void visit_host_drop_all(struct visit_host *host)
{
    while (host->waiting) {
        struct visit *visit = host->waiting;
        visit_free(visit);
        assert(host->waiting != visit);
    }
}

void visit_host_release(struct visit_host *host)
{
    visit_host_drop_all(host);
    http_server_free(host->server);
    host->server = NULL;
}
