#include "harness/check/outcome.h"

bool outcome_tells(struct probe *probe, const char *id, const struct exchange *exchange)
{
    if (exchange->ending == ENDING_COMPLETE && !view_turned_away(exchange))
        return true;
    check_skip(probe, id, "%s", view_outcome(exchange).text);
    return false;
}

bool outcome_succeeds(struct probe *probe, const char *id, const struct exchange *exchange)
{
    return outcome_tells(probe, id, exchange) &&
           check_that(probe, id, view_succeeded(exchange), exchange, exchange->reply.error, NULL,
                      "%s", view_outcome(exchange).text);
}

bool outcome_is_refusal(struct probe *probe, const char *id, const struct exchange *exchange,
                        const char *what)
{
    return outcome_tells(probe, id, exchange) &&
           check_that(probe, id, !view_succeeded(exchange), exchange, exchange->reply.result, NULL,
                      "%s was accepted", what);
}

/* A 404 or a 405 says that the task or the route is missing, and a 5xx that the agent is at fault.
 */
static bool fits(int status, enum error_kind kind)
{
    return status / 100 == 4 && status != 405 && (status != 404 || kind == ERROR_TASK_NOT_FOUND);
}

bool outcome_is_error(struct probe *probe, const char *id, const struct exchange *exchange,
                      enum error_kind kind, const char *what)
{
    const struct interface *interface = exchange->interface;
    if (view_succeeded(exchange) ||
        (interface->dialect == DIALECT_0_3 && interface->binding->has_routes &&
         fits(exchange->status, kind)))
        return outcome_is_refusal(probe, id, exchange, what);
    /* A2A gives InvalidParams only as an example, and calls this one a validation error too. */
    if (kind == ERROR_INVALID_PARAMS && view_error(exchange) == ERROR_INVALID_REQUEST)
        kind = ERROR_INVALID_REQUEST;
    return outcome_tells(probe, id, exchange) &&
           check_that(probe, id, view_error_is(exchange, kind), exchange, exchange->reply.error,
                      NULL, "%s gave %s", what, view_outcome(exchange).text);
}
