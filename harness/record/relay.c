#include "harness/record/relay.h"

#include <string.h>

#include "src/base/timestamp.h"

/* Fields that describe one connection, and so are neither passed on nor recorded. */
static bool is_for_one_hop(const char *name)
{
    static const char *const names[] = {
        "Connection", "Content-Length", "Expect", "Host", "Keep-Alive", "TE", "Transfer-Encoding",
        "Upgrade",

        /* Secrets cannot be found in a compressed body, so none is asked for. */
        "Accept-Encoding"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_is_ignoring_case(span_of(name), names[i]))
            return true;
    return false;
}

static void copy_headers(struct headers *to, const struct headers *from)
{
    for (size_t i = 0; i < from->count; i++)
        if (!is_for_one_hop(from->fields[i].name))
            headers_add(to, from->fields[i].name, from->fields[i].value);
}

static bool is_compressed(const struct headers *headers)
{
    const char *encoding = headers_get(headers, "Content-Encoding");
    return encoding && !span_is_ignoring_case(span_of(encoding), "identity");
}

static void report(struct relay *relay, enum proxy_trouble trouble, const char *reason)
{
    const struct proxy_options *options = &relay->proxy->options;
    char *message = buf_format("%s is not recorded: %s", relay->summary, reason);
    options->on_trouble(options->arg, trouble, message);
    free(message);
}

/* Ends the client's side with an error of our own, and forgets the exchange. */
static void leave_out(struct relay *relay, enum proxy_trouble trouble, int status,
                      const char *reason)
{
    http_call_cancel(relay->call);
    json_t *body = json_pack("{so}", "error", jsonx_format("assay record: %s", reason));
    delivery_refuse(&relay->delivery, status, body);
    json_decref(body);
    fixture_exchange_release(&relay->record);
    report(relay, trouble, reason);
}

/* Counts bytes towards the recording's limits. If they do not fit, the relay is ended. */
static bool make_room(struct relay *relay, size_t bytes, size_t chunks)
{
    struct proxy *proxy = relay->proxy;
    proxy->total_bytes += bytes;
    proxy->total_chunks += chunks;
    struct error limit;
    if (proxy->count > proxy->options.max_exchanges)
        error_set(&limit, "the limit is %zu exchanges", proxy->options.max_exchanges);
    else if (proxy->total_bytes > proxy->options.max_total_bytes)
        error_set(&limit, "the limit is %zu bytes in all", proxy->options.max_total_bytes);
    else if (proxy->total_chunks > FIXTURE_MAX_CHUNKS)
        error_set(&limit, "the limit is %d chunks in all", FIXTURE_MAX_CHUNKS);
    else
        return true;
    leave_out(relay, PROXY_FULL, 507, limit.message);
    return false;
}

/* Only a stream can be cut, so a reply of a stated length becomes one of a single piece. */
static void mark_as_cut(struct fixture_response *response)
{
    response->cut = true;
    if (response->chunked)
        return;
    struct buf held = response->body;
    response->body = (struct buf){0};
    response->chunked = true;
    fixture_response_add(response, buf_span(&held));
    buf_release(&held);
}

static void note_end(struct relay *relay)
{
    if (relay->proxy->options.arrivals)
        relay->record.ended = *relay->proxy->options.arrivals;
    relay->record.ended_ms = timestamp_now_ms();
}

/* Ends a relay whose reply has at least begun. */
static void conclude(struct relay *relay, bool whole)
{
    struct fixture_response *response = &relay->record.response;
    if (!whole)
        mark_as_cut(response);
    note_end(relay);
    delivery_finish(&relay->delivery, &relay->record);

    char *summary = buf_format("%s: HTTP %d, %zu bytes%s", relay->summary, response->status,
                               response->body.size, whole ? "" : ", cut short");
    relay->proxy->options.on_recorded(relay->proxy->options.arg, summary);
    free(summary);
}

static void on_head(void *arg, const struct http_reply *reply)
{
    struct relay *relay = arg;
    if (reply->status < 200 || reply->status > 599) {
        leave_out(relay, PROXY_LEFT_OUT, 502, "the reply's status is not from 200 to 599");
        return;
    }
    if (is_compressed(&reply->headers)) {
        leave_out(relay, PROXY_LEFT_OUT, 502, "a compressed reply cannot be searched for secrets");
        return;
    }
    if (relay->proxy->options.arrivals)
        relay->record.answered = *relay->proxy->options.arrivals;
    relay->record.response.status = reply->status;
    copy_headers(&relay->record.response.headers, &reply->headers);
    bool has_body = reply->status != 204 && reply->status != 304 &&
                    strcmp(relay->record.request.method, "HEAD") != 0;
    relay->record.response.chunked = has_body && !headers_get(&reply->headers, "Content-Length");
    int64_t length; /* so that a large body is not moved as it grows */
    if (has_body &&
        span_to_integer(span_of(headers_get(&reply->headers, "Content-Length")), &length) &&
        length > 0 && length <= (int64_t)FIXTURE_MAX_BODY_BYTES)
        buf_reserve(&relay->record.response.body, (size_t)length);
    delivery_advance(&relay->delivery, &relay->record);
}

static void on_data(void *arg, struct span bytes)
{
    struct relay *relay = arg;
    struct fixture_response *response = &relay->record.response;
    if (!make_room(relay, bytes.size, response->chunked))
        return;
    fixture_response_add(response, bytes);
    delivery_advance(&relay->delivery, &relay->record);
}

static void stand_in(struct relay *relay, const char *reason)
{
    struct fixture_response *response = &relay->record.response;
    json_t *body = json_pack("{so}", "error", jsonx_format("assay record: %s", reason));
    response->status = 502;
    headers_add(&response->headers, "Content-Type", "application/json");
    jsonx_write(&response->body, body);
    json_decref(body);
    conclude(relay, true);
}

static void on_lingered(void *arg)
{
    conclude(arg, true);
}

static void linger(struct relay *relay)
{
    relay->linger = timer_new(relay->proxy->loop, on_lingered, relay);
    timer_start(relay->linger, relay->proxy->options.linger_ms);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct relay *relay = arg;
    if (reply->outcome == HTTP_TOO_LARGE)
        leave_out(relay, PROXY_LEFT_OUT, 502, reply->error.message);
    else if (!relay->record.response.status && relay->proxy->options.keeps_failures)
        stand_in(relay, reply->error.message);
    else if (!relay->record.response.status)
        leave_out(relay, PROXY_NO_REPLY, 502, reply->error.message);
    else if (reply->outcome == HTTP_COMPLETE && relay->record.response.chunked &&
             relay->proxy->options.linger_ms)
        linger(relay);
    else
        conclude(relay, reply->outcome == HTTP_COMPLETE);
}

/* The client has seen nothing of the reply, so none is kept. The status only fills the format. */
static void keep_as_unanswered(struct relay *relay)
{
    http_call_cancel(relay->call);
    fixture_response_release(&relay->record.response);
    relay->record.response = (struct fixture_response){.status = 504, .abandoned = true};
    note_end(relay);
    http_abort(relay->delivery.client, HTTP_ABORT_CLOSE);
    relay->delivery.client = NULL;
    char *summary = buf_format("%s: no reply while it was awaited", relay->summary);
    relay->proxy->options.on_recorded(relay->proxy->options.arg, summary);
    free(summary);
}

void relay_interrupt(void *arg)
{
    struct relay *relay = arg;
    relay->record.response.abandoned = relay->proxy->options.keeps_waits && !relay->linger;
    if (relay->record.response.abandoned && !relay->delivery.has_begun) {
        keep_as_unanswered(relay);
        return;
    }
    if (!relay->record.response.status) {
        leave_out(relay, PROXY_NO_REPLY, 502, "it had no reply yet");
        return;
    }
    if (relay->linger)
        timer_stop(relay->linger);
    else
        http_call_cancel(relay->call);
    conclude(relay, relay->linger != NULL);
}

/* A new string: `target` without the endpoint's path, so that it replays under any other. */
static char *below_endpoint(const struct proxy *proxy, const char *target)
{
    if (!span_equal(span_slice(span_of(target), 0, proxy->path.size), proxy->path))
        return mem_strdup(target);
    const char *rest = target + proxy->path.size;
    if (!*rest || *rest == '?')
        return buf_format("/%s", rest);
    return mem_strdup(*rest == '/' ? rest : target);
}

static void forward(struct relay *relay, const char *origin, const struct http_request *request)
{
    struct proxy *proxy = relay->proxy;
    struct fixture_request *copy = &relay->record.request;
    relay->record.party = mem_strdup(proxy->options.party);
    copy->method = mem_strdup(request->method);
    copy->target = below_endpoint(proxy, request->target);
    copy_headers(&copy->headers, &request->headers);
    buf_add(&copy->body, buf_span(&request->body));
    if (proxy->options.arrivals)
        relay->record.arrival = ++*proxy->options.arrivals;
    relay->record.arrived_ms = timestamp_now_ms();
    struct error refusal;
    if (proxy->options.admit && !proxy->options.admit(proxy->options.arg, copy, &refusal)) {
        leave_out(relay, PROXY_REFUSED, 400, refusal.message);
        return;
    }

    bool has_body = request->body.size || headers_get(&request->headers, "Content-Length");
    char *moved = proxy->options.locate ? proxy->options.locate(proxy->options.arg, request) : NULL;
    struct fixture_request onward = {0};
    detour_restore(&proxy->detour, moved ? moved : request->target, copy, &onward);
    if (proxy->detour.ways_back) /* a token that holds an address has two spellings */
        redactor_learn_request(proxy->options.redactor, onward.target, &onward.headers,
                               buf_span(&onward.body));
    char *url = buf_format("%s%s", origin, onward.target);
    free(moved);
    relay->call = http_call_start(
        proxy->client,
        &(struct http_call_options){.method = request->method,
                                    .url = url,
                                    .headers = &onward.headers,
                                    .body = has_body ? buf_span(&onward.body) : (struct span){0},
                                    .max_reply_bytes = FIXTURE_MAX_BODY_BYTES,
                                    .at_most_once = true,
                                    .on_head = on_head,
                                    .on_data = on_data,
                                    .on_end = on_end,
                                    .arg = relay});
    http_on_client_gone(relay->delivery.client, relay_interrupt, relay);
    if (!proxy->options.keeps_own_address) {
        struct buf sent = copy->body;
        copy->body = onward.body;
        onward.body = sent;
    }
    fixture_request_release(&onward);
    free(url);
}

void relay_begin(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    const struct door *door = arg;
    struct proxy *proxy = door->proxy;
    struct redactor *redactor = proxy->options.redactor;
    redactor_learn_request(redactor, request->target, &request->headers, buf_span(&request->body));
    struct relay *relay = mem_alloc(sizeof *relay);
    relay->proxy = proxy;
    relay->delivery = (struct delivery){&proxy->detour, exchange};
    char *path = redactor_clean(redactor, span_of(request->path));
    relay->summary = buf_format("%s %s", request->method, path);
    free(path);
    proxy->relays = mem_grow(proxy->relays, proxy->count, sizeof *proxy->relays);
    proxy->relays[proxy->count++] = relay;

    /* Joined to the origin, any other target could name another host. */
    if (request->target[0] != '/')
        leave_out(relay, PROXY_LEFT_OUT, 400, "the request's target must be a path");
    else if (request->body_too_large)
        leave_out(relay, PROXY_LEFT_OUT, 413, "the request is over the limit for one body");
    else if (is_compressed(&request->headers))
        leave_out(relay, PROXY_LEFT_OUT, 415,
                  "a compressed request cannot be searched for secrets");
    else if (make_room(relay, request->body.size, 0))
        forward(relay, door->origin, request);
}
