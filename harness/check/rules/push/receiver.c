#include "harness/check/rules/push/receiver.h"

#include <string.h>

#include "harness/a2a/transfer.h"
#include "src/net/address.h"
#include "src/net/http_server.h"
#include "src/net/url.h"

#define DEFAULT_LISTEN "127.0.0.1:0"
#define MAX_PORT 65535

struct receiver {
    struct loop *loop;
    struct http_server *server;
    char *base; /* of every hook's URL, with no final slash */
    struct hook *hooks;
};

/* Options */

/* The host of "HOST:PORT", for the caller to free; NULL if the text is not that. */
static char *split_listen(const char *listen, int *port)
{
    const char *colon = strrchr(listen, ':');
    int64_t number;
    if (!colon || !span_to_integer(span_of(colon + 1), &number) || number < 0 ||
        number > MAX_PORT || strpbrk(listen, "/@?#"))
        return NULL;
    *port = (int)number;
    char *url = buf_format("http://%.*s", (int)(colon - listen), listen);
    char *host = url_host(url);
    free(url);
    return host;
}

static bool accepts_url(const char *url, struct error *error)
{
    char *host = url_host(url);
    bool is_link_local = host && address_host_is_link_local(host);
    free(host);
    if (!url_is_plain(url))
        return error_set(error, "--webhook-url must start with http:// or https://, name a host, "
                                "and hold no user name, query or fragment");
    return !is_link_local || error_set(error, "--webhook-url must not be a link-local address");
}

bool receiver_accepts(const struct webhook_options *options, struct error *error)
{
    int port;
    char *host = split_listen(options->listen ? options->listen : DEFAULT_LISTEN, &port);
    if (!host)
        return error_set(error, "--webhook-listen must be HOST:PORT, such as 127.0.0.1:8099");
    bool is_loopback = address_host_is_loopback(host);
    free(host);
    if (!options->url)
        return is_loopback ||
               error_set(error, "--webhook-listen beyond loopback needs --webhook-url");
    if (!accepts_url(options->url, error))
        return false;
    return port ||
           error_set(error, "--webhook-url needs --webhook-listen, with the port that it leads to");
}

bool receiver_suits(const struct webhook_options *options, const char *agent_url)
{
    char *host = url_host(agent_url);
    bool suits = options->url || (host && address_host_is_loopback(host));
    free(host);
    return suits;
}

/* Receiving */

/* Returns the status to answer with. */
static int take(struct hook *hook, const struct http_request *request)
{
    hook->calls++;
    if (request->body_too_large)
        return 413;
    struct error error;
    json_t *json = jsonx_parse(buf_span(&request->body), &error);
    struct payload payload = view_payload(NULL, OP_STREAM, 200, json);
    bool is_end = state_is_terminal(view_state(payload.item)), is_first_end = is_end && !hook->end;
    hook->end_repeats += is_end && hook->end == payload.kind;
    if (is_first_end)
        hook->end = payload.kind;
    if (hook->kept_count < RECEIVER_MAX_KEPT) {
        struct notification *kept = &hook->kept[hook->kept_count++];
        *kept = (struct notification){mem_strdup(request->method), {0}, json_incref(json), payload};
        headers_add_all(&kept->headers, &request->headers);
    }
    json_decref(json);
    return is_first_end && hook->stumbles ? 503 : 200;
}

/* A proxy in front may keep or drop the base's path, so only the last step counts. */
static void on_request(void *arg, struct http_exchange *exchange,
                       const struct http_request *request)
{
    struct receiver *receiver = arg;
    struct hook *hook = receiver->hooks;
    while (hook && !span_ends_with(span_of(request->path), hook->name.text))
        hook = hook->next;
    /* An agent may try a URL out before it trusts it, which notifies of nothing. */
    bool is_trial = !request->body.size && !request->body_too_large;
    int status = !hook ? 404 : is_trial ? 200 : take(hook, request);
    http_respond(exchange, status, "application/json", span_of("{}"));
    loop_stop(receiver->loop);
}

struct hook *receiver_add_hook(struct receiver *receiver)
{
    struct hook *hook = mem_alloc(sizeof *hook);
    hook->name = crypto_uuid();
    hook->token = crypto_uuid();
    hook->credentials = crypto_uuid();
    hook->url = buf_format("%s/%s", receiver->base, hook->name.text);
    hook->next = receiver->hooks;
    receiver->hooks = hook;
    return hook;
}

bool receiver_was_called(const struct receiver *receiver)
{
    const struct hook *hook = receiver->hooks;
    while (hook && !hook->calls)
        hook = hook->next;
    return hook != NULL;
}

static void drop_newest_hook(struct receiver *receiver)
{
    struct hook *hook = receiver->hooks;
    receiver->hooks = hook->next;
    for (size_t i = 0; i < hook->kept_count; i++) {
        free(hook->kept[i].method);
        headers_release(&hook->kept[i].headers);
        json_decref(hook->kept[i].json);
    }
    free(hook->url);
    free(hook);
}

/* Life cycle */

static void end_trial(void *loop, struct exchange *trial)
{
    (void)trial;
    loop_stop(loop);
}

/* A mistyped URL would have the agent send its tasks to a stranger. */
static bool base_leads_here(struct receiver *receiver)
{
    const struct hook *hook = receiver_add_hook(receiver);
    const struct exchange_options options = {http_client_new(receiver->loop),
                                             .timeout_ms = RECEIVER_WAIT_MS, .on_end = end_trial,
                                             .arg = receiver->loop};
    struct draft draft = {OP_OTHER, "POST", mem_strdup(hook->url), .json = json_object()};
    struct exchange *trial = exchange_new(NULL, &draft, &options);
    for (transfer_dial(trial); trial->ending == ENDING_OPEN;)
        loop_run(receiver->loop);
    exchange_free(trial);
    http_client_free(options.client);
    bool arrived = hook->calls > 0;
    drop_newest_hook(receiver);
    return arrived;
}

static char *base_of(const char *url, const char *host, int port)
{
    if (url)
        return mem_copy(url, strlen(url) - span_ends_with(span_of(url), "/"));
    return buf_format(strchr(host, ':') ? "http://[%s]:%d" : "http://%s:%d", host, port);
}

struct receiver *receiver_new(struct loop *loop, const struct webhook_options *options,
                              struct error *error)
{
    if (!receiver_accepts(options, error))
        return NULL;
    struct receiver *receiver = mem_alloc(sizeof *receiver);
    struct http_server_options server = {
        .max_body_bytes = RECEIVER_MAX_BODY_BYTES, .handler = on_request, .arg = receiver};
    char *host = split_listen(options->listen ? options->listen : DEFAULT_LISTEN, &server.port);
    server.host = host;
    receiver->loop = loop;
    receiver->server = http_server_new(loop, &server, error);
    if (receiver->server)
        receiver->base = base_of(options->url, host, http_server_port(receiver->server));
    free(host);
    if (receiver->server && (!options->url || base_leads_here(receiver)))
        return receiver;
    if (receiver->server)
        error_set(error, "a request to --webhook-url did not arrive at %s", options->listen);
    receiver_free(receiver);
    return NULL;
}

void receiver_free(struct receiver *receiver)
{
    if (!receiver)
        return;
    http_server_free(receiver->server);
    while (receiver->hooks)
        drop_newest_hook(receiver);
    free(receiver->base);
    free(receiver);
}
