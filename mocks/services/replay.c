/* The service kind `replay`, which answers from a fixture, such as that of an MCP server. */
#include "mocks/fixture/replay.h"

#include "mocks/services/kind.h"

struct replay_service {
    struct replay *replay;
    struct error flaw; /* why there is none */
};

static void *start(const json_t *spec)
{
    struct replay_service *service = mem_alloc(sizeof *service);
    service->replay = replay_new(jsonx_text(spec, "fixture"), true, true, &service->flaw);
    return service;
}

static void stop(void *state)
{
    struct replay_service *service = state;
    replay_free(service->replay);
    free(service);
}

static void answer(const struct service_call *call)
{
    const struct replay_service *service = call->state;
    const struct http_request *request = mock_exchange_request(call->exchange);
    const char *host = headers_get(&request->headers, "Host");
    char *origin = buf_format("http://%s", host ? host : "127.0.0.1");
    if (!service->replay)
        service_respond(call->exchange, 500,
                        json_pack("{so}", "error", jsonx_string(span_of(service->flaw.message))));
    else if (replay_asks_to_listen(request->method, &request->headers))
        service_respond(call->exchange, 405,
                        json_pack("{ss}", "error", "a replay sends nothing unasked"));
    else
        replay_serve(service->replay, call->exchange, request->path, origin);
    free(origin);
}

const struct service_kind replay_kind = {
    .name = "replay",
    .routes = (const struct service_route[]){{"other", NULL, "/", answer}, {0}},
    .start = start,
    .stop = stop,
};
