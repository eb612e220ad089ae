#include "src/plan/agent/pause_ticket.h"

#include <inttypes.h>

#include "src/proto/a2a_card.h"
#include "src/proto/x402.h"

json_t *pause_ticket_write(const struct pause_ticket *ticket)
{
    return mem_check(json_pack(
        "{si ss so ss* ss ss ss ss* ss* ss* ss* so* so*}", "version", PAUSE_TICKET_VERSION, "state",
        ticket->state, "task_id", jsonx_string(span_of(ticket->task_id)), "skill", ticket->skill,
        "endpoint", ticket->endpoint, "path", ticket->path, "dialect", ticket->dialect->name,
        "tenant", ticket->tenant, "remote_task_id", ticket->remote_task_id, "context_id",
        ticket->context_id, "payment_header", ticket->payment_header, "polling",
        ticket->polling ? json_true() : NULL, "guessed", ticket->guessed ? json_true() : NULL));
}

/* The name of the first member that is missing or wrong, or NULL. */
static const char *flawed_member(const struct pause_ticket *ticket)
{
    if (!a2a_state_is_pause(ticket->state))
        return "state";
    if (!ticket->task_id)
        return "task_id";
    if (!ticket->endpoint)
        return "endpoint";
    if (!a2a_path_is_safe(span_of(ticket->path)))
        return "path";
    if (!ticket->dialect)
        return "dialect";
    if (ticket->payment_header && !x402_is_payment_header(ticket->payment_header))
        return "payment_header";
    if (ticket->polling && !(ticket->remote_task_id && ticket->payment_header))
        return "polling";
    if (ticket->guessed && ticket->remote_task_id)
        return "guessed";
    return NULL;
}

bool pause_ticket_read(const json_t *json, struct pause_ticket *ticket, struct error *error)
{
    int64_t version = jsonx_integer(json, "version", 0);
    if (version < 1)
        return error_set(error, "must be the `resume` object of a task.finished frame");
    if (version > PAUSE_TICKET_VERSION)
        return error_set(error, "has version %" PRId64 ", but this gateway reads only up to %d",
                         version, PAUSE_TICKET_VERSION);

    *ticket = (struct pause_ticket){
        .state = jsonx_text(json, "state"),
        .task_id = jsonx_text(json, "task_id"),
        .skill = jsonx_text(json, "skill"),
        .endpoint = jsonx_text(json, "endpoint"),
        .path = jsonx_text(json, "path"),
        .dialect = a2a_dialect_named(jsonx_text(json, "dialect")),
        .tenant = jsonx_text(json, "tenant"),
        .remote_task_id = jsonx_text(json, "remote_task_id"),
        .context_id = jsonx_text(json, "context_id"),
        .payment_header = jsonx_text(json, "payment_header"),
        .polling = json_is_true(json_object_get(json, "polling")),
        .guessed = json_is_true(json_object_get(json, "guessed")),
    };
    const char *member = flawed_member(ticket);
    if (member)
        return error_set(error, "has a missing or changed `%s`; send it back as it came", member);
    return true;
}
