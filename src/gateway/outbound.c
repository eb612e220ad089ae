#include "src/gateway/outbound.h"

#include <string.h>
#include <sys/queue.h>

#include "src/base/log.h"
#include "src/net/url.h"

struct outbound_call {
    LIST_ENTRY(outbound_call) link;
    struct outbound *outbound;
    struct outbound_listener listener;
    struct http_call *http;

    /* For an agent's call, what it takes to send it again. `request` points into the rest. */
    struct plan_call request;
    char *method, *url;
    json_t *headers;
    struct buf body;
    char *next_url; /* set while the reply is a redirect that will be followed */
    int redirects;

    json_t *line; /* for the log; NULL once the call has ended */
    uint64_t started_ms;
    int status;
    size_t reply_bytes;
};

struct outbound {
    struct loop *loop;
    const struct config *config;
    struct http_client *client;
    LIST_HEAD(, outbound_call) calls;
};

struct outbound *outbound_new(struct loop *loop, const struct config *config)
{
    struct outbound *outbound = mem_alloc(sizeof *outbound);
    *outbound = (struct outbound){.loop = loop, .config = config, .client = http_client_new(loop)};
    return outbound;
}

void outbound_free(struct outbound *outbound)
{
    if (!outbound)
        return;
    for (struct outbound_call *call = LIST_FIRST(&outbound->calls), *next; call; call = next) {
        next = LIST_NEXT(call, link);
        outbound_cancel(call);
    }
    http_client_free(outbound->client);
    free(outbound);
}

bool outbound_is_calling(const struct outbound *outbound)
{
    return !LIST_EMPTY(&outbound->calls);
}

json_t *outbound_origin(const char *url)
{
    char *text = url_for_log(url);
    json_t *origin = text ? jsonx_string(span_of(text)) : json_null();
    free(text);
    return origin;
}

static const char *peer_name(enum plan_peer peer)
{
    switch (peer) {
    case PLAN_PEER_LLM:
        return "llm";
    case PLAN_PEER_HYDRA:
        return "hydra";
    case PLAN_PEER_COMMS:
        return "comms";
    case PLAN_PEER_CATALOG:
    case PLAN_PEER_MCP:
        return "catalog";
    case PLAN_PEER_AGENT:
        break;
    }
    return "agent";
}

static const char *outcome_name(enum http_outcome outcome)
{
    switch (outcome) {
    case HTTP_COMPLETE:
        return "complete";
    case HTTP_UNREACHABLE:
        return "unreachable";
    case HTTP_TIMED_OUT:
        return "timed-out";
    case HTTP_TOO_LARGE:
        return "too-large";
    case HTTP_BROKEN:
        break;
    }
    return "broken";
}

/* `error` is NULL unless the transfer failed. */
static void log_end(struct outbound_call *call, const char *outcome, const char *error)
{
    uint64_t duration_ms = loop_now_ms(call->outbound->loop) - call->started_ms;
    json_object_update_new(call->line,
                           json_pack("{ss so? sI sI ss*}", "outcome", outcome, "status",
                                     call->status ? json_integer(call->status) : NULL,
                                     "reply_bytes", (json_int_t)call->reply_bytes, "duration_ms",
                                     (json_int_t)duration_ms, "error", error));
    log_event(error || call->status >= 400 ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO, "call",
              call->line);
    call->line = NULL;
    LIST_REMOVE(call, link);
}

static void call_free(struct outbound_call *call)
{
    free(call->method);
    free(call->url);
    free(call->next_url);
    json_decref(call->headers);
    buf_release(&call->body);
    free(call);
}

void outbound_cancel(struct outbound_call *call)
{
    if (!call || !call->line)
        return;
    log_end(call, "closed", NULL);
    http_call_cancel(call->http);
    call_free(call);
}

char *outbound_redirect(const struct plan_call *call, const struct http_reply *reply)
{
    const struct headers *headers = &reply->headers;
    const char *location = headers_get(headers, "Location");
    if (call->peer != PLAN_PEER_AGENT || !location)
        return NULL;

    bool repeats = reply->status == 307 || reply->status == 308 ||
                   (reply->status >= 301 && reply->status <= 303 && !strcmp(call->method, "GET"));
    /* A paywall before the router may settle on the redirect itself. Its receipt must be seen. */
    bool has_receipt =
        headers_get(headers, "Payment-Response") || headers_get(headers, "X-Payment-Response");
    return repeats && !has_receipt ? url_within_origin(call->url, location) : NULL;
}

static void send_request(struct outbound_call *call, const struct plan_call *request);

/* The time that was given is for all the requests together. */
static void follow_redirect(struct outbound_call *call)
{
    free(call->url);
    call->request.url = call->url = call->next_url;
    call->next_url = NULL;
    call->status = 0;
    json_object_set_new(call->line, "redirects", json_integer(++call->redirects));

    struct plan_call request = call->request;
    uint64_t spent_ms = loop_now_ms(call->outbound->loop) - call->started_ms;
    if (request.timeout_ms)
        request.timeout_ms = request.timeout_ms > spent_ms ? request.timeout_ms - spent_ms : 1;
    send_request(call, &request);
}

static void on_head(void *arg, const struct http_reply *reply)
{
    struct outbound_call *call = arg;
    call->status = reply->status;
    if (call->url && call->redirects < OUTBOUND_MAX_REDIRECTS)
        call->next_url = outbound_redirect(&call->request, reply);
    if (call->listener.on_head && !call->next_url)
        call->listener.on_head(call->listener.arg, reply);
}

static void on_data(void *arg, struct span bytes)
{
    struct outbound_call *call = arg;
    if (call->next_url)
        return;
    call->reply_bytes += bytes.size;
    if (call->listener.on_data)
        call->listener.on_data(call->listener.arg, bytes);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct outbound_call *call = arg;
    if (call->next_url) {
        follow_redirect(call);
        return;
    }

    /* The request did arrive, where it was redirected. So a payment in it has been sent. */
    struct http_reply ended = *reply;
    if (call->redirects > 0 && ended.outcome == HTTP_UNREACHABLE)
        ended.outcome = HTTP_BROKEN;
    reply = &ended;
    call->status = reply->status;
    log_end(call, outcome_name(reply->outcome),
            reply->outcome == HTTP_COMPLETE ? NULL : reply->error.message);
    if (call->listener.on_end)
        call->listener.on_end(call->listener.arg, reply);
    call_free(call);
}

static struct headers headers_of(const json_t *object)
{
    struct headers headers = {0};
    json_t *fields = (json_t *)object; /* jansson iterates only over what is not const */
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at))
        headers_add(&headers, json_object_iter_key(at),
                    json_string_value(json_object_iter_value(at)));
    return headers;
}

struct http_call_options outbound_options(const struct config *config, const struct plan_call *call)
{
    size_t limit = config->max_reply_bytes;
    return (struct http_call_options){
        .method = call->method,
        .url = call->url,
        .body = call->body,
        .timeout_ms = call->timeout_ms,
        .max_reply_bytes = call->max_reply_bytes < limit ? call->max_reply_bytes : limit,
        .at_most_once = call->at_most_once,
        /* The provider is outside the operator's CA, which must not be able to speak for it. */
        .tls = call->peer == PLAN_PEER_LLM ? NULL : config->tls,
        .no_link_local = call->peer == PLAN_PEER_AGENT,
    };
}

static void send_request(struct outbound_call *call, const struct plan_call *request)
{
    struct headers headers = headers_of(request->headers);
    struct http_call_options options = outbound_options(call->outbound->config, request);
    options.headers = &headers;
    options.on_head = on_head;
    options.on_data = on_data;
    options.on_end = on_end;
    options.arg = call;
    call->http = http_call_start(call->outbound->client, &options);
    headers_release(&headers);
}

static void keep_request(struct outbound_call *call, const struct plan_call *request)
{
    call->request = *request;
    call->request.purpose = NULL;
    call->request.method = call->method = mem_strdup(request->method);
    call->request.url = call->url = mem_strdup(request->url);
    call->request.headers = call->headers = jsonx_share(request->headers);
    if (request->body.data) {
        buf_add(&call->body, request->body);
        call->request.body = buf_span(&call->body);
    }
}

struct outbound_call *outbound_start(struct outbound *outbound, const char *session_id,
                                     const struct plan_call *call,
                                     const struct outbound_listener *listener)
{
    struct outbound_call *started = mem_alloc(sizeof *started);
    started->outbound = outbound;
    started->listener = *listener;
    started->started_ms = loop_now_ms(outbound->loop);
    started->line =
        json_pack("{ss? ss ss so}", "session_id", session_id, "peer", peer_name(call->peer),
                  "purpose", call->purpose, "origin", outbound_origin(call->url));
    LIST_INSERT_HEAD(&outbound->calls, started, link);

    if (call->peer == PLAN_PEER_AGENT)
        keep_request(started, call);
    send_request(started, call);
    return started;
}
