#include "harness/load/plan_client.h"

struct plan_client {
    struct plan_client_options options;
    struct http_call *call;
    int status;
    struct event_stream stream;
};

void plan_client_cancel(struct plan_client *client)
{
    if (!client)
        return;
    http_call_cancel(client->call);
    event_stream_release(&client->stream);
    free(client);
}

void plan_client_pause(struct plan_client *client, bool paused)
{
    http_call_pause(client->call, paused);
}

static void end(struct plan_client *client, const struct error *flaw)
{
    client->options.on_end(client->options.arg, &client->stream, flaw);
    plan_client_cancel(client);
}

static void on_head(void *arg, const struct http_reply *reply)
{
    struct plan_client *client = arg;
    client->status = reply->status;
}

static void on_data(void *arg, struct span bytes)
{
    struct plan_client *client = arg;
    struct error flaw;
    size_t count = client->stream.count;
    if (client->status != 200) {
        error_set(&flaw, "HTTP %d: %.*s", client->status, SPAN_ARGS(bytes));
        end(client, &flaw);
    } else if (!plan_stream_feed(&client->stream, bytes, &flaw)) {
        end(client, &flaw);
    } else if (client->options.on_events && client->stream.count > count) {
        client->options.on_events(client->options.arg, &client->stream);
    }
}

static bool is_sound(const struct plan_client *client, const struct http_reply *reply,
                     struct error *flaw)
{
    if (reply->outcome != HTTP_COMPLETE)
        return error_set(flaw, "%s", reply->error.message);
    if (reply->status != 200)
        return error_set(flaw, "HTTP %d", reply->status);
    return plan_stream_end(&client->stream, flaw);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct error flaw;
    end(arg, is_sound(arg, reply, &flaw) ? NULL : &flaw);
}

struct plan_client *plan_client_start(struct http_client *http,
                                      const struct plan_client_options *options)
{
    struct plan_client *client = mem_alloc(sizeof *client);
    char *url = buf_format("%s/plan", options->gateway_url);
    char *authorization = buf_format("Bearer %s", options->api_key);
    char *body = jsonx_dump(options->body);
    struct headers headers = {0};
    headers_add(&headers, "Authorization", authorization);
    headers_add(&headers, "Content-Type", "application/json");
    headers_add(&headers, "Idempotency-Key", options->idempotency_key);
    const struct http_call_options call = {
        .method = "POST",
        .url = url,
        .headers = &headers,
        .body = span_of(body),
        .timeout_ms = options->timeout_ms,
        .max_reply_bytes = PLAN_CLIENT_MAX_STREAM_BYTES,
        .at_most_once = true,
        .on_head = on_head,
        .on_data = on_data,
        .on_end = on_end,
        .arg = client,
    };
    client->options = *options;
    client->call = http_call_start(http, &call);
    headers_release(&headers);
    free(body);
    free(authorization);
    free(url);
    return client;
}
