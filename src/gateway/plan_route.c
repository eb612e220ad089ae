#include "src/gateway/plan_route.h"

#include "src/base/jsonx_count.h"
#include "src/base/log.h"
#include "src/gateway/endpoints.h"
#include "src/gateway/refusal.h"
#include "src/gateway/stream.h"
#include "src/plan/frame.h"

#define RETRY_MS 1000 /* after which a gateway that is busy or restarting may have room */

static bool body_fits(const struct config *config, const struct http_request *http, json_t **detail)
{
    *detail = NULL;
    if (http->body_too_large)
        *detail = jsonx_format("the body is larger than gateway.limits.maxBodyBytes, %zu",
                               config->max_body_bytes);
    else if (jsonx_count_values(buf_span(&http->body)) > config->max_body_values)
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

static void answer_repeat(const struct site *site, struct http_exchange *exchange,
                          const struct plan_request *request, const struct idempotency_entry *first)
{
    const char *id = first->session_id.text;
    log_event(LOG_LEVEL_INFO, "duplicate",
              json_pack("{ss sb}", "session_id", id, "in_flight", first->in_flight));
    struct stream *stream = stream_begin(site->loop, site->config, exchange, NULL, NULL);
    stream_event(stream, "session", frame_session(id, request, false));
    stream_event(stream, "duplicate", frame_duplicate(id, first->in_flight));
    stream_event(stream, "done", json_object());
    stream_end(stream);
}

/* False if the request has been refused. */
static bool check_room(const struct site *site, struct http_exchange *exchange, uint64_t now_ms)
{
    const struct config *config = site->config;
    const struct idempotency *keys = driver_keys(site->driver);
    if (driver_plan_count(site->driver) >= config->max_plans) {
        refusal_retry_after(exchange, RETRY_MS);
        refusal_send(exchange, 429, "too_many_plans",
                     jsonx_format("as many plans are running as "
                                  "gateway.limits.maxConcurrentPlans allows, %zu",
                                  config->max_plans));
        return false;
    }
    /* Forgetting a key early would let its plan run twice. */
    if (keys->count >= config->max_keys) {
        refusal_retry_after(exchange, idempotency_wait_ms(keys, now_ms));
        refusal_send(exchange, 503, "too_many_keys",
                     jsonx_format("as many recent plans are remembered as "
                                  "gateway.limits.maxIdempotencyKeys allows, %zu",
                                  config->max_keys));
        return false;
    }
    return true;
}

void plan_route_serve(const struct site *site, struct http_exchange *exchange,
                      const struct http_request *http, size_t caller)
{
    if (site->stopping) {
        refusal_retry_after(exchange, RETRY_MS);
        refusal_send(exchange, 503, "shutting_down", json_string(SITE_STOPPING));
        return;
    }
    struct plan_request *request = read_request(site->config, exchange, http);
    if (!request)
        return;

    uint64_t now_ms = loop_now_ms(site->loop);
    struct idempotency_key key = idempotency_key_of(
        caller, headers_get(&http->headers, "Idempotency-Key"), buf_span(&http->body));
    const struct idempotency_entry *first =
        idempotency_find(driver_keys(site->driver), &key, now_ms);
    if (first) {
        answer_repeat(site, exchange, request, first);
    } else if (check_room(site, exchange, now_ms)) {
        driver_start(site->driver, exchange, request, &key, site->library);
        return;
    }
    plan_request_free(request);
}
