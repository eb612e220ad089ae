/*
 * Whether the messages to an interface got any work done. If none did, what passed there was only
 * the card, the envelopes and the refusals, and the run must not be taken for a pass.
 */
#include <string.h>

#include "harness/check/engine.h"
#include "harness/check/wire.h"

/* What became of one message. */
struct fate {
    bool worked;        /* it got an answer, a completed task, a question or a demand for payment */
    const json_t *item; /* the latest task or update that had a state; may be NULL */
    const char *task_id;
};

static bool is_valid_message(const struct exchange *exchange)
{
    return (operation_is_message(exchange->operation)) && !exchange->odd &&
           exchange->ending != ENDING_WITHHELD;
}

static void note(struct fate *fate, const struct payload *payload, bool is_own_reply)
{
    const char *id = view_task_id(payload->item);
    enum state state = view_state(payload->item);
    if (is_own_reply && !fate->task_id) {
        fate->worked |= payload->kind == ITEM_MESSAGE;
        fate->task_id = id;
    }
    if (!state || (!is_own_reply && !(id && fate->task_id && !strcmp(id, fate->task_id))))
        return;
    fate->worked |= state == STATE_COMPLETED || state_is_interrupted(state) ||
                    view_payment_demand(payload->item);
    if (!state_is_terminal(view_state(fate->item)))
        fate->item = payload->item;
}

/* Follows the message that is exchange number `index` through all that came after it. */
static struct fate follow(const struct probe *probe, size_t index)
{
    const struct exchange *sent = wire_exchange_at(probe, index), *later;
    struct fate fate = {.worked = view_error(sent) == ERROR_PAYMENT_REQUIRED};
    for (size_t i = index; !fate.worked && (later = wire_exchange_at(probe, i)); i++) {
        note(&fate, &later->reply, later == sent);
        for (size_t j = 0; j < later->event_count; j++)
            note(&fate, &later->events[j]->payload, later == sent);
    }
    return fate;
}

static char *explain_end(const json_t *item)
{
    const json_t *parts = view_parts(jsonx_get(item, "status.message"));
    const char *words = jsonx_text(json_array_get(parts, 0), "text");
    /* Words are left out rather than cut, since half a credential could not be redacted. */
    if (words && strlen(words) >= sizeof(struct phrase))
        words = NULL;
    return buf_format("a task ended as %s%s%s", state_name(view_state(item)), words ? ": " : "",
                      words ? words : "");
}

/* What went wrong, to free. NULL for a task that was not waited for, which shows nothing. */
static char *explain(const struct probe *probe, const struct exchange *sent,
                     const struct fate *fate, bool was_awaited)
{
    enum state state = view_state(fate->item);
    if (state == STATE_FAILED || state == STATE_REJECTED ||
        (was_awaited && state == STATE_CANCELED))
        return explain_end(fate->item);
    if (state)
        return was_awaited ? buf_format("a task was still %s after --timeout, or could not be "
                                        "polled",
                                        state_name(state))
                           : NULL;
    if (!view_accepted(sent))
        return buf_format("a valid message got %s%s", view_outcome(sent).text,
                          discover_advice(probe, sent));
    return was_awaited ? mem_strdup("an answer was neither a message nor a task with a state")
                       : NULL;
}

/* The first setback on the probe's interface, to free. NULL if it had none, or any work was done.
 */
static char *find_setback(const struct probe *probe)
{
    const struct exchange *awaited = session_line(probe)->shared[TASK_FINISHED].sent, *sent;
    char *setback = NULL;
    for (size_t i = 0; (sent = wire_exchange_at(probe, i)); i++) {
        if (sent->interface != probe->interface || !is_valid_message(sent))
            continue;
        struct fate fate = follow(probe, i);
        if (fate.worked) {
            free(setback);
            return NULL;
        }
        if (!setback)
            setback = explain(probe, sent, &fate, sent == awaited);
    }
    return setback;
}

char *progress_explain_lack(struct session *session)
{
    struct buf lines = {0};
    for (size_t i = 0; i < session->agent.interface_count; i++) {
        struct probe probe = session_probe(session, &session->agent.interfaces[i]);
        char *setback = find_setback(&probe);
        if (setback)
            buf_printf(&lines, "\n  %s at %s: %s", probe.interface->label, probe.interface->url,
                       setback);
        free(setback);
    }
    if (!lines.size)
        return NULL;
    char *text =
        buf_format("no message got any work done, so the agent's tasks were not judged:%s\n"
                   "Fix the agent, or give a --prompt that it can finish",
                   buf_text(&lines));
    char *clean = finding_redact(session, span_of(text));
    free(text);
    buf_release(&lines);
    return clean;
}
