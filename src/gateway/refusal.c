#include "src/gateway/refusal.h"

#include <inttypes.h>

#include "src/base/log.h"

void refusal_retry_after(struct http_exchange *exchange, uint64_t wait_ms)
{
    char *seconds = buf_format("%" PRIu64, (wait_ms + 999) / 1000);
    http_add_header(exchange, "Retry-After", seconds);
    free(seconds);
}

void refusal_send(struct http_exchange *exchange, int status, const char *error, json_t *detail)
{
    refusal_send_body(exchange, status, json_pack("{ss so*}", "error", error, "detail", detail));
}

void refusal_send_body(struct http_exchange *exchange, int status, json_t *body)
{
    /* A detail may quote the request, and so one of its tokens. */
    log_event(LOG_LEVEL_WARNING, "refused",
              json_pack("{si ss}", "status", status, "error", jsonx_text(body, "error")));
    http_respond_json(exchange, status, body);
    json_decref(body);
}
