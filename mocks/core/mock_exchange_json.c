/* Whole replies whose body is JSON. */
#include "mocks/core/mock_exchange.h"

#include "src/base/crypto.h"

void visit_respond_json(struct visit *visit, int status, json_t *body)
{
    struct buf text = {0};
    jsonx_write(&text, body);
    visit_respond(visit, status, "application/json", buf_span(&text));
    buf_release(&text);
    json_decref(body);
}

void visit_respond_cacheable(struct visit *visit, int max_age_s, json_t *body)
{
    char *text = jsonx_dump(body);
    char *control = buf_format("max-age=%d", max_age_s);
    char *etag = buf_format("\"%.32s\"", crypto_sha256(span_of(text)).hex);
    visit_add_header(visit, "Cache-Control", control);
    visit_add_header(visit, "ETag", etag);
    if (span_contains(span_of(headers_get(&visit_request(visit)->headers, "If-None-Match")), etag))
        visit_respond(visit, 304, NULL, span_of(""));
    else
        visit_respond(visit, 200, "application/json", span_of(text));
    free(etag);
    free(control);
    free(text);
    json_decref(body);
}
