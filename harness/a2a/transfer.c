#include "harness/a2a/transfer.h"

#include "harness/a2a/view.h"
#include "harness/traffic/sse_strict.h"
#include "src/base/jsonx_count.h"

struct transfer {
    struct exchange *exchange; /* NULL once it has hung up, as it may in any callback */
    struct http_call *call;
    struct sse_strict reader;
    bool is_reading; /* take_data is running, and frees a transfer that has hung up */
};

static void hang_up(void *arg)
{
    struct transfer *transfer = arg;
    http_call_cancel(transfer->call);
    transfer->call = NULL;
    transfer->exchange = NULL;
    if (transfer->is_reading)
        return;
    sse_strict_release(&transfer->reader);
    free(transfer);
}

bool transfer_take_in(struct exchange *exchange, size_t bytes, size_t values)
{
    struct intake *intake = exchange->options.intake;
    if (!intake)
        return true;
    intake->bytes += bytes;
    intake->values += values;
    if (bytes ? intake->bytes <= INTAKE_MAX_BYTES : intake->values <= INTAKE_MAX_VALUES)
        return true;
    intake->is_full = true;
    exchange_end(exchange, ENDING_WITHHELD, INTAKE_IS_FULL);
    return false;
}

/* The same for the JSON in a body or an event, which must also fit in memory. */
static bool make_room(struct exchange *exchange, struct span text)
{
    struct error error;
    if (jsonx_count_fits(text, JSONX_MAX_VALUES, &error))
        return transfer_take_in(exchange, 0, jsonx_count_values(text));
    error_prefix(&error, "the reply is too large");
    exchange_end(exchange, ENDING_ENDLESS, error.message);
    return false;
}

void transfer_add_event(struct exchange *exchange, struct span name, struct span data)
{
    struct error not_json;
    if (exchange->event_count == EXCHANGE_MAX_EVENTS) {
        exchange_end(exchange, ENDING_ENDLESS, "the stream does not end: it has too many events");
        return;
    }
    if (!make_room(exchange, data))
        return;
    struct event *event = mem_alloc(sizeof *event);
    *event = (struct event){
        .exchange = exchange,
        .index = exchange->event_count,
        .name = span_copy(name),
        .data = span_copy(data),
        .payload = view_payload(exchange->interface, exchange->operation, exchange->status,
                                jsonx_parse(data, &not_json)),
    };
    exchange->events = mem_grow(exchange->events, exchange->event_count, sizeof(struct event *));
    exchange->events[exchange->event_count++] = event;
    if (exchange->options.on_event)
        exchange->options.on_event(exchange->options.arg, event);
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
    struct exchange *exchange = ((struct transfer *)arg)->exchange;
    exchange->status = reply->status;
    headers_add_all(&exchange->headers, &reply->headers);
    exchange->is_stream = headers_have_media_type(&reply->headers, "text/event-stream");
    if (exchange->is_stream && exchange->operation == OP_CARD)
        exchange_end(exchange, ENDING_ENDLESS, "an event stream came, not a document");
    else if (exchange->options.on_head)
        exchange->options.on_head(exchange->options.arg, exchange);
}

static void take_data(void *arg, struct span bytes)
{
    struct transfer *transfer = arg;
    struct exchange *exchange = transfer->exchange;
    if (!transfer_take_in(exchange, bytes.size, 0))
        return;
    buf_add(&exchange->body, bytes);
    transfer->is_reading = true;
    while (transfer->exchange && exchange->interface && exchange->is_stream &&
           !exchange->sse_error) {
        struct sse_strict_event event;
        struct error error;
        enum sse_strict_result result = sse_strict_next(&transfer->reader, &bytes, &event, &error);
        if (result == SSE_STRICT_MORE)
            break;
        if (result == SSE_STRICT_INVALID)
            exchange->sse_error = mem_strdup(error.message);
        else if (!is_keep_alive(&event))
            transfer_add_event(exchange, event.name, event.data);
    }
    transfer->is_reading = false;
    if (!transfer->exchange)
        hang_up(transfer);
}

void transfer_end(struct exchange *exchange, const struct http_reply *reply)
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
    const char *words = endings[reply->outcome].words;
    if (!words && !exchange->is_stream && !make_room(exchange, buf_span(&exchange->body)))
        return;
    char *trouble = words ? buf_format("%s: %s", words, reply->error.message) : NULL;
    exchange_end(exchange, endings[reply->outcome].ending, trouble);
    free(trouble);
}

static void take_end(void *arg, const struct http_reply *reply)
{
    struct transfer *transfer = arg;
    struct exchange *exchange = transfer->exchange;
    struct error error;
    if (reply->outcome == HTTP_COMPLETE && exchange->is_stream && !exchange->sse_error &&
        !sse_strict_end(&transfer->reader, &error))
        exchange->sse_error = mem_strdup(error.message);
    transfer_end(exchange, reply);
}

size_t transfer_max_bytes(const struct exchange *exchange)
{
    size_t given = exchange->options.max_reply_bytes;
    return given ? given : EXCHANGE_MAX_REPLY_BYTES;
}

struct http_call_options transfer_options(const struct exchange *exchange, struct headers *headers)
{
    const struct draft *request = &exchange->request;
    const struct exchange_options *given = &exchange->options;
    headers_add_all(headers, &request->headers);
    if (given->credentials)
        headers_add_all(headers, given->credentials);
    return (struct http_call_options){
        .method = request->method,
        .url = request->url,
        .headers = headers,
        .body = request->body.size ? buf_span(&request->body) : (struct span){0},
        .timeout_ms = given->timeout_ms,
        .max_reply_bytes = transfer_max_bytes(exchange),
        /* uvicorn, for one, closes a connection after a 500 without saying so. libcurl then
         * repeats the next request, which a message must not be. */
        .at_most_once = operation_is_message(request->operation),
        .new_connection = operation_is_message(request->operation),
        .tls = given->tls,
        .tls_versions = request->tls_versions,
        .no_link_local = given->no_link_local,
    };
}

void transfer_dial(struct exchange *exchange)
{
    struct transfer *transfer = mem_alloc(sizeof *transfer);
    *transfer = (struct transfer){exchange, .reader.tolerant = true};
    struct headers headers = {0};
    struct http_call_options options = transfer_options(exchange, &headers);
    options.on_head = take_head;
    options.on_data = take_data;
    options.on_end = take_end;
    options.arg = transfer;
    exchange->call = transfer;
    exchange->hang_up = hang_up;
    transfer->call = http_call_start(exchange->options.client, &options);
    headers_release(&headers);
}
