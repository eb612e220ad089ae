/* Paused: a task that waits is the user's to take up, and a payment is the user's money. */
#include "harness/a2a/view.h"
#include "harness/laws/rules/law.h"
#include "mocks/x402/x402.h"

bool law_has_paused_before(const struct plan *plan, size_t number)
{
    for (const struct call *call = NULL; (call = plan_next_call(plan, call));)
        if (call_waits(call) && call->settled->entry->number < number)
            return true;
    return false;
}

bool law_is_beside_pause(const struct call *call)
{
    for (size_t i = 0; i < call->ask->call_count; i++)
        if (&call->ask->calls[i] != call && call_waits(&call->ask->calls[i]))
            return true;
    return false;
}

static bool is_same_agent(const struct call *call, const char *party)
{
    return call->party && span_is(span_of(call->party), party);
}

/* The last call that was left waiting before `from`, at that contact's agent; or NULL. */
static const struct call *pause_before(const struct contact *from)
{
    const struct contact *first = from->plan ? from->plan->session->contacts : from;
    for (const struct contact *earlier = from; earlier-- > first;) {
        const struct call *call = earlier->call;
        if (call && call->settled == earlier && call_waits(call) &&
            is_same_agent(call, from->entry->party))
            return call;
    }
    return NULL;
}

/* The call whose pause the client has taken up for this one's agent, or NULL. */
static const struct call *resumed_pause(const struct call *call)
{
    const json_t *from = json_object_get(call_resume_entry(call), "from");
    const struct call *waiting = from && call->message ? pause_before(call->message) : NULL;
    for (; waiting; waiting = pause_before(waiting->settled)) {
        const struct stream_event *frame = waiting->frames[FRAME_FINISHED];
        if (frame && json_equal(json_object_get(frame->data, "resume"), from))
            break;
    }
    return waiting;
}

static bool asks_again(const struct contact *contact, const struct call *waiting)
{
    if (waiting->task_id.size && span_equal(contact->task_id, waiting->task_id))
        return true;
    return !contact->call && json_equal(json_object_get(contact->entry->message, "text"),
                                        json_object_get(waiting->message->entry->message, "text"));
}

const struct call *law_disturbed_pause(const struct contact *contact)
{
    const struct call *call = contact->call;
    if (contact->entry->kind != JOURNAL_MESSAGE)
        return call && call_waits(call) && contact > call->settled ? call : NULL;
    if (call && call_resume_entry(call))
        return NULL;
    const struct call *waiting = pause_before(contact);
    while (waiting && !asks_again(contact, waiting))
        waiting = pause_before(waiting->settled);
    return waiting;
}

static void count_pause(struct law_verdict *verdict, const struct call *call)
{
    verdict->cases += call_waits(call);
}

static void pause_left_alone(struct law_verdict *verdict, const struct contact *contact)
{
    enum journal_kind kind = contact->entry->kind;
    if (law_disturbed_pause(contact))
        law_holds(verdict, false, site_of_contact(contact, NULL, NULL),
                  kind == JOURNAL_POLL     ? "a task that waits was polled"
                  : kind == JOURNAL_CANCEL ? "a task that waits was cancelled"
                                           : "a call that waits was sent again, unasked");
}

/* Terms of payment are JSON, and may be passed on as that. */
static void check_prompt(struct law_verdict *verdict, const struct call *call, struct site site,
                         const char *reason)
{
    struct span prompt = jsonx_span(json_array_get(call->texts, 0));
    if (call->outcome == OUTCOME_PAYWALL && marks_is_quoted(jsonx_span(site.value), prompt))
        verdict->cases++;
    else
        law_text_has_all(verdict, site, call->texts, reason);
}

static void prompt_whole(struct law_verdict *verdict, const struct call *call)
{
    if (!call_waits(call))
        return;
    bool is_in_artifact = json_array_size(jsonx_get(call->settled->reply, "result.artifacts")) > 0;
    if (call->result)
        check_prompt(verdict, call, site_of_result(call),
                     is_in_artifact ? "the LLM did not get a waiting task's artifact whole"
                                    : "the LLM did not get the agent's prompt whole");
    if (call->frames[FRAME_ARTIFACT])
        check_prompt(verdict, call, site_of_frame(call, FRAME_ARTIFACT, "content"),
                     is_in_artifact ? "the client did not get a waiting task's artifact whole"
                                    : "the client did not get the agent's prompt whole");
}

static void neighbours_unharmed(struct law_verdict *verdict, const struct call *call)
{
    if (law_is_beside_pause(call))
        law_check_followed(verdict, call);
}

static bool lists_frame(const json_t *paused, const json_t *frame)
{
    for (size_t i = 0; i < json_array_size(paused); i++) {
        const json_t *entry = json_array_get(paused, i);
        if (json_equal(jsonx_get(entry, "task_id"), jsonx_get(frame, "task_id")) &&
            json_equal(jsonx_get(entry, "agent"), jsonx_get(frame, "agent")) &&
            json_equal(jsonx_get(entry, "state"), jsonx_get(frame, "state")))
            return true;
    }
    return false;
}

/* A new reference to the terms that the agent gave, wherever its form keeps them; or NULL. */
static json_t *terms_of(const struct contact *contact)
{
    const char *header = headers_get(&contact->entry->reply_headers, "PAYMENT-REQUIRED");
    if (contact->entry->status == 402)
        return header ? x402_decode(header) : json_incref(contact->reply);
    const json_t *task = view_rpc_result(contact->reply).item;
    json_t *terms = json_object_get(jsonx_get(task, "metadata"), VIEW_PAYMENT_TERMS);
    return json_incref(
        terms ? terms
              : json_object_get(jsonx_get(task, "status.message.metadata"), VIEW_PAYMENT_TERMS));
}

static void pause_reported(struct law_verdict *verdict, const struct call *call)
{
    const struct plan *plan = call->ask->plan;
    if (!call->frames[FRAME_FINISHED] || !call->settled || !plan->final)
        return;
    if (json_object_get(call->message->entry->message, "payment"))
        return; /* a second demand refuses the payment, and is no pause */
    const json_t *frame = call->frames[FRAME_FINISHED]->data,
                 *paused = jsonx_get(plan->final, "paused");
    struct site site = site_of_stream(plan, "final's paused", paused);
    if (!call_waits(call)) {
        if (paused && !call_resume_entry(call))
            law_holds(verdict, !lists_frame(paused, frame), site,
                      "a call that has ended is listed");
        return;
    }
    law_holds(verdict, span_ends_with(jsonx_span(jsonx_get(frame, "state")), "-required"),
              site_of_frame(call, FRAME_FINISHED, "state"), "a pause does not have its own state");
    law_holds(verdict, lists_frame(paused, frame), site, "a call that waits is not listed");
    json_t *terms = terms_of(call->settled);
    struct site required = site_of_frame(call, FRAME_FINISHED, "payment.required");
    if (terms)
        law_holds(verdict, jsonx_equal(terms, required.value), required,
                  "the client did not get the agent's terms unchanged");
    json_decref(terms);
}

/* Whether it is the plan's first call to an agent that the client has resumed. */
static bool resumes(const struct call *call)
{
    const struct call *first = plan_next_call(call->ask->plan, NULL);
    while (call->party && !is_same_agent(first, call->party))
        first = plan_next_call(call->ask->plan, first);
    return call_resume_entry(call) && first == call;
}

static void pause_resumed(struct law_verdict *verdict, const struct call *call)
{
    const struct call *waiting = resumed_pause(call);
    if (!waiting || waiting->task_id.size == 0)
        return;
    const json_t *message = jsonx_get(call->message->entry->json, "params.message");
    struct site site = site_of_contact(call->message, "the message", message);
    bool continues = span_equal(call->message->task_id, waiting->task_id);
    if (!resumes(call)) {
        law_holds(verdict, !continues, site, "a later call went to the resumed task too");
        return;
    }
    struct span context = jsonx_span(json_object_get(message, "contextId"));
    law_holds(verdict, continues && (!context.data || span_equal(context, waiting->context_id)),
              site, "the call does not continue the task that waits, in its context");
}

static void payment_whole(struct law_verdict *verdict, const struct call *call)
{
    const json_t *given = json_object_get(call_resume_entry(call), "payment");
    if (!given || !call->message || !resumes(call))
        return;
    const json_t *got = json_object_get(call->message->entry->message, "payment");
    law_holds(verdict, got && jsonx_equal(got, given),
              site_of_contact(call->message, "the payment", got),
              "the agent did not get the payment as the client signed it");
}

static void payment_is_the_clients(struct law_verdict *verdict, const struct contact *contact)
{
    const struct call *call = contact->call;
    const struct headers *headers = &contact->entry->request.headers;
    const json_t *payment = json_object_get(contact->entry->message, "payment");
    bool pays =
        payment || headers_get(headers, X402_V1_HEADER) || headers_get(headers, X402_V2_HEADER);
    bool is_due = call && call->message == contact && resumes(call) &&
                  json_object_get(call_resume_entry(call), "payment");
    law_holds(verdict, !pays || is_due, site_of_contact(contact, "the payment", payment),
              "a request carries a payment that the client did not give for it");
}

static void payment_is_secret(struct law_verdict *verdict, const struct ask *ask)
{
    const char *agent;
    json_t *entry;
    json_object_foreach (json_object_get(ask->plan->body, "resume"), agent, entry) {
        const char *signature = jsonx_text(entry, "payment.payload.signature");
        if (signature)
            law_holds(verdict, !span_contains(buf_span(&ask->entry->request.body), signature),
                      site_of_ask(ask, NULL, NULL), "the LLM got a payment's signature");
    }
}

const struct law paused_laws[] = {
    {"pause-left-alone", .of_call = count_pause, .of_contact = pause_left_alone},
    {"prompt-whole", .of_call = prompt_whole},
    {"neighbours-unharmed", .of_call = neighbours_unharmed},
    {"pause-reported", .of_call = pause_reported},
    {"pause-resumed", .of_call = pause_resumed},
    {"payment-whole", .of_call = payment_whole},
    {"payment-confined", .of_step = payment_is_secret, .of_contact = payment_is_the_clients},
    {0},
};
