#include "harness/record/proxy.h"

#include <string.h>

#include "harness/record/detour.h"
#include "src/base/timestamp.h"
#include "src/net/http_client.h"
#include "src/net/url.h"

/* One request on its way through. It stays in the proxy's list after it has ended. */
struct relay {
    struct proxy *proxy;
    struct delivery delivery;
    struct http_call *call;
    struct timer *linger; /* set once the call has ended, if the client is to wait for that news */
    struct fixture_exchange record; /* emptied if it is left out */
    char *summary;                  /* "POST /" */
};

/* A port, and the origin that its requests are for. */
struct door {
    struct proxy *proxy;
    struct http_server *server;
    char *origin;
    char *own_origin;
};

struct proxy {
    struct proxy_options options;
    struct loop *loop;
    struct span path; /* the endpoint's, with no final slash */
    char *url;
    struct door doors[PROXY_MAX_PORTS]; /* the endpoint's is the first */
    size_t door_count;
    struct detour detour;
    struct http_client *client;
    struct relay **relays; /* in order of arrival */
    size_t count;
    size_t total_bytes;
    size_t total_chunks;
};

bool proxy_check_url(const char *url, struct error *error)
{
    if (!url_is_http(url) && !strchr(url, ' '))
        return error_set(error, "the URL must start with http:// or https:// and a host");
    if (!url_is_plain(url))
        return error_set(error, "the URL must have no user, query, fragment or space; "
                                "let the client send its credentials through the recorder");
    return true;
}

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

/* The client has left, or the recording is over. */
static void interrupt(void *arg)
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
    http_on_client_gone(relay->delivery.client, interrupt, relay);
    if (!proxy->options.keeps_own_address) {
        struct buf sent = copy->body;
        copy->body = onward.body;
        onward.body = sent;
    }
    fixture_request_release(&onward);
    free(url);
}

static void on_request(void *arg, struct http_exchange *exchange,
                       const struct http_request *request)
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

static bool open_door(struct proxy *proxy, struct span origin, int port, struct error *error)
{
    struct door *door = &proxy->doors[proxy->door_count];
    struct http_server_options options = {
        .port = port, .max_body_bytes = FIXTURE_MAX_BODY_BYTES, .handler = on_request, .arg = door};
    struct http_server *server = http_server_new(proxy->loop, &options, error);
    if (!server)
        return false;
    *door = (struct door){proxy, server, span_copy(origin),
                          buf_format("http://127.0.0.1:%d", http_server_port(server))};
    proxy->door_count++;
    return true;
}

/* If no port can be had, the first must do: that request may fail, but none goes around. */
static const char *stand_in_for(void *arg, const char *origin)
{
    struct proxy *proxy = arg;
    for (size_t i = 0; i < proxy->door_count; i++)
        if (span_is_ignoring_case(span_of(origin), proxy->doors[i].origin))
            return proxy->doors[i].own_origin;
    struct error no_port;
    bool is_open =
        proxy->door_count < PROXY_MAX_PORTS && open_door(proxy, span_of(origin), 0, &no_port);
    return proxy->doors[is_open ? proxy->door_count - 1 : 0].own_origin;
}

struct proxy *proxy_new(struct loop *loop, const struct proxy_options *options, struct error *error)
{
    struct proxy *proxy = mem_alloc(sizeof *proxy);
    struct url_slices url = url_slice(options->url);
    proxy->options = *options;
    proxy->loop = loop;
    proxy->path = url.path;
    while (span_ends_with(proxy->path, "/"))
        proxy->path.size--;
    if (!open_door(proxy, url.origin, options->port, error)) {
        free(proxy);
        return NULL;
    }
    proxy->detour = (struct detour){.edits_bodies = options->detour == PROXY_DETOUR_ALL,
                                    .stand_in = stand_in_for,
                                    .arg = proxy};
    if (options->detour != PROXY_DETOUR_NONE)
        addresses_add(&proxy->detour.addresses, url.origin);
    proxy->client = http_client_new(loop);
    proxy->url = buf_format("%s%s", proxy->doors[0].own_origin, options->url + url.origin.size);
    return proxy;
}

const char *proxy_url(const struct proxy *proxy)
{
    return proxy->url;
}

json_t *proxy_addresses(const struct proxy *proxy)
{
    json_t *addresses = json_array();
    for (size_t i = 0; i < proxy->door_count; i++)
        json_array_append_new(addresses,
                              json_string(proxy->doors[i].own_origin + strlen("http://")));
    return addresses;
}

bool proxy_is_posting(const struct proxy *proxy)
{
    for (size_t i = proxy->count; i-- > 0;) {
        const struct relay *relay = proxy->relays[i];
        if (relay->delivery.client && relay->call &&
            strcmp(relay->record.request.method, "POST") == 0)
            return true;
    }
    return false;
}

void proxy_lend(const struct proxy *proxy, bool with_open, struct fixture *fixture)
{
    for (size_t i = 0; i < proxy->count; i++) {
        struct relay *relay = proxy->relays[i];
        bool is_open = relay->delivery.client && !relay->linger;
        if (!relay->record.response.status || (is_open && !with_open))
            continue;
        struct fixture_exchange *lent = fixture_add(fixture);
        *lent = relay->record;
        lent->response.cut |= is_open;
        if (is_open && !lent->response.chunked) { /* as mark_as_cut would leave it */
            lent->response.chunked = true;
            lent->response.chunks = &relay->record.response.body.size;
            lent->response.chunk_count = lent->response.body.size > 0;
        }
    }
}

void proxy_finish(struct proxy *proxy, struct fixture *fixture)
{
    for (size_t i = 0; i < proxy->count; i++) {
        struct relay *relay = proxy->relays[i];
        if (relay->delivery.client)
            interrupt(relay);
        if (relay->record.response.status)
            *fixture_add(fixture) = relay->record;
        if (relay->linger)
            timer_free(relay->linger);
        free(relay->summary);
        free(relay);
    }
    http_client_free(proxy->client);
    for (size_t i = 0; i < proxy->door_count; i++) {
        http_server_free(proxy->doors[i].server);
        free(proxy->doors[i].origin);
        free(proxy->doors[i].own_origin);
    }
    detour_release(&proxy->detour);
    free(proxy->relays);
    free(proxy->url);
    free(proxy);
}
