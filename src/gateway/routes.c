#include "src/gateway/routes.h"

#include <string.h>

#include "src/gateway/catalog_route.h"
#include "src/gateway/health.h"
#include "src/gateway/plan_route.h"
#include "src/gateway/refusal.h"
#include "src/plan/agent/identity.h"

/* Finds which token the caller holds. All are compared, so the time taken tells nothing. */
static bool authenticate(const struct config *config, const struct headers *headers, size_t *caller)
{
    *caller = 0;
    if (!config->requires_token)
        return true;
    struct span offered = span_of(headers_get(headers, "Authorization"));
    if (!span_skip(&offered, "Bearer "))
        return false;
    for (size_t i = 0; i < json_array_size(config->tokens); i++) {
        if (crypto_secrets_equal(offered, jsonx_span(json_array_get(config->tokens, i))))
            *caller = i + 1;
    }
    return *caller > 0;
}

/* False if the request has been refused. */
static bool admit(const struct config *config, struct http_exchange *exchange,
                  const struct http_request *request, size_t *caller)
{
    if (authenticate(config, &request->headers, caller))
        return true;
    http_add_header(exchange, "WWW-Authenticate", "Bearer");
    refusal_send(exchange, 401, "unauthorized", NULL);
    return false;
}

static void serve_health(const struct site *site, struct http_exchange *exchange)
{
    uint64_t uptime_ms = loop_now_ms(site->loop) - site->started_ms;
    json_t *report = health_report(site->config, site->library, uptime_ms, site->stopping);
    http_respond_json(exchange, 200, report);
    json_decref(report);
}

static void serve_did(const json_t *document, struct http_exchange *exchange)
{
    char *body = jsonx_dump(document);
    http_add_header(exchange, "Cache-Control", "public, max-age=300");
    http_respond(exchange, 200, "application/did+json", span_of(body));
    free(body);
}

static bool asks(const struct http_request *request, const char *method, const char *path)
{
    return !strcmp(request->method, method) && !strcmp(request->path, path);
}

static bool reads(const struct http_request *request, const char *path)
{
    return asks(request, "GET", path) || asks(request, "HEAD", path);
}

bool routes_want_body(void *arg, const struct http_request *request)
{
    const struct site *site = arg;
    size_t caller;
    return asks(request, "POST", "/plan") && authenticate(site->config, &request->headers, &caller);
}

void routes_serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    const struct site *site = arg;
    const json_t *did_document = identity_document(site->config->planner.identity);
    size_t caller;
    if (asks(request, "POST", "/plan")) {
        if (admit(site->config, exchange, request, &caller))
            plan_route_serve(site, exchange, request, caller);
    } else if (catalog_route_matches(request)) {
        if (admit(site->config, exchange, request, &caller))
            catalog_route_serve(site, exchange, request);
    } else if (reads(request, "/health")) {
        serve_health(site, exchange);
    } else if (reads(request, "/.well-known/did.json") && did_document) {
        serve_did(did_document, exchange);
    } else {
        http_respond(exchange, 404, "text/plain; charset=UTF-8", span_of("404 Not Found"));
    }
}
