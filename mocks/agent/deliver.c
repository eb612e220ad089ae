/* Calls webhooks: with each event in 1.0, and with the whole task at each new status in 0.3. */
#include "mocks/agent/engine.h"
#include "src/net/address.h"
#include "src/net/url.h"

#define DELIVER_TIMEOUT_MS 10000
#define DELIVER_MAX_ATTEMPTS 3
#define DELIVER_BACKOFF_MS 50 /* doubles with each attempt */
#define DELIVER_MAX_REPLY_BYTES 65536

struct notice {
    struct notice *next;
    char *url;
    struct mock_reply content;
    size_t bytes;
    unsigned attempts;
};

/* While `first` is set, either `call` is open or `timer` is running. */
struct outbox {
    struct reference *agent;
    struct notice *first, *last;
    struct http_call *call;
    struct timer *timer;
};

bool deliver_allows(const char *url)
{
    char *host = url_is_http(url) ? url_host(url) : NULL;
    bool allowed = host && address_host_is_loopback(host);
    free(host);
    return allowed;
}

static void drop_first(struct outbox *outbox)
{
    struct notice *notice = outbox->first;
    outbox->first = notice->next;
    outbox->agent->queued_bytes -= notice->bytes;
    mock_reply_release(&notice->content);
    free(notice->url);
    free(notice);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct outbox *outbox = arg;
    outbox->call = NULL;
    if ((!reply->status || reply->status >= 500) &&
        outbox->first->attempts < DELIVER_MAX_ATTEMPTS &&
        !breaks(outbox->agent, "webhook.retried")) {
        timer_start(outbox->timer, (uint64_t)DELIVER_BACKOFF_MS << outbox->first->attempts);
        return;
    }
    drop_first(outbox);
    if (outbox->first)
        timer_start(outbox->timer, 0);
}

static void send_first(void *arg)
{
    struct outbox *outbox = arg;
    const struct http_call_options options = {
        .method = "POST",
        .url = outbox->first->url,
        .headers = &outbox->first->content.headers,
        .body = buf_span(&outbox->first->content.body),
        .timeout_ms = DELIVER_TIMEOUT_MS,
        .max_reply_bytes = DELIVER_MAX_REPLY_BYTES,
        .on_end = on_end,
        .arg = outbox,
    };
    if (!outbox->agent->client)
        outbox->agent->client = http_client_new(outbox->agent->loop);
    outbox->first->attempts++;
    outbox->call = http_call_start(outbox->agent->client, &options);
}

static void enqueue(struct job *job, const char *url, const struct mock_reply *content)
{
    struct reference *agent = job->agent;
    size_t bytes = content->body.size + REFERENCE_MAX_CONFIG_BYTES;
    if (agent->queued_bytes + bytes > REFERENCE_MAX_QUEUED_BYTES)
        return;
    if (!job->outbox) {
        job->outbox = mem_alloc(sizeof *job->outbox);
        *job->outbox =
            (struct outbox){agent, .timer = timer_new(agent->loop, send_first, job->outbox)};
    }
    struct notice *notice = mem_alloc(sizeof *notice);
    *notice = (struct notice){.url = mem_strdup(url), .bytes = bytes};
    headers_add_all(&notice->content.headers, &content->headers);
    buf_add(&notice->content.body, buf_span(&content->body));
    agent->queued_bytes += bytes;
    if (job->outbox->first) {
        job->outbox->last->next = notice;
    } else {
        job->outbox->first = notice;
        timer_start(job->outbox->timer, 0);
    }
    job->outbox->last = notice;
}

static void add_headers(const struct reference *agent, const json_t *config,
                        struct headers *headers)
{
    const char *token = jsonx_text(config, "token");
    const char *scheme =
        jsonx_text(config, agent->is_1_0 ? "authentication.scheme" : "authentication.schemes.0");
    const char *credentials = jsonx_text(config, "authentication.credentials");
    headers_add(headers, "Content-Type",
                agent->is_1_0 ? "application/a2a+json" : "application/json");
    if (token)
        headers_add(headers, "X-A2A-Notification-Token", token);
    if (scheme && credentials) {
        char *value = buf_format("%s %s", scheme, credentials);
        headers_add(headers, "Authorization", value);
        free(value);
    }
}

static void notify(struct job *job, const json_t *config, const json_t *event)
{
    const struct reference *agent = job->agent;
    struct mock_reply content = {0};
    json_t *payload = spell_payload(agent, false, agent->is_1_0 ? event : job->task);
    char *tags = buf_format("webhook %s%s", agent->dialect->name,
                            json_is_true(json_object_get(event, "final")) ? " last" : "");
    add_headers(agent, config, &content.headers);
    jsonx_write(&content.body, payload);
    for (int times = fault_apply(agent->fault, tags, &content); times; times--)
        enqueue(job, jsonx_text(config, "url"), &content);
    free(tags);
    json_decref(payload);
    mock_reply_release(&content);
}

void deliver_event(struct job *job, const json_t *event)
{
    if (!job->agent->is_1_0 && !jsonx_is(event, "kind", "status-update"))
        return;
    if (breaks(job->agent, "webhook.delivered") && job->has_created_config)
        return;
    if (job->deleted_config)
        notify(job, job->deleted_config, event);
    for (void *at = json_object_iter(job->configs); at;
         at = json_object_iter_next(job->configs, at)) {
        notify(job, json_object_iter_value(at), event);
        if (breaks(job->agent, "webhook.each"))
            return;
    }
}

void deliver_drop_all(struct job *job)
{
    if (!job->outbox)
        return;
    http_call_cancel(job->outbox->call);
    timer_free(job->outbox->timer);
    while (job->outbox->first)
        drop_first(job->outbox);
    free(job->outbox);
}
