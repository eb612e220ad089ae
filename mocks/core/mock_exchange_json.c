/* Whole replies whose body is JSON. */
#include "mocks/core/mock_exchange.h"

#include "src/base/crypto.h"

void mock_exchange_respond_json(struct mock_exchange *exchange, int status, json_t *body)
{
    struct buf text = {0};
    jsonx_write(&text, body);
    mock_exchange_respond(exchange, status, "application/json", buf_span(&text));
    buf_release(&text);
    json_decref(body);
}

void mock_exchange_respond_cacheable(struct mock_exchange *exchange, int max_age_s, json_t *body)
{
    char *text = jsonx_dump(body);
    char *control = buf_format("max-age=%d", max_age_s);
    char *etag = buf_format("\"%.32s\"", crypto_sha256(span_of(text)).hex);
    mock_exchange_add_header(exchange, "Cache-Control", control);
    mock_exchange_add_header(exchange, "ETag", etag);
    if (span_contains(
            span_of(headers_get(&mock_exchange_request(exchange)->headers, "If-None-Match")), etag))
        mock_exchange_respond(exchange, 304, NULL, span_of(""));
    else
        mock_exchange_respond(exchange, 200, "application/json", span_of(text));
    free(etag);
    free(control);
    free(text);
    json_decref(body);
}
