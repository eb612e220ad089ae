#include <string.h>

#include "harness/a2a/view.h"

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
    for (size_t i = 0; i < FLAW_KINDS; i++)
        free(exchange->flaws[i]);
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
