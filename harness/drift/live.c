#include "harness/drift/live.h"

#include <assert.h>
#include <string.h>

#include "harness/a2a/transfer.h"
#include "harness/traffic/redact.h"
#include "src/base/crypto.h"
#include "src/net/url.h"

void live_open(struct live *live)
{
    live->loop = loop_new();
    live->client = http_client_new(live->loop);
}

void live_close(struct live *live)
{
    reply_release(&live->reply);
    http_client_free(live->client);
    loop_free(live->loop);
}

static void add_headers(struct headers *headers, const struct live *live,
                        const struct fixture_exchange *exchange)
{
    /* A request that was refused for want of credentials must lack them again. */
    if (exchange->response.status != 401 && exchange->response.status != 403)
        headers_add_all(headers, live->credentials);
    for (size_t i = 0; i < exchange->request.headers.count; i++) {
        const struct header *field = &exchange->request.headers.fields[i];
        struct span name = span_of(field->name);
        if (strstr(field->value, REDACTED) || headers_get(live->credentials, field->name) ||
            span_is_ignoring_case(name, "Host") || span_is_ignoring_case(name, "Content-Length"))
            continue;
        if (span_is_ignoring_case(name, "Idempotency-Key"))
            headers_add(headers, field->name, crypto_uuid().text);
        else
            headers_add(headers, field->name, field->value);
    }
    if (exchange->request.body.size && !headers_get(headers, "Content-Type"))
        headers_add(headers, "Content-Type", "application/json");
}

static void on_end(void *arg, struct exchange *got)
{
    struct live *live = arg;
    live->ending = got->ending;
    if (got->trouble)
        error_set(&live->error, "%s", got->trouble);
    else
        reply_read(&live->reply, got->status, &got->headers, buf_span(&got->body));
    exchange_free(got);
    loop_stop(live->loop);
}

static void ask_below(struct live *live, struct span base, const struct fixture_exchange *exchange,
                      struct span body)
{
    const char *target = exchange->request.target;
    assert(target[0] == '/');
    if (span_ends_with(base, "/") || !target[1] || target[1] == '?')
        target++;
    /* A recorded request may do anything, so it is sent as carefully as a message. */
    struct draft draft = {OP_SEND, exchange->request.method,
                          buf_format("%.*s%s", SPAN_ARGS(base), target)};
    const struct exchange_options options = {live->client, .timeout_ms = live->timeout_ms,
                                             .max_reply_bytes = FIXTURE_MAX_BODY_BYTES,
                                             .on_end = on_end, .arg = live};
    add_headers(&draft.headers, live, exchange);
    buf_add(&draft.body, body);
    reply_release(&live->reply);
    transfer_dial(exchange_new(NULL, &draft, &options));
    loop_run(live->loop);
}

bool live_ask(struct live *live, const struct fixture_exchange *exchange, const json_t *json)
{
    char *text = json ? jsonx_dump(json) : NULL;
    struct span body = text ? span_of(text) : buf_span(&exchange->request.body);
    struct span url = span_of(live->url);
    struct span origin = url_slice(live->url).origin;
    ask_below(live, url, exchange, body);

    /* A fixture does not say whether a target was below the endpoint's path or beside it. */
    if (live->reply.status == 404 && exchange->response.status != 404 &&
        url.size > origin.size + 1 && !strcmp(exchange->request.method, "GET"))
        ask_below(live, origin, exchange, body);
    free(text);
    return live->ending == ENDING_COMPLETE;
}

static void wake(void *arg)
{
    loop_stop(arg);
}

void live_sleep(struct live *live, uint64_t delay_ms)
{
    struct timer *timer = timer_new(live->loop, wake, live->loop);
    timer_start(timer, delay_ms);
    loop_run(live->loop);
    timer_free(timer);
}
