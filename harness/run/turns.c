#include "harness/run/turns.h"

#include <string.h>

#include "harness/laws/session.h"
#include "harness/match/llm_subjects.h"
#include "harness/run/judge/events.h"
#include "harness/run/recording.h"
#include "harness/run/step.h"
#include "src/base/spelling.h"

#define DEFAULT_SUMMARY "~summary0~ stands for what was said."

void turns_init(struct turns *turns, const struct yamlx *script)
{
    *turns = (struct turns){0};
    for (size_t i = 0; script && i < script->count; i++) {
        turns->list = mem_grow(turns->list, i, sizeof *turns->list);
        turns->list[turns->count++].node = script->items[i];
    }
}

void turns_release(struct turns *turns)
{
    recording_free(turns->recording);
    free(turns->list);
    *turns = (struct turns){0};
}

static bool has_flag(const struct yamlx *map, const char *key)
{
    const struct yamlx *node = yamlx_get(map, key);
    return node && yamlx_type(node) == JSON_TRUE;
}

static char *request_title(const struct step *step)
{
    return buf_format("%s, LLM request %zu", step->title, step->turns.requests);
}

/* The script's reply to the request before this one, or NULL. */
static const struct yamlx *previous_reply(const struct turns *turns)
{
    for (size_t i = 0; turns->previous && i < turns->count; i++)
        if (turns->list[i].entry == turns->previous)
            return yamlx_get(turns->list[i].node, "reply");
    return NULL;
}

/* smolagents, for one, reports what a tool gave in a message of the user's. */
static void note_result_from_user(const struct turns *turns, const struct llm_conversation *asked,
                                  struct failure *failure)
{
    const struct yamlx *reply = previous_reply(turns);
    bool called = reply && (reply->kind == YAMLX_LIST || yamlx_get(reply, "call"));
    if (called && !llm_conversation_last(asked, LLM_TOOL))
        failure_note(failure, "no message is a tool's; if the result comes as the user's, "
                              "expect it in `user`");
}

/* A client that must have a call asks again when it gets text. */
static void note_required_call(const struct turns *turns, struct failure *failure)
{
    const struct yamlx *reply = previous_reply(turns);
    const struct llm_conversation *asked = reply ? llm_conversation_of(turns->previous) : NULL;
    if (!asked || !asked->requires_call || !reply->text)
        return;
    struct buf names = {0};
    for (size_t i = 0; i < asked->tool_count; i++)
        buf_printf(&names, "%s%s", i ? ", " : "", json_string_value(asked->tools[i].name));
    failure_note(failure, "the request before it required a tool call, and got text; it offered %s",
                 buf_text(&names));
    buf_release(&names);
}

static bool check_expectations(struct step *step, const struct yamlx *matchers,
                               const struct mock_llm_request *request)
{
    struct mismatch mismatch;
    struct buf label = {0};
    bool ok = llm_subjects_fit(matchers, request, &mismatch, &label);
    if (!ok) {
        bool was_missed = mismatch.sought.size > 0 && !mismatch.forbidden;
        char *elsewhere =
            was_missed ? match_locate(request->conversation->whole, mismatch.sought) : NULL;
        char *title = request_title(step);
        struct failure *failure =
            trial_fail_mismatch(step->trial, title, buf_text(&label), &mismatch);
        if (elsewhere)
            failure_note(failure, "that text does appear in this request, at %s",
                         elsewhere + (elsewhere[0] == '.'));
        else if (span_starts_with(buf_span(&label), "tool_result"))
            note_result_from_user(&step->turns, request->conversation, failure);
        free(elsewhere);
        free(title);
    }
    buf_release(&label);
    return ok;
}

static struct turn *pick_by_when(struct turns *turns, const struct mock_llm_request *request)
{
    for (size_t i = 0; i < turns->count; i++) {
        const struct yamlx *when = yamlx_get(turns->list[i].node, "when");
        if (when && !turns->list[i].entry && llm_subjects_fit(when, request, NULL, NULL))
            return &turns->list[i];
    }
    return NULL;
}

/* An optional turn whose `expect` does not fit is passed over, if another turn follows. */
static struct turn *pick_in_order(struct turns *turns, const struct mock_llm_request *request)
{
    struct turn *turn = NULL;
    while (turns->next < turns->count) {
        struct turn *candidate = &turns->list[turns->next++];
        if (yamlx_get(candidate->node, "when"))
            continue;
        turn = candidate;
        if (!has_flag(turn->node, "optional") ||
            llm_subjects_fit(yamlx_get(turn->node, "expect"), request, NULL, NULL))
            break;
    }
    return turn;
}

static void fail_extra_request(struct step *step, const struct mock_llm_request *request)
{
    const struct turns *turns = &step->turns;

    /* With a `when` still open, why that did not fit is the thing to know. */
    for (size_t i = 0; i < turns->count; i++) {
        const struct turn *turn = &turns->list[i];
        if (!turn->entry && !check_expectations(step, yamlx_get(turn->node, "when"), request)) {
            failure_note(step->trial->result->failure,
                         "no turn that is left takes this request; this is the first of them");
            return;
        }
    }

    char *title = request_title(step);
    const struct yamlx *script = yamlx_get(step->node, "llm");
    struct failure *failure = trial_fail(step->trial, script ? script : step->opening, title,
                                         "request %zu arrived; %s scripts %zu", turns->requests,
                                         step->title, turns->count);
    json_t *added = llm_subjects_messages(
        request->conversation, turns->previous ? llm_conversation_of(turns->previous) : NULL);
    if (json_array_size(added) > 0)
        failure_show(failure, turns->previous ? "what it adds to the messages" : "messages", added);
    else
        failure_note(failure, "it adds no message to the request before it");
    note_required_call(turns, failure);
    json_decref(added);
    free(title);
}

/* `reply` is a call, a list of them, or neither. */
static bool check_tool_names(struct step *step, const struct yamlx *reply,
                             const struct llm_conversation *asked)
{
    for (size_t i = 0; reply->kind == YAMLX_LIST && i < reply->count; i++)
        if (!check_tool_names(step, reply->items[i], asked))
            return false;
    const struct yamlx *name = yamlx_get(reply, "call");
    if (!name || !name->text)
        return true;
    struct spelling spelling = {.typed = name->text};
    for (size_t i = 0; i < asked->tool_count; i++)
        spelling_consider(&spelling, json_string_value(asked->tools[i].name));
    if (!spelling.best || spelling.distance != 1)
        return true;
    char *title = request_title(step);
    trial_fail(step->trial, name, title, "no such tool was offered; did you mean \"%s\"?",
               spelling.best);
    free(title);
    return false;
}

/* A scenario with rules of its own may mean to call a tool that they withhold. */
static bool check_reply_is_meant(struct step *step, const struct turn *turn,
                                 const struct mock_llm_request *request)
{
    const json_t *setup = step->trial->setup;
    return step->plan || jsonx_get(setup, "config.permission") || jsonx_get(setup, "files") ||
           check_tool_names(step, yamlx_get(turn->node, "reply"), request->conversation);
}

static json_t *answer_from_script(struct step *step, const struct mock_llm_request *request)
{
    struct turns *turns = &step->turns;
    struct turn *turn = pick_by_when(turns, request);
    if (!turn)
        turn = pick_in_order(turns, request);

    if (!turn && step->plan)
        return NULL;
    if (!turn) {
        fail_extra_request(step, request);
    } else if (check_expectations(step, yamlx_get(turn->node, "expect"), request) &&
               check_reply_is_meant(step, turn, request)) {
        turn->entry = turns->previous = request->entry;
        if (step->plan) /* a generated plan is long, and has not hung while it moves on */
            step_renew_time(step);
        return yamlx_to_json(yamlx_get(turn->node, "reply"));
    }
    evidence_blame(&step->trial->evidence, request->entry);
    return NULL;
}

/* A gateway may compact whenever it sees fit, so under laws a summary is never out of turn. */
static json_t *answer_under_laws(struct step *step, const struct mock_llm_request *request)
{
    const struct yamlx *summary = yamlx_get(step->node, "summariser");
    json_t *reply = !session_asks_for_summary(step->plan, request->conversation)
                        ? answer_from_script(step, request)
                    : summary ? yamlx_to_json(summary)
                              : json_string(DEFAULT_SUMMARY);
    session_add_ask(step->plan, request->entry, reply);
    return reply;
}

json_t *turns_answer(struct step *step, const struct mock_llm_request *request)
{
    step->turns.requests++;
    if (yamlx_get(step->node, "recording"))
        return recording_answer(step, request);
    return step->plan ? answer_under_laws(step, request) : answer_from_script(step, request);
}

void turns_fail_refused(struct step *step, const struct mock_llm_request *request,
                        const char *reason)
{
    if (!request->number) {
        trial_fail(step->trial, step->opening, step->title, "%s%s",
                   request->conversation ? "a real provider would refuse a request on the side: "
                                         : "",
                   reason);
        evidence_blame(&step->trial->evidence, request->entry);
        return;
    }
    step->turns.requests++;
    if (step->plan) {
        session_add_ask(step->plan, request->entry, NULL);
        return;
    }
    const struct turn *due = turns_first_unused(&step->turns);
    char *title = request_title(step);
    trial_fail(step->trial, due ? due->node : step->opening, title,
               "a real provider would refuse this request: %s", reason);
    evidence_blame(&step->trial->evidence, request->entry);
    free(title);
}

size_t turns_count_left(const struct turns *turns)
{
    size_t left = 0;
    for (size_t i = 0; i < turns->count; i++)
        left += !turns->list[i].entry;
    return left;
}

const struct turn *turns_first_unused(const struct turns *turns)
{
    for (size_t i = 0; i < turns->count; i++)
        if (!turns->list[i].entry && !has_flag(turns->list[i].node, "optional"))
            return &turns->list[i];
    return NULL;
}

const struct turn *turns_first_unabandoned(const struct turns *turns)
{
    for (size_t i = 0; i < turns->count; i++) {
        const struct turn *turn = &turns->list[i];
        if (turn->entry && !turn->entry->abandoned && has_flag(turn->node, "abandoned"))
            return turn;
    }
    return NULL;
}

bool turns_check_used(struct step *step)
{
    const struct turn *turn = turns_first_unused(&step->turns);
    if (!turn)
        return true;
    struct failure *failure = trial_fail(step->trial, turn->node, step->title,
                                         "no request came for this turn; %zu arrived, of %zu",
                                         step->turns.requests, step->turns.count);
    events_note_names(&step->call.stream, failure);
    return false;
}

bool turns_check_abandoned(struct step *step)
{
    const struct turn *turn = turns_first_unabandoned(&step->turns);
    if (!turn)
        return true;
    trial_fail(step->trial, yamlx_get(turn->node, "abandoned"), step->title, "the %s %s",
               step->trial->launch->front->noun,
               turn->entry->ended ? "read this reply to its end" : "kept this request open");
    evidence_blame(&step->trial->evidence, turn->entry);
    return false;
}
