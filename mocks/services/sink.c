/* The sink, which is there to be journaled. */
#include "mocks/services/kind.h"

static void take(const struct service_call *call)
{
    if (json_is_true(json_object_get(call->spec, "hang"))) {
        mock_exchange_note(call->exchange, ", not answered: hang");
        mock_exchange_end(call->exchange, MOCK_HANG);
        return;
    }
    int status = (int)jsonx_integer(call->spec, "status", 200);
    mock_exchange_note(call->exchange, ", answered HTTP %d", status);
    mock_exchange_respond(call->exchange, status, NULL, span_of(""));
}

const struct service_kind sink_kind = {
    .name = "sink",
    .routes = (const struct service_route[]){{"request", NULL, "/", take}, {0}},
};
