#include <string.h>

#include "harness/a2a/view.h"
#include "src/net/address.h"

char *exchange_origin_of(const char *url)
{
    struct span rest = span_of(url);
    bool secure = span_skip(&rest, "https://");
    if (!secure && !span_skip(&rest, "http://"))
        return NULL;
    struct span authority = span_slice(rest, 0, strcspn(rest.data, "/?#"));
    const char *colon = memrchr(authority.data, ':', authority.size);
    int64_t port = secure ? 443 : 80;
    if (span_contains(authority, "@") || span_contains(authority, "\\"))
        return NULL;
    if (colon && !span_ends_with(authority, "]") &&
        !span_to_integer(span_from(authority, (size_t)(colon + 1 - authority.data)), &port))
        return NULL;
    char *host = address_host_of_url(url);
    char *origin = host ? buf_format(strchr(host, ':') ? "%s://[%s]:%d" : "%s://%s:%d",
                                     secure ? "https" : "http", host, (int)port)
                        : NULL;
    free(host);
    return origin;
}

struct exchange *exchange_new(const struct interface *interface, struct draft *draft,
                              const struct exchange_options *options)
{
    struct error not_json;
    if (draft->body.size) {
        json_decref(draft->json);
        draft->json = jsonx_parse(buf_span(&draft->body), &not_json);
    } else if (draft->json) {
        jsonx_write(&draft->body, draft->json);
    }
    struct exchange *exchange = mem_alloc(sizeof *exchange);
    *exchange =
        (struct exchange){interface, draft->operation, draft->odd, *draft, .options = *options};
    *draft = (struct draft){0};
    return exchange;
}

void exchange_free(struct exchange *exchange)
{
    if (!exchange)
        return;
    if (exchange->call)
        exchange->hang_up(exchange->call);
    for (size_t i = 0; i < exchange->event_count; i++) {
        struct event *event = exchange->events[i];
        json_decref((json_t *)event->payload.json);
        free(event->name);
        free(event->data);
        free(event);
    }
    free(exchange->events);
    free(exchange->sse_error);
    free(exchange->trouble);
    json_decref((json_t *)exchange->reply.json);
    buf_release(&exchange->body);
    headers_release(&exchange->headers);
    headers_release(&exchange->request.headers);
    json_decref(exchange->request.json);
    buf_release(&exchange->request.body);
    free(exchange->request.url);
    free(exchange);
}

void exchange_end(struct exchange *exchange, enum ending ending, const char *trouble)
{
    struct error not_json;
    if (exchange->ending != ENDING_OPEN)
        return;
    if (exchange->call)
        exchange->hang_up(exchange->call);
    exchange->call = NULL;
    exchange->ending = ending;
    exchange->trouble = mem_strdup(trouble);
    if (ending == ENDING_COMPLETE && !exchange->is_stream)
        exchange->reply = view_payload(exchange->interface, exchange->operation, exchange->status,
                                       jsonx_parse(buf_span(&exchange->body), &not_json));
    if (exchange->options.on_end)
        exchange->options.on_end(exchange->options.arg, exchange);
}
