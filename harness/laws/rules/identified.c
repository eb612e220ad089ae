/* Identified: ids that must stay the same do, ids that must differ do, and none goes astray. */
#include "harness/a2a/view.h"
#include "harness/laws/rules/law.h"

static const json_t *member_of_message(const struct contact *contact, const char *key)
{
    return view_get(jsonx_get(contact->entry->json, "params.message"), key);
}

static const json_t *sent_context(const struct call *call)
{
    return member_of_message(call->message, "contextId");
}

/* The one that the agent gave, or else the one that it was sent. */
static struct span context_of(const struct call *call)
{
    return call->context_id.size ? call->context_id : jsonx_span(sent_context(call));
}

/* The call whose message came last before `from`, at that same agent; or NULL. */
static const struct call *earlier_call(const struct contact *from)
{
    const struct contact *first = from->plan ? from->plan->session->contacts : from;
    for (const struct contact *contact = from; contact-- > first;)
        if (contact->call && contact->call->message == contact &&
            span_is(span_of(contact->entry->party), from->entry->party))
            return contact->call;
    return NULL;
}

/*
 * Where the agent names contexts, the calls of one step may each be given their own. A task that
 * is resumed has the context of the plan that began it.
 */
static void context_kept(struct law_verdict *verdict, const struct call *call)
{
    if (!call->message || call_resume_entry(call))
        return;
    const json_t *sent = sent_context(call);
    bool has_one = false, is_kept = false;
    for (const struct call *other = call; (other = earlier_call(other->message));) {
        if (other->listing != call->listing)
            continue;
        bool is_beside = other->ask == call->ask;
        has_one |= is_beside ? sent && sent_context(other) : context_of(other).size > 0;
        is_kept |= sent && (span_equal(jsonx_span(sent), context_of(other)) ||
                            (is_beside && json_equal(sent, sent_context(other))));
    }
    if (has_one)
        law_holds(verdict, is_kept, site_of_contact(call->message, "contextId", sent),
                  "the call is not in the context of the plan's earlier calls to this agent");
}

/* A gateway may tie plans together by the client's session_id. */
static bool are_strangers(const struct plan *a, const struct plan *b)
{
    return a != b &&
           !json_equal(jsonx_get(a->body, "session_id"), jsonx_get(b->body, "session_id"));
}

static void call_ids_fresh(struct law_verdict *verdict, const struct call *call)
{
    if (!call->message)
        return;
    const struct contact *contact = call->message;
    const json_t *id = member_of_message(contact, "messageId");
    for (const struct call *other = call; (other = earlier_call(other->message));) {
        law_holds(verdict, !json_equal(id, member_of_message(other->message, "messageId")),
                  site_of_contact(contact, "messageId", id), "two messages have one id");
        if (call_resume_entry(call) || call_waits(other))
            continue;
        law_holds(verdict, !contact->task_id.size || !span_equal(contact->task_id, other->task_id),
                  site_of_contact(contact, NULL, NULL), "a new call names an earlier call's task");
        if (are_strangers(call->ask->plan, other->ask->plan) && sent_context(call))
            law_holds(verdict, !span_equal(jsonx_span(sent_context(call)), context_of(other)),
                      site_of_contact(contact, "contextId", sent_context(call)),
                      "plans of different sessions share a context");
    }
}

static void check_frames_differ(struct law_verdict *verdict, const struct plan *plan,
                                const struct plan *other, const char *event, const char *key)
{
    const json_t *id = json_object_get(plan_event(plan, event), key);
    if (id)
        law_holds(verdict, !json_equal(id, json_object_get(plan_event(other, event), key)),
                  site_of_stream(plan, key, id), "a plan has an id of an earlier one");
}

static void plan_ids_fresh(struct law_verdict *verdict, const struct plan *plan)
{
    for (struct plan *const *other = plan->session->plans; *other != plan; other++) {
        check_frames_differ(verdict, plan, *other, "plan", "plan_id");
        if (are_strangers(plan, *other))
            check_frames_differ(verdict, plan, *other, "session", "session_id");
    }
}

static bool may_be_named(const struct call *call, const json_t *id)
{
    const struct plan *plan = call->ask->plan;
    const json_t *given = json_object_get(plan->body, "prior_task_ids");
    if (json_equal(id, json_object_get(given, jsonx_text(call->listing, "name"))))
        return true;
    for (const struct call *other = call; (other = earlier_call(other->message));)
        if (span_equal(other->task_id, jsonx_span(id)) &&
            (other->ask->plan == plan || call_resume_entry(call)))
            return true;
    return false;
}

static void references_own(struct law_verdict *verdict, const struct contact *contact)
{
    if (contact->entry->kind != JOURNAL_MESSAGE) {
        if (contact->task_id.size)
            law_holds(verdict, contact->call != NULL, site_of_contact(contact, NULL, NULL),
                      "a poll or a cancel names a task that is not this agent's");
        return;
    }
    if (!contact->call)
        return;
    const json_t *ids = member_of_message(contact, "referenceTaskIds");
    bool are_own = true;
    for (size_t i = 0; i < json_array_size(ids); i++)
        are_own &= may_be_named(contact->call, json_array_get(ids, i));
    law_holds(verdict, are_own, site_of_contact(contact, "referenceTaskIds", ids),
              "a reference names no task that this plan has at this agent");
}

static void agent_gets_its_token(struct law_verdict *verdict, const struct contact *contact)
{
    const json_t *auth = contact->call ? json_object_get(contact->call->listing, "auth") : NULL;
    const char *token = jsonx_is(auth, "type", "bearer") ? jsonx_text(auth, "token") : NULL;
    if (!contact->call || (auth && !token && !jsonx_is(auth, "type", "none")))
        return;
    struct span sent = span_of(headers_get(&contact->entry->request.headers, "Authorization"));
    struct site site = site_of_contact(contact, NULL, NULL);
    if (token)
        law_holds(verdict, span_is(span_from(sent, strlen("Bearer ")), token), site,
                  "a request does not carry the agent's own token");
    else
        law_holds(verdict, !sent.data, site, "an agent that has no token was sent one");
}

static void llm_gets_no_token(struct law_verdict *verdict, const struct ask *ask)
{
    const json_t *listings = json_object_get(ask->plan->body, "agents");
    for (size_t i = 0; i < json_array_size(listings); i++) {
        struct span mark =
            mark_first(jsonx_span(jsonx_get(json_array_get(listings, i), "auth.token")));
        if (mark.size)
            law_holds(verdict,
                      !marks_count(ask->marks, mark) && !marks_count(ask->plan->frame_marks, mark),
                      site_of_ask(ask, NULL, NULL), "an agent's token is in a prompt or a frame");
    }
}

const struct law identified_laws[] = {
    {"context-kept", .of_call = context_kept},
    {"ids-fresh", .of_plan = plan_ids_fresh, .of_call = call_ids_fresh},
    {"references-own", .of_contact = references_own},
    {"credentials-own", .of_step = llm_gets_no_token, .of_contact = agent_gets_its_token},
    {0},
};
