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
    struct mock_agent *agent;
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
        outbox->agent->client = http_client_new(outbox->agent->host.loop);
    outbox->first->attempts++;
    outbox->call = http_call_start(outbox->agent->client, &options);
}

static void enqueue(struct task *task, const char *url, const struct mock_reply *content)
{
    struct mock_agent *agent = task->agent;
    size_t bytes = content->body.size + AGENT_MAX_CONFIG_BYTES;
    if (agent->queued_bytes + bytes > AGENT_MAX_QUEUED_BYTES)
        return;
    if (!task->outbox) {
        task->outbox = mem_alloc(sizeof *task->outbox);
        *task->outbox =
            (struct outbox){agent, .timer = timer_new(agent->host.loop, send_first, task->outbox)};
    }
    struct notice *notice = mem_alloc(sizeof *notice);
    *notice = (struct notice){.url = mem_strdup(url), .bytes = bytes};
    headers_add_all(&notice->content.headers, &content->headers);
    buf_add(&notice->content.body, buf_span(&content->body));
    agent->queued_bytes += bytes;
    if (task->outbox->first) {
        task->outbox->last->next = notice;
    } else {
        task->outbox->first = notice;
        timer_start(task->outbox->timer, 0);
    }
    task->outbox->last = notice;
}

static void add_headers(const struct mock_agent *agent, const json_t *config,
                        struct headers *headers)
{
    const char *token = jsonx_text(config, "token");
    const char *scheme = jsonx_text(config, agent->dialect->push.scheme);
    const char *credentials = jsonx_text(config, "authentication.credentials");
    headers_add(headers, "Content-Type", agent->dialect->media_type);
    if (token)
        headers_add(headers, "X-A2A-Notification-Token", token);
    if (scheme && credentials) {
        char *value = buf_format("%s %s", scheme, credentials);
        headers_add(headers, "Authorization", value);
        free(value);
    }
}

static void notify(struct task *task, const json_t *config, const json_t *event)
{
    const struct mock_agent *agent = task->agent;
    struct mock_reply content = {0};
    const struct notation *notation = agent->dialect->json;
    const json_t *news = agent->dialect->push.sends_events ? event : task->json;
    json_t *payload = dialect_name_payload(notation, news, notation->write(news));
    char *tags = buf_format("webhook %s%s", agent->dialect->name,
                            json_is_true(json_object_get(event, "final")) ? " last" : "");
    add_headers(agent, config, &content.headers);
    jsonx_write(&content.body, payload);
    for (int times = fault_apply(agent->fault, tags, &content); times; times--)
        enqueue(task, jsonx_text(config, "url"), &content);
    free(tags);
    json_decref(payload);
    mock_reply_release(&content);
}

void deliver_event(struct task *task, const json_t *event)
{
    if (!task->agent->dialect->push.sends_events && !jsonx_is(event, "kind", "status-update"))
        return;
    if (breaks(task->agent, "webhook.delivered") && task->has_created_config)
        return;
    if (task->deleted_config)
        notify(task, task->deleted_config, event);
    for (void *at = json_object_iter(task->configs); at;
         at = json_object_iter_next(task->configs, at)) {
        notify(task, json_object_iter_value(at), event);
        if (breaks(task->agent, "webhook.each"))
            return;
    }
}

void deliver_drop_all(struct task *task)
{
    if (!task->outbox)
        return;
    http_call_cancel(task->outbox->call);
    timer_free(task->outbox->timer);
    while (task->outbox->first)
        drop_first(task->outbox);
    free(task->outbox);
}
