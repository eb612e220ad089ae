#include "src/gateway/gateway.h"

#include "src/base/log.h"
#include "src/gateway/reload.h"
#include "src/gateway/routes.h"
#include "src/sources/library.h"

/* Fits the 16 KiB of headers that Node allows, and is a quarter of what an open stream takes. */
#define CONNECTION_BYTES (17 * 1024)
#define STOP_CHECK_MS 5

enum phase {
    PHASE_SERVING,
    PHASE_DRAINING, /* plans may finish, but none starts */
    PHASE_CLOSING,  /* no plan runs, and the last bytes are leaving */
};

struct gateway {
    struct site site;
    struct http_server *server;
    enum phase phase;
    uint64_t phase_ends_ms;
    struct timer *stop_check;
};

void gateway_reload(struct gateway *gateway)
{
    struct library *next = reload_library(gateway->site.config, gateway->site.library);
    if (!next)
        return;
    library_unref(gateway->site.library);
    gateway->site.library = next;
}

static void enter_phase(struct gateway *gateway, enum phase phase, uint64_t limit_ms)
{
    gateway->phase = phase;
    gateway->phase_ends_ms = loop_now_ms(gateway->site.loop) + limit_ms;
    timer_start(gateway->stop_check, 0);
}

void gateway_stop(struct gateway *gateway)
{
    switch (gateway->phase) {
    case PHASE_SERVING:
        log_event(LOG_LEVEL_INFO, "draining",
                  json_pack("{sI}", "plans", (json_int_t)driver_plan_count(gateway->site.driver)));
        gateway->site.stopping = true;
        enter_phase(gateway, PHASE_DRAINING, gateway->site.config->drain_ms);
        break;
    case PHASE_DRAINING:
        driver_interrupt(gateway->site.driver, SITE_STOPPING);
        enter_phase(gateway, PHASE_CLOSING, GATEWAY_STOP_GRACE_MS);
        break;
    case PHASE_CLOSING:
        loop_stop(gateway->site.loop);
        break;
    }
}

/* Polling for these few moments spares plans, calls and connections a callback each. */
static void on_stop_check(void *arg)
{
    struct gateway *gateway = arg;
    bool busy = driver_plan_count(gateway->site.driver) ||
                http_server_is_sending(gateway->server) ||
                (gateway->phase == PHASE_CLOSING && driver_is_calling(gateway->site.driver));
    if (busy && loop_now_ms(gateway->site.loop) < gateway->phase_ends_ms)
        timer_start(gateway->stop_check, STOP_CHECK_MS);
    else
        gateway_stop(gateway);
}

struct gateway *gateway_new(struct loop *loop, const struct config *config, struct library *library,
                            struct error *error)
{
    struct gateway *gateway = mem_alloc(sizeof *gateway);
    gateway->site = (struct site){
        .loop = loop,
        .config = config,
        .library = library_ref(library),
        .driver = driver_new(loop, config),
        .started_ms = loop_now_ms(loop),
    };
    gateway->stop_check = timer_new(loop, on_stop_check, gateway);
    struct http_server_options options = {
        .host = config->hostname,
        .port = config->port,
        .max_body_bytes = config->max_body_bytes,
        .connection_bytes = CONNECTION_BYTES,
        .tls = config->tls,
        .require_client_cert = config->requires_client_cert,
        .handler = routes_serve,
        .wants_body = routes_want_body,
        .arg = &gateway->site,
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
    driver_free(gateway->site.driver);
    http_server_free(gateway->server);
    timer_free(gateway->stop_check);
    library_unref(gateway->site.library);
    free(gateway);
}
