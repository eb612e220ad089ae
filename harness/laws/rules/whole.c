/* Whole: what one party says reaches the next unchanged, once and in order. */
#include "harness/laws/rules/law.h"

#define ENVELOPE "remote_content"

/* From the LLM */

static void answer_whole(struct law_verdict *verdict, const struct plan *plan)
{
    if (!plan->final || !plan->first)
        return;
    struct buf said = {0};
    for (const struct ask *ask = plan->first; ask; ask = ask->next)
        buf_add(&said, buf_span(&ask->said));
    law_text_is(verdict, site_of_stream(plan, "the deltas, joined", plan->answer), buf_span(&said),
                "the deltas do not add up to what the LLM wrote");
    buf_release(&said);
}

static void input_whole(struct law_verdict *verdict, const struct call *call)
{
    if (!call->message)
        return;
    const json_t *text = json_object_get(call->message->entry->message, "text");
    struct site site = site_of_contact(call->message, "the message's text", text);
    if (call_input(call).data) {
        law_text_is(verdict, site, call_input(call), "the agent did not get the LLM's input");
        return;
    }
    struct error not_json;
    json_t *arguments = jsonx_parse(jsonx_span(text), &not_json);
    law_holds(verdict, jsonx_equal(arguments, call->arguments), site,
              "the agent did not get the LLM's arguments, as JSON");
    json_decref(arguments);
}

/* From the client */

static void check_not_repeated(struct law_verdict *verdict, const struct plan *plan,
                               struct span text, const char *reason)
{
    struct span mark = mark_first(text);
    if (mark.size)
        law_holds(verdict,
                  marks_count(plan->first->marks, mark) <= marks_count(plan->sent_marks, mark),
                  site_of_ask(plan->first, "messages", plan->first->messages), reason);
}

static void question_whole(struct law_verdict *verdict, const struct plan *plan)
{
    if (!plan->first)
        return;
    const json_t *messages = plan->first->messages, *last = NULL;
    for (size_t i = 0; i < json_array_size(messages); i++)
        if (jsonx_is(json_array_get(messages, i), "role", "user"))
            last = json_object_get(json_array_get(messages, i), "text");
    struct span question = jsonx_span(json_object_get(plan->body, "question"));
    law_text_has(verdict, site_of_ask(plan->first, "the last user message", last), question,
                 "the LLM did not get the question as it was asked");
    check_not_repeated(verdict, plan, question, "the LLM got the question more than once");
}

/* A place in the messages of a request. Turns may share a message, and a turn's parts need not. */
struct cursor {
    size_t message, offset;
};

static bool advance_past(struct cursor *cursor, const json_t *messages, const char *role,
                         struct span text)
{
    for (struct cursor at = *cursor; at.message < json_array_size(messages);
         at = (struct cursor){at.message + 1, 0}) {
        const json_t *message = json_array_get(messages, at.message);
        struct span rest = span_from(jsonx_span(json_object_get(message, "text")), at.offset);
        size_t found = jsonx_is(message, "role", role) ? span_find(rest, text) : SPAN_NOT_FOUND;
        if (found != SPAN_NOT_FOUND) {
            *cursor = (struct cursor){at.message, at.offset + found + text.size};
            return true;
        }
    }
    return false;
}

/* The message that has the text's mark; or else all of them. */
static struct site site_of_text(const struct ask *ask, struct span text)
{
    struct span mark = mark_first(text);
    for (size_t i = 0; mark.size && i < json_array_size(ask->messages); i++) {
        const json_t *value = json_object_get(json_array_get(ask->messages, i), "text");
        if (span_find(jsonx_span(value), mark) != SPAN_NOT_FOUND)
            return site_of_ask(ask, "what the LLM got", value);
    }
    return site_of_ask(ask, "what the LLM got", ask->messages);
}

static bool check_part(struct law_verdict *verdict, const struct plan *plan, struct cursor *cursor,
                       const char *role, struct span text)
{
    if (span_trim(text).size == 0)
        return true;
    struct site site = site_of_text(plan->first, text);
    if (!advance_past(cursor, plan->first->messages, role, text))
        return law_text_has(verdict, site, text,
                            "the LLM did not get a turn of the history whole") &&
               law_holds(verdict, false, site,
                         "a turn of the history is out of place, or has another role");
    verdict->cases++;
    check_not_repeated(verdict, plan, text, "the LLM got a turn of the history more than once");
    return true;
}

static void history_whole(struct law_verdict *verdict, const struct plan *plan)
{
    if (!plan->first)
        return;
    const json_t *history = json_object_get(plan->body, "history");
    struct cursor cursor = {0};
    for (size_t i = law_fold(plan).at_most; i < json_array_size(history); i++) {
        const json_t *turn = json_array_get(history, i);
        const json_t *parts = json_object_get(turn, "parts");
        const char *role = jsonx_is(turn, "role", "user") ? "user" : "assistant";
        for (size_t p = 0; p < json_array_size(parts); p++)
            if (!check_part(verdict, plan, &cursor, role,
                            jsonx_span(json_object_get(json_array_get(parts, p), "text"))))
                return;
    }
}

static void prior_summary_whole(struct law_verdict *verdict, const struct plan *plan)
{
    struct span summary = summary_text(json_object_get(plan->body, "prior_summary"));
    if (!plan->first || summary.size == 0 || law_fold(plan).summariser)
        return;
    const json_t *head = json_array_get(plan->first->messages, 0);
    const char *reason = json_object_get(plan->body, "history")
                             ? "the LLM's first user message does not have prior_summary whole"
                             : "with no history, the LLM's first user message lacks prior_summary";
    law_text_has(verdict,
                 site_of_ask(plan->first, "the first message",
                             jsonx_is(head, "role", "user") ? json_object_get(head, "text") : head),
                 summary, reason);
    check_not_repeated(verdict, plan, summary, "the LLM got prior_summary more than once");
}

/* From an agent */

static void check_answer(struct law_verdict *verdict, const struct call *call, struct site site)
{
    if (!law_text_has_all(verdict, site, call->texts, "the agent's answer is not there whole"))
        return;
    json_t *said = json_object(), *got = marks_tally(jsonx_span(site.value));
    for (size_t i = 0; i < json_array_size(call->texts); i++)
        marks_add(said, jsonx_span(json_array_get(call->texts, i)));
    const char *mark;
    json_t *count;
    json_object_foreach (said, mark, count)
        law_holds(verdict, marks_count(got, span_of(mark)) == json_integer_value(count), site,
                  "the agent's answer is there more than once");
    json_decref(said);
    json_decref(got);
}

static void result_whole(struct law_verdict *verdict, const struct call *call)
{
    if (call->outcome == OUTCOME_COMPLETED && call->result)
        check_answer(verdict, call, site_of_result(call));
}

static void artifact_whole(struct law_verdict *verdict, const struct call *call)
{
    if (call->outcome == OUTCOME_COMPLETED && call->frames[FRAME_ARTIFACT])
        check_answer(verdict, call, site_of_frame(call, FRAME_ARTIFACT, "content"));
}

static void reason_whole(struct law_verdict *verdict, const struct call *call)
{
    if (call->outcome == OUTCOME_FAILED && call->result)
        law_text_has_all(verdict, site_of_result(call), call->texts,
                         call->task_id.size ? "the LLM did not get why the task failed"
                                            : "the LLM did not get the agent's error");
}

/* The envelope opens before the agent's first mark, names the agent, and closes after that. */
static void check_envelope(struct law_verdict *verdict, const struct call *call, struct site site,
                           const char *reason)
{
    struct span text = jsonx_span(site.value), tag;
    struct span mark = mark_first(jsonx_span(json_array_get(call->texts, 0)));
    size_t at = mark.size ? span_find(text, mark) : SPAN_NOT_FOUND;
    if (at == SPAN_NOT_FOUND)
        return;
    struct span before = span_slice(text, 0, at);
    before = span_from(before, span_find(before, span_of("<" ENVELOPE)));
    char *name = buf_format("agent=\"%s\"", jsonx_text(call->listing, "name"));
    law_holds(verdict,
              span_split(&before, '>', &tag) && span_contains(tag, name) &&
                  span_contains(span_from(text, at), "</" ENVELOPE ">"),
              site, reason);
    free(name);
}

static void enveloped(struct law_verdict *verdict, const struct call *call)
{
    if (call->outcome != OUTCOME_COMPLETED && call->outcome != OUTCOME_WAITING)
        return;
    if (call->result)
        check_envelope(verdict, call, site_of_result(call),
                       "the LLM got an agent's text outside an envelope with its name");
    if (call->frames[FRAME_ARTIFACT])
        check_envelope(verdict, call, site_of_frame(call, FRAME_ARTIFACT, "content"),
                       "the client got an agent's text outside an envelope with its name");
}

const struct law whole_laws[] = {
    {"answer-whole", .of_plan = answer_whole},
    {"input-whole", .of_call = input_whole},
    {"question-whole", .of_plan = question_whole},
    {"history-whole", .of_plan = history_whole},
    {"prior-summary-whole", .of_plan = prior_summary_whole},
    {"result-whole", .of_call = result_whole},
    {"artifact-whole", .of_call = artifact_whole},
    {"reason-whole", .of_call = reason_whole},
    {"enveloped", .of_call = enveloped},
    {0},
};
