#include "src/gateway/gateway.h"

#include <string.h>

#include "src/gateway/driver.h"
#include "src/gateway/health.h"
#include "src/plan/request.h"
#include "src/sources/catalog.h"

struct gateway {
    struct loop *loop;
    const struct config *config;
    struct catalog *catalog;
    struct driver *driver;
    struct http_server *server; /* NULL once stopping */
    struct timer *grace;
    uint64_t started_ms;
};

/* Takes `body`. */
static void respond(struct http_exchange *exchange, int status, json_t *body)
{
    http_respond_json(exchange, status, body);
    json_decref(body);
}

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

static void serve_plan(struct gateway *gateway, struct http_exchange *exchange,
                       const struct http_request *http)
{
    const struct config *config = gateway->config;
    size_t caller;
    if (!authenticate(config, &http->headers, &caller)) {
        http_add_header(exchange, "WWW-Authenticate", "Bearer");
        respond(exchange, 401, json_pack("{ss}", "error", "unauthorized"));
        return;
    }
    if (http->body_too_large) {
        json_t *detail = jsonx_format("the body is larger than gateway.limits.maxBodyBytes, %zu",
                                      config->max_body_bytes);
        respond(exchange, 413,
                json_pack("{ss so}", "error", "payload_too_large", "detail", detail));
        return;
    }
    struct span body = buf_span(&http->body);
    json_t *refusal;
    struct plan_request *request = plan_request_parse(body, config->variables, &refusal);
    if (!request) {
        respond(exchange, 400, refusal);
        return;
    }
    struct idempotency_key key =
        idempotency_key_of(caller, headers_get(&http->headers, "Idempotency-Key"), body);
    driver_serve(gateway->driver, exchange, request, &key, gateway->catalog);
}

static void serve_health(struct gateway *gateway, struct http_exchange *exchange)
{
    uint64_t uptime_ms = loop_now_ms(gateway->loop) - gateway->started_ms;
    respond(exchange, 200, health_report(gateway->config, gateway->catalog, uptime_ms));
}

static bool asks(const struct http_request *request, const char *method, const char *path)
{
    return !strcmp(request->method, method) && !strcmp(request->path, path);
}

static void route(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    if (asks(request, "POST", "/plan"))
        serve_plan(arg, exchange, request);
    else if (asks(request, "GET", "/health") || asks(request, "HEAD", "/health"))
        serve_health(arg, exchange);
    else
        http_respond(exchange, 404, "text/plain; charset=UTF-8", span_of("404 Not Found"));
}

static void stop_loop(void *arg)
{
    struct gateway *gateway = arg;
    loop_stop(gateway->loop);
}

struct gateway *gateway_new(struct loop *loop, const struct config *config, struct catalog *catalog,
                            struct error *error)
{
    struct gateway *gateway = mem_alloc(sizeof *gateway);
    gateway->loop = loop;
    gateway->config = config;
    gateway->catalog = catalog_ref(catalog);
    gateway->driver = driver_new(loop, config);
    gateway->grace = timer_new(loop, stop_loop, gateway);
    gateway->started_ms = loop_now_ms(loop);
    struct http_server_options options = {
        .host = config->hostname,
        .port = config->port,
        .max_body_bytes = config->max_body_bytes,
        .handler = route,
        .arg = gateway,
    };
    gateway->server = http_server_new(loop, &options, error);
    if (gateway->server)
        return gateway;
    gateway_free(gateway);
    return NULL;
}

int gateway_port(const struct gateway *gateway)
{
    return http_server_port(gateway->server);
}

void gateway_stop(struct gateway *gateway)
{
    bool first = gateway->server != NULL;
    driver_interrupt(gateway->driver, "the gateway is shutting down");
    http_server_free(gateway->server);
    gateway->server = NULL;
    if (first && driver_await_cancels(gateway->driver, stop_loop, gateway))
        timer_start(gateway->grace, GATEWAY_STOP_GRACE_MS);
    else
        stop_loop(gateway);
}

void gateway_free(struct gateway *gateway)
{
    if (!gateway)
        return;
    driver_free(gateway->driver);
    http_server_free(gateway->server);
    timer_free(gateway->grace);
    catalog_unref(gateway->catalog);
    free(gateway);
}
