#include "src/gateway/gateway.h"

#include <string.h>

#include "src/base/log.h"
#include "src/gateway/body.h"
#include "src/gateway/catalog_route.h"
#include "src/gateway/did_route.h"
#include "src/gateway/driver.h"
#include "src/gateway/endpoints.h"
#include "src/gateway/health.h"
#include "src/gateway/refusal.h"
#include "src/gateway/reload.h"
#include "src/sources/catalog.h"

#define STOP_CHECK_MS 5
#define STOPPING_RETRY_MS 1000

enum phase {
    PHASE_SERVING,
    PHASE_DRAINING, /* plans may finish, but none starts */
    PHASE_CLOSING,  /* no plan runs, and the last bytes are leaving */
};

struct gateway {
    struct loop *loop;
    const struct config *config;
    struct catalog *catalog;
    struct driver *driver;
    struct http_server *server;
    enum phase phase;
    uint64_t phase_ends_ms;
    struct timer *stop_check;
    uint64_t started_ms;
};

static const char shutting_down[] = "the gateway is shutting down";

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
                  const struct http_request *http, size_t *caller)
{
    if (authenticate(config, &http->headers, caller))
        return true;
    http_add_header(exchange, "WWW-Authenticate", "Bearer");
    refusal_send(exchange, 401, "unauthorized", NULL);
    return false;
}

static bool body_fits(const struct config *config, const struct http_request *http, json_t **detail)
{
    *detail = NULL;
    if (http->body_too_large)
        *detail = jsonx_format("the body is larger than gateway.limits.maxBodyBytes, %zu",
                               config->max_body_bytes);
    else if (body_count_values(buf_span(&http->body)) > config->max_body_values)
        *detail =
            jsonx_format("the body holds more JSON values than gateway.limits.maxBodyValues, %zu",
                         config->max_body_values);
    return !*detail;
}

/* NULL if the request has been refused. */
static struct plan_request *read_request(const struct config *config,
                                         struct http_exchange *exchange,
                                         const struct http_request *http)
{
    json_t *refusal;
    if (!body_fits(config, http, &refusal)) {
        refusal_send(exchange, 413, "payload_too_large", refusal);
        return NULL;
    }
    struct plan_request *request =
        plan_request_parse(buf_span(&http->body), config->variables, &refusal);
    if (request && endpoints_check(request, config->allowed_hosts, &refusal))
        return request;
    plan_request_free(request);
    refusal_send_body(exchange, 400, refusal);
    return NULL;
}

static void serve_plan(struct gateway *gateway, struct http_exchange *exchange,
                       const struct http_request *http)
{
    size_t caller;
    if (!admit(gateway->config, exchange, http, &caller))
        return;
    if (gateway->phase != PHASE_SERVING) {
        refusal_retry_after(exchange, STOPPING_RETRY_MS);
        refusal_send(exchange, 503, "shutting_down", json_string(shutting_down));
        return;
    }
    struct plan_request *request = read_request(gateway->config, exchange, http);
    if (!request)
        return;
    struct idempotency_key key = idempotency_key_of(
        caller, headers_get(&http->headers, "Idempotency-Key"), buf_span(&http->body));
    driver_serve(gateway->driver, exchange, request, &key, gateway->catalog);
}

static void serve_catalog(struct gateway *gateway, struct http_exchange *exchange,
                          const struct http_request *http)
{
    size_t caller;
    if (admit(gateway->config, exchange, http, &caller))
        catalog_route_serve(driver_live(gateway->driver), gateway->catalog, exchange, http);
}

static void serve_health(struct gateway *gateway, struct http_exchange *exchange)
{
    uint64_t uptime_ms = loop_now_ms(gateway->loop) - gateway->started_ms;
    json_t *report = health_report(gateway->config, gateway->catalog, uptime_ms,
                                   gateway->phase != PHASE_SERVING);
    http_respond_json(exchange, 200, report);
    json_decref(report);
}

static bool asks(const struct http_request *request, const char *method, const char *path)
{
    return !strcmp(request->method, method) && !strcmp(request->path, path);
}

static void route(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    struct gateway *gateway = arg;
    if (asks(request, "POST", "/plan"))
        serve_plan(gateway, exchange, request);
    else if (asks(request, "GET", "/health") || asks(request, "HEAD", "/health"))
        serve_health(gateway, exchange);
    else if (catalog_route_matches(request))
        serve_catalog(gateway, exchange, request);
    else if (!did_route_serve(gateway->config->planner.identity, exchange, request))
        http_respond(exchange, 404, "text/plain; charset=UTF-8", span_of("404 Not Found"));
}

void gateway_reload(struct gateway *gateway)
{
    struct catalog *next = reload_catalog(gateway->config, gateway->catalog);
    if (!next)
        return;
    catalog_unref(gateway->catalog);
    gateway->catalog = next;
}

static void enter_phase(struct gateway *gateway, enum phase phase, uint64_t limit_ms)
{
    gateway->phase = phase;
    gateway->phase_ends_ms = loop_now_ms(gateway->loop) + limit_ms;
    timer_start(gateway->stop_check, 0);
}

void gateway_stop(struct gateway *gateway)
{
    switch (gateway->phase) {
    case PHASE_SERVING:
        log_event(LOG_LEVEL_INFO, "draining",
                  json_pack("{sI}", "plans", (json_int_t)driver_plan_count(gateway->driver)));
        enter_phase(gateway, PHASE_DRAINING, gateway->config->drain_ms);
        break;
    case PHASE_DRAINING:
        driver_interrupt(gateway->driver, shutting_down);
        enter_phase(gateway, PHASE_CLOSING, GATEWAY_STOP_GRACE_MS);
        break;
    case PHASE_CLOSING:
        loop_stop(gateway->loop);
        break;
    }
}

/* Polling for these few moments spares plans, calls and connections a callback each. */
static void on_stop_check(void *arg)
{
    struct gateway *gateway = arg;
    bool busy = driver_plan_count(gateway->driver) || http_server_is_sending(gateway->server) ||
                (gateway->phase == PHASE_CLOSING && driver_is_calling(gateway->driver));
    if (busy && loop_now_ms(gateway->loop) < gateway->phase_ends_ms)
        timer_start(gateway->stop_check, STOP_CHECK_MS);
    else
        gateway_stop(gateway);
}

struct gateway *gateway_new(struct loop *loop, const struct config *config, struct catalog *catalog,
                            struct error *error)
{
    struct gateway *gateway = mem_alloc(sizeof *gateway);
    gateway->loop = loop;
    gateway->config = config;
    gateway->catalog = catalog_ref(catalog);
    gateway->driver = driver_new(loop, config);
    gateway->stop_check = timer_new(loop, on_stop_check, gateway);
    gateway->started_ms = loop_now_ms(loop);
    struct http_server_options options = {
        .host = config->hostname,
        .port = config->port,
        .max_body_bytes = config->max_body_bytes,
        .tls = config->tls,
        .require_client_cert = config->requires_client_cert,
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

void gateway_free(struct gateway *gateway)
{
    if (!gateway)
        return;
    driver_free(gateway->driver);
    http_server_free(gateway->server);
    timer_free(gateway->stop_check);
    catalog_unref(gateway->catalog);
    free(gateway);
}
