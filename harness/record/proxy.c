#include "harness/record/proxy.h"

#include <string.h>

#include "harness/record/relay.h"
#include "src/net/url.h"

bool proxy_check_url(const char *url, struct error *error)
{
    if (!url_is_http(url) && !strchr(url, ' '))
        return error_set(error, "the URL must start with http:// or https:// and a host");
    if (!url_is_plain(url))
        return error_set(error, "the URL must have no user, query, fragment or space; "
                                "let the client send its credentials through the recorder");
    return true;
}

static bool open_door(struct proxy *proxy, struct span origin, int port, struct error *error)
{
    struct door *door = &proxy->doors[proxy->door_count];
    struct http_server_options options = {.port = port,
                                          .max_body_bytes = FIXTURE_MAX_BODY_BYTES,
                                          .handler = relay_begin,
                                          .arg = door};
    struct http_server *server = http_server_new(proxy->loop, &options, error);
    if (!server)
        return false;
    *door = (struct door){proxy, server, span_copy(origin),
                          buf_format("http://127.0.0.1:%d", http_server_port(server))};
    proxy->door_count++;
    return true;
}

/* If no port can be had, the first must do: that request may fail, but none goes around. */
static const char *stand_in_for(void *arg, const char *origin)
{
    struct proxy *proxy = arg;
    for (size_t i = 0; i < proxy->door_count; i++)
        if (span_is_ignoring_case(span_of(origin), proxy->doors[i].origin))
            return proxy->doors[i].own_origin;
    struct error no_port;
    bool is_open =
        proxy->door_count < PROXY_MAX_PORTS && open_door(proxy, span_of(origin), 0, &no_port);
    return proxy->doors[is_open ? proxy->door_count - 1 : 0].own_origin;
}

struct proxy *proxy_new(struct loop *loop, const struct proxy_options *options, struct error *error)
{
    struct proxy *proxy = mem_alloc(sizeof *proxy);
    struct url_slices url = url_slice(options->url);
    proxy->options = *options;
    proxy->loop = loop;
    proxy->path = url.path;
    while (span_ends_with(proxy->path, "/"))
        proxy->path.size--;
    if (!open_door(proxy, url.origin, options->port, error)) {
        free(proxy);
        return NULL;
    }
    proxy->detour = (struct detour){.edits_bodies = options->detour == PROXY_DETOUR_ALL,
                                    .stand_in = stand_in_for,
                                    .arg = proxy};
    if (options->detour != PROXY_DETOUR_NONE)
        addresses_add(&proxy->detour.addresses, url.origin);
    proxy->client = http_client_new(loop);
    proxy->url = buf_format("%s%s", proxy->doors[0].own_origin, options->url + url.origin.size);
    return proxy;
}

const char *proxy_url(const struct proxy *proxy)
{
    return proxy->url;
}

json_t *proxy_addresses(const struct proxy *proxy)
{
    json_t *addresses = json_array();
    for (size_t i = 0; i < proxy->door_count; i++)
        json_array_append_new(addresses,
                              json_string(proxy->doors[i].own_origin + strlen("http://")));
    return addresses;
}

bool proxy_is_posting(const struct proxy *proxy)
{
    for (size_t i = proxy->count; i-- > 0;) {
        const struct relay *relay = proxy->relays[i];
        if (relay->delivery.client && relay->call &&
            strcmp(relay->record.request.method, "POST") == 0)
            return true;
    }
    return false;
}

void proxy_lend(const struct proxy *proxy, bool with_open, struct fixture *fixture)
{
    for (size_t i = 0; i < proxy->count; i++) {
        struct relay *relay = proxy->relays[i];
        bool is_open = relay->delivery.client && !relay->linger;
        if (!relay->record.response.status || (is_open && !with_open))
            continue;
        struct fixture_exchange *lent = fixture_add(fixture);
        *lent = relay->record;
        lent->response.cut |= is_open;
        if (is_open && !lent->response.chunked) { /* as mark_as_cut would leave it */
            lent->response.chunked = true;
            lent->response.chunks = &relay->record.response.body.size;
            lent->response.chunk_count = lent->response.body.size > 0;
        }
    }
}

void proxy_finish(struct proxy *proxy, struct fixture *fixture)
{
    for (size_t i = 0; i < proxy->count; i++) {
        struct relay *relay = proxy->relays[i];
        if (relay->delivery.client)
            relay_interrupt(relay);
        if (relay->record.response.status)
            *fixture_add(fixture) = relay->record;
        if (relay->linger)
            timer_free(relay->linger);
        free(relay->summary);
        free(relay);
    }
    http_client_free(proxy->client);
    for (size_t i = 0; i < proxy->door_count; i++) {
        http_server_free(proxy->doors[i].server);
        free(proxy->doors[i].origin);
        free(proxy->doors[i].own_origin);
    }
    detour_release(&proxy->detour);
    free(proxy->relays);
    free(proxy->url);
    free(proxy);
}
