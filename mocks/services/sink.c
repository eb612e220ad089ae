/* The sink, which is there to be journaled. */
#include "mocks/services/kind.h"

static void take(const struct service_call *call)
{
    if (json_is_true(json_object_get(call->spec, "hang"))) {
        visit_note(call->visit, ", not answered: hang");
        visit_end(call->visit, VISIT_HANG);
        return;
    }
    int status = (int)jsonx_integer(call->spec, "status", 200);
    visit_note(call->visit, ", answered HTTP %d", status);
    visit_respond(call->visit, status, NULL, span_of(""));
}

const struct service_kind sink_kind = {
    .name = "sink",
    .routes = (const struct service_route[]){{"request", NULL, "/", take}, {0}},
};
