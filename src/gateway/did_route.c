#include "src/gateway/did_route.h"

bool did_route_serve(const struct identity *identity, struct http_exchange *exchange,
                     const struct http_request *request)
{
    struct span method = span_of(request->method);
    bool reads = span_is(method, "GET") || span_is(method, "HEAD");
    const json_t *document = identity_document(identity);

    if (!reads || !document || !span_is(span_of(request->path), "/.well-known/did.json"))
        return false;

    char *body = jsonx_dump(document);
    http_add_header(exchange, "Cache-Control", "public, max-age=300");
    http_respond(exchange, 200, "application/did+json", span_of(body));
    free(body);
    return true;
}
