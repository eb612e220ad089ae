/* Reads what the agents got and answered, in any dialect, and gives each call its part of that. */
#include "harness/a2a/view.h"
#include "harness/laws/marks.h"
#include "harness/laws/session.h"
#include "mocks/x402/x402.h"

static void add_contacts(struct session *session)
{
    for (size_t i = 0; i < journal_count(session->journal); i++) {
        const struct journal_entry *entry = journal_at(session->journal, i);
        if (entry->kind != JOURNAL_MESSAGE && entry->kind != JOURNAL_POLL &&
            entry->kind != JOURNAL_CANCEL)
            continue;
        struct error not_json;
        struct contact contact = {entry, jsonx_parse(buf_span(&entry->reply), &not_json),
                                  span_of(view_named_task(json_object_get(entry->json, "params")))};
        for (size_t p = 0; p < session->plan_count; p++) {
            const struct plan *plan = session->plans[p];
            bool is_open = i < plan->end_entry;
            if (plan->first_entry <= i &&
                (is_open || !contact.plan || contact.plan->end_entry <= i))
                contact.plan = plan;
        }
        session->contacts = mem_grow(session->contacts, session->contact_count, sizeof contact);
        session->contacts[session->contact_count++] = contact;
    }
}

bool contact_is_late(const struct contact *contact)
{
    return !contact->plan || contact->entry->number > contact->plan->end_entry;
}

/* Messages */

enum likeness {
    LIKE_BY_TEXT,
    LIKE_BY_MARK,
    LIKE_BY_TIME,
    LIKE_THOUGH_REFUSED,
    LIKENESSES,
};

static bool is_like(const struct contact *contact, const struct call *call, enum likeness likeness)
{
    struct span text = jsonx_span(json_object_get(contact->entry->message, "text"));
    if (likeness == LIKE_BY_TEXT)
        return call_input(call).data && span_equal(text, call_input(call));
    if (likeness != LIKE_BY_MARK)
        return true;
    char *arguments = jsonx_dump(call->arguments ? call->arguments : json_null());
    struct span mark = mark_first(span_of(arguments));
    bool is = mark.size && span_find(text, mark) != SPAN_NOT_FOUND;
    free(arguments);
    return is;
}

/* A call's message comes between the request that gave the call and the next one. */
static bool is_due(const struct contact *contact, const struct call *call)
{
    size_t number = contact->entry->number;
    const struct ask *ask = call->ask;
    return call->party && !call->message && span_is(span_of(contact->entry->party), call->party) &&
           number > ask->entry->number &&
           number <= (ask->next ? ask->next->entry->number : ask->plan->end_entry);
}

/* Of plans that run at once, the one that began last is the one at work. */
static void deal_message(struct session *session, struct contact *contact, enum likeness likeness)
{
    for (size_t i = session->plan_count; i-- > 0;) {
        for (const struct call *call = NULL; (call = plan_next_call(session->plans[i], call));) {
            if (is_due(contact, call) && is_like(contact, call, likeness)) {
                ((struct call *)call)->message = contact;
                contact->call = call;
                return;
            }
        }
    }
}

/* Outcomes */

static enum outcome outcome_of(enum state state)
{
    if (state_is_terminal(state))
        return state == STATE_COMPLETED ? OUTCOME_COMPLETED : OUTCOME_FAILED;
    return state_is_interrupted(state) ? OUTCOME_WAITING : OUTCOME_RUNNING;
}

static void add_text_parts(json_t *texts, const json_t *holder)
{
    const json_t *parts = json_object_get(holder, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        json_array_append(texts, json_object_get(json_array_get(parts, i), "text"));
}

static void read_task(struct call *call, const json_t *task)
{
    call->task_id = jsonx_span(json_object_get(task, "id"));
    call->outcome = outcome_of(view_state(task));
    const json_t *artifacts = json_object_get(task, "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++)
        add_text_parts(call->texts, json_array_get(artifacts, i));
    if (call->outcome == OUTCOME_COMPLETED)
        return;

    if (json_array_size(call->texts) == 0)
        add_text_parts(call->texts, jsonx_get(task, "status.message"));
    const json_t *history = json_object_get(task, "history");
    const json_t *last = json_array_get(history, json_array_size(history) - 1);
    if (json_array_size(call->texts) == 0 && view_is_agents(last))
        add_text_parts(call->texts, last);
}

static void read_paywall(struct call *call, const struct contact *contact)
{
    const char *header = headers_get(&contact->entry->reply_headers, "PAYMENT-REQUIRED");
    json_t *terms = header ? x402_decode(header) : json_incref(contact->reply);
    call->outcome = OUTCOME_PAYWALL;
    json_array_append(call->texts, json_object_get(terms, "error"));
    json_decref(terms);
}

static void read_outcome(struct call *call, const struct contact *contact)
{
    struct payload payload = view_rpc_result(contact->reply);
    const json_t *result = payload.item ? payload.item : payload.result;
    bool is_message = contact->entry->kind == JOURNAL_MESSAGE;
    if (!result && contact->entry->status != 402 &&
        !(is_message && jsonx_get(contact->reply, "error")))
        return;

    json_decref(call->texts);
    call->texts = json_array();
    call->settled = contact;
    if (result)
        call->context_id = jsonx_span(view_get(result, "contextId"));
    if (contact->entry->status == 402) {
        read_paywall(call, contact);
    } else if (!result) {
        call->outcome = OUTCOME_FAILED;
        json_array_append(call->texts, jsonx_get(contact->reply, "error.message"));
    } else if (json_object_get(result, "status")) {
        read_task(call, result);
    } else {
        call->outcome = OUTCOME_COMPLETED;
        add_text_parts(call->texts, result);
    }
}

/* A task that is resumed passes to the later call. */
static const struct call *find_owner(const struct session *session, const struct contact *contact)
{
    for (const struct contact *earlier = contact; earlier-- > session->contacts;) {
        const struct call *call = earlier->call;
        if (call && call->message == earlier && contact->task_id.size &&
            span_is(span_of(contact->entry->party), call->party) &&
            span_equal(call->task_id.size ? call->task_id : earlier->task_id, contact->task_id))
            return call;
    }
    return NULL;
}

void session_read_contacts(struct session *session)
{
    add_contacts(session);
    for (enum likeness likeness = LIKE_BY_TEXT; likeness < LIKENESSES; likeness++) {
        for (size_t i = 0; i < session->contact_count; i++) {
            struct contact *contact = &session->contacts[i];
            if (contact->entry->kind == JOURNAL_MESSAGE && !contact->call &&
                (!contact->entry->refusal || likeness == LIKE_THOUGH_REFUSED))
                deal_message(session, contact, likeness);
        }
    }
    for (size_t i = 0; i < session->contact_count; i++) {
        struct contact *contact = &session->contacts[i];
        if (contact->entry->kind != JOURNAL_MESSAGE)
            contact->call = find_owner(session, contact);
        struct call *call = (struct call *)contact->call;
        if (!call)
            continue;
        contact->plan = call->ask->plan;
        if (call->outcome <= OUTCOME_RUNNING && contact->entry->kind != JOURNAL_CANCEL &&
            !contact->entry->refusal && !contact_is_late(contact))
            read_outcome(call, contact);
    }
}
