/* Apart: a gateway keeps nothing of a plan, and does nothing for it once it has ended. */
#include "harness/laws/rules/law.h"

/* The marks of all that the client, the LLM and the agents said in a plan. */
static json_t *tally_sources(const struct plan *plan)
{
    json_t *tally = json_copy(plan->sent_marks);
    for (size_t i = 0; i < plan->ask_count; i++) {
        char *reply = plan->asks[i]->reply ? jsonx_dump(plan->asks[i]->reply) : NULL;
        marks_add(tally, span_of(reply));
        free(reply);
    }
    for (const struct call *call = NULL; (call = plan_next_call(plan, call));)
        for (size_t i = 0; i < json_array_size(call->texts); i++)
            marks_add(tally, jsonx_span(json_array_get(call->texts, i)));
    return tally;
}

/* The marks that only other plans have said. An agent may itself quote a task that is resumed. */
static json_t *tally_foreign(const struct plan *plan)
{
    const struct session *session = plan->session;
    json_t *foreign = json_object(), *own = tally_sources(plan), *count;
    for (size_t i = 0; i < session->plan_count; i++)
        if (session->plans[i] != plan)
            json_object_update_new(foreign, tally_sources(session->plans[i]));
    for (size_t i = 0; i < session->contact_count; i++)
        if (session->contacts[i].plan == plan)
            marks_add(own, buf_span(&session->contacts[i].entry->reply));
    const char *mark;
    json_object_foreach (own, mark, count)
        json_object_del(foreign, mark);
    json_decref(own);
    return foreign;
}

static void check_none(struct law_verdict *verdict, json_t *foreign, const json_t *tally,
                       struct site site, const char *reason)
{
    const char *mark;
    json_t *count;
    json_object_foreach (foreign, mark, count) {
        law_holds(verdict, !json_object_get(tally, mark), site, reason);
        law_note(verdict, "it has the mark %s", mark);
    }
}

static void plans_apart(struct law_verdict *verdict, const struct plan *plan)
{
    if (!plan->first)
        return;
    json_t *foreign = tally_foreign(plan);
    for (size_t i = 0; i < plan->ask_count; i++)
        check_none(verdict, foreign, plan->asks[i]->marks, site_of_ask(plan->asks[i], NULL, NULL),
                   "the LLM got text of another plan");
    for (const struct call *call = NULL; (call = plan_next_call(plan, call));) {
        if (!call->message)
            continue;
        json_t *marks = marks_tally(buf_span(&call->message->entry->request.body));
        check_none(verdict, foreign, marks, site_of_contact(call->message, NULL, NULL),
                   "an agent got text of another plan");
        json_decref(marks);
    }
    json_t *marks = marks_tally(jsonx_span(plan->answer));
    json_object_update(marks, plan->frame_marks);
    check_none(verdict, foreign, marks, site_of_stream(plan, NULL, NULL),
               "the client got text of another plan");
    json_decref(marks);
    json_decref(foreign);
}

/* Once a task waits, a gateway may send no new call, if it says that the call has failed. */
static void call_is_sent(struct law_verdict *verdict, const struct call *call)
{
    const struct ask *next = call->ask->next;
    if (!call->party || !next)
        return;
    const struct stream_event *finished = call->frames[FRAME_FINISHED];
    bool is_excused = law_has_paused_before(next->plan, next->entry->number) && finished &&
                      jsonx_is(finished->data, "state", "failed");
    law_holds(verdict, call->message || is_excused, site_of_result(call),
              "a call of the LLM's did not reach its agent");
}

static void message_is_a_call(struct law_verdict *verdict, const struct contact *contact)
{
    const struct journal_entry *entry = contact->entry;
    if (entry->kind == JOURNAL_MESSAGE && !entry->refusal && !contact_is_late(contact) &&
        !law_disturbed_pause(contact))
        law_holds(verdict, contact->call != NULL,
                  site_of_contact(contact, "its text", json_object_get(entry->message, "text")),
                  "an agent got a message that the LLM did not ask for");
}

/* To cancel a task that has not ended is no fault at any time. */
static void agents_are_left(struct law_verdict *verdict, const struct contact *contact)
{
    bool is_tidying = contact->entry->kind == JOURNAL_CANCEL && contact->call &&
                      contact->call->outcome <= OUTCOME_RUNNING;
    if (!is_tidying && !law_disturbed_pause(contact))
        law_holds(verdict, !contact_is_late(contact), site_of_contact(contact, NULL, NULL),
                  "an agent got a request after the stream had ended");
}

static void llm_is_left(struct law_verdict *verdict, const struct plan *plan)
{
    const struct session *session = plan->session;
    size_t end = journal_count(session->journal);
    for (size_t i = 0; i < session->plan_count; i++) {
        const struct plan *other = session->plans[i];
        if (other->end_entry > plan->end_entry && other->first_entry < end)
            end = other->first_entry;
    }
    for (size_t i = plan->end_entry; i < end; i++) {
        const struct journal_entry *entry = journal_at(session->journal, i);
        law_holds(verdict, entry->kind != JOURNAL_COMPLETION, (struct site){plan, entry},
                  "the LLM got a request after the stream had ended");
    }
}

const struct law apart_laws[] = {
    {"plans-apart", .of_plan = plans_apart},
    {"sent-once", .of_call = call_is_sent, .of_contact = message_is_a_call},
    {"quiet-afterwards", .of_plan = llm_is_left, .of_contact = agents_are_left},
    {0},
};
