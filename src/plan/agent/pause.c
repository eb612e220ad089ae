#include "src/plan/agent/pause.h"

#include <assert.h>

#include "src/plan/request/resume.h"
#include "src/plan/tools/envelope.h"
#include "src/proto/secrets.h"

TAILQ_HEAD(pause_holds, pause_hold);

/* One entry of the request's `resume`, and how far it has got. */
struct waiting {
    struct resume resume;
    bool claimed;
    bool paying;
    bool in_doubt;
    struct pause_holds holds; /* empty unless paying */
};

struct pauses {
    struct waiting *waiting;
    size_t waiting_count;
    json_t *arisen;         /* the entries of final.paused that are new in this request */
    struct secrets secrets; /* of every payment in the request */
};

struct pauses *pauses_new(const struct plan_request *request)
{
    struct pauses *pauses = mem_alloc(sizeof *pauses);
    pauses->arisen = json_array();
    pauses->waiting = mem_alloc(json_object_size(request->resume) * sizeof *pauses->waiting);

    const char *name;
    json_t *entry;
    json_object_foreach ((json_t *)request->resume, name, entry) {
        struct waiting *waiting = &pauses->waiting[pauses->waiting_count++];
        struct error error;
        if (!resume_read(name, entry, &waiting->resume, &error))
            abort(); /* resume_check has accepted every entry */
        TAILQ_INIT(&waiting->holds);
        if (waiting->resume.payment)
            secrets_add_payment(&pauses->secrets, waiting->resume.payment);
    }
    return pauses;
}

void pauses_free(struct pauses *pauses)
{
    if (!pauses)
        return;

    secrets_release(&pauses->secrets);
    json_decref(pauses->arisen);
    free(pauses->waiting);
    free(pauses);
}

bool pauses_halted(const struct pauses *pauses)
{
    return json_array_size(pauses->arisen) > 0;
}

void pauses_add_prompt(const struct pauses *pauses, struct buf *out)
{
    struct buf list = {0};
    for (size_t i = 0; i < pauses->waiting_count; i++) {
        const struct waiting *waiting = &pauses->waiting[i];
        if (waiting->claimed)
            continue;
        buf_add_text(&list, "  <paused");
        envelope_add_attribute(&list, "agent", waiting->resume.name);
        envelope_add_attribute(&list, "skill", waiting->resume.ticket.skill);
        envelope_add_attribute(&list, "state", waiting->resume.ticket.state);
        envelope_add_attribute(&list, "payment", waiting->resume.payment ? "attached" : NULL);
        buf_add_text(&list, "/>\n");
    }

    if (list.size > 0 && !pauses_halted(pauses))
        buf_printf(out,
                   "<paused_agents>\n%s</paused_agents>\n"
                   "These agents paused in an earlier turn and wait to be resumed. Your first call "
                   "to each continues its task, so make it to the skill that paused: repeat the "
                   "request, or pass on the user's answer. "
                   "The gateway sends an attached payment by itself.",
                   buf_text(&list));
    buf_release(&list);
}

static json_t *describe(const char *task_id, const char *agent, const char *state)
{
    return json_pack("{so ss ss}", "task_id", jsonx_string(span_of(task_id)), "agent", agent,
                     "state", state);
}

json_t *pauses_to_json(const struct pauses *pauses)
{
    json_t *list = json_array();
    for (size_t i = 0; i < pauses->waiting_count; i++) {
        const struct waiting *waiting = &pauses->waiting[i];
        if (!waiting->claimed)
            json_array_append_new(list,
                                  describe(waiting->resume.ticket.task_id, waiting->resume.name,
                                           waiting->resume.ticket.state));
    }
    json_array_extend(list, pauses->arisen);

    if (json_array_size(list) > 0)
        return list;
    json_decref(list);
    return NULL;
}

static struct waiting *find(const struct pauses *pauses, const struct plan_agent *agent)
{
    for (size_t i = 0; i < pauses->waiting_count; i++) {
        if (resume_waits_on(&pauses->waiting[i].resume, agent))
            return &pauses->waiting[i];
    }
    return NULL;
}

static struct waiting *find_claimed(const struct pauses *pauses, const struct plan_agent *agent)
{
    struct waiting *waiting = find(pauses, agent);
    assert(waiting && waiting->claimed);
    return waiting;
}

bool pauses_claim(struct pauses *pauses, const struct plan_agent *agent, struct resumption *out)
{
    struct waiting *waiting = find(pauses, agent);
    if (!waiting || waiting->claimed)
        return false;

    waiting->claimed = true;
    waiting->paying = waiting->resume.payment != NULL;
    *out =
        (struct resumption){.ticket = &waiting->resume.ticket, .payment = waiting->resume.payment};
    return true;
}

void pauses_unclaim(struct pauses *pauses, const struct plan_agent *agent)
{
    find_claimed(pauses, agent)->claimed = false;
}

bool pauses_hold(struct pauses *pauses, const struct plan_agent *agent, struct pause_hold *hold)
{
    struct waiting *waiting = find(pauses, agent);
    if (!waiting || !waiting->paying)
        return false;

    hold->queue = &waiting->holds;
    TAILQ_INSERT_TAIL(hold->queue, hold, link);
    return true;
}

void pause_hold_drop(struct pause_hold *hold)
{
    if (hold->queue)
        TAILQ_REMOVE(hold->queue, hold, link);
    hold->queue = NULL;
}

void pauses_end_payment(struct pauses *pauses, const struct plan_agent *agent)
{
    struct waiting *waiting = find(pauses, agent);
    assert(waiting && waiting->paying);

    waiting->paying = false;
    while (!TAILQ_EMPTY(&waiting->holds)) {
        struct pause_hold *hold = TAILQ_FIRST(&waiting->holds);
        pause_hold_drop(hold);
        hold->on_release(hold->arg);
    }
}

void pauses_doubt_payment(struct pauses *pauses, const struct plan_agent *agent)
{
    find_claimed(pauses, agent)->in_doubt = true;
}

bool pauses_payment_in_doubt(const struct pauses *pauses, const struct plan_agent *agent)
{
    const struct waiting *waiting = find(pauses, agent);
    return waiting && waiting->in_doubt;
}

void pauses_add(struct pauses *pauses, const char *task_id, const char *agent, const char *state)
{
    json_array_append_new(pauses->arisen, describe(task_id, agent, state));
}

json_t *pauses_redact(const struct pauses *pauses, json_t *value)
{
    return secrets_clean_json(&pauses->secrets, value);
}
