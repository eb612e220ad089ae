#include "harness/run/judge/validity.h"

#include "harness/match/match.h"
#include "harness/run/judge/received.h"

/* Whether some part of a matcher for requests says `refused`, and fits this one. */
static bool names_refusal(const struct yamlx *matcher, const json_t *request)
{
    if (yamlx_get(matcher, "refused") && match(matcher, request, NULL))
        return true;
    for (size_t i = 0; matcher && i < matcher->count; i++)
        if (names_refusal(matcher->items[i], request))
            return true;
    return false;
}

static bool step_names_refusal(const struct yamlx *step, const char *party, const json_t *request)
{
    const struct yamlx *others = yamlx_get(step, "meanwhile");
    bool does = names_refusal(yamlx_get(yamlx_get(step, "requests"), party), request);
    for (size_t i = 0; !does && others && i < others->count; i++)
        does = step_names_refusal(others->items[i], party, request);
    return does;
}

static bool is_expected(const struct step *step, const struct journal_entry *entry)
{
    json_t *request = received_request(step, entry);
    bool is = step_names_refusal(step->node, entry->party, request);
    json_decref(request);
    return is;
}

/* Messages */

static bool expects_a_failure(const struct yamlx *node)
{
    if (node && span_is(yamlx_span(node->key), "lacks"))
        return false;
    for (size_t i = 0; node && i < node->count; i++)
        if (expects_a_failure(node->items[i]))
            return true;
    return span_is(yamlx_span(node), "failed");
}

/*
 * Whether the agent went on to accept the same text under another version's method. An agent has
 * only one method for messages, so it was the version that it refused, and cards do lie about that.
 */
static bool was_negotiated(const struct journal *journal, size_t index)
{
    const struct journal_entry *refused = journal_at(journal, index);
    for (size_t i = index + 1; i < journal_count(journal); i++) {
        const struct journal_entry *later = journal_at(journal, i);
        if (later->kind == JOURNAL_MESSAGE && !later->refusal &&
            span_is(span_of(later->party), refused->party) &&
            jsonx_equal(jsonx_get(later->message, "text"), jsonx_get(refused->message, "text")) &&
            !jsonx_equal(jsonx_get(later->json, "method"), jsonx_get(refused->json, "method")))
            return true;
    }
    return false;
}

static bool may_send_bad_messages(const struct yamlx *step)
{
    const struct yamlx *others = yamlx_get(step, "meanwhile");
    bool may = false;
    for (size_t i = 0; !may && others && i < others->count; i++)
        may = may_send_bad_messages(others->items[i]);
    for (const char *const *key = WORDS("events", "frames", "tasks", "task"); !may && *key; key++)
        may = expects_a_failure(yamlx_get(step, *key));
    return may;
}

/* Tool calls */

/* A client may learn from an HTTP error which revision to speak, or that it needs a session. */
static bool was_repeated(const struct journal *journal, size_t index)
{
    const struct journal_entry *refused = journal_at(journal, index);
    for (size_t i = index + 1; refused->status != 200 && i < journal_count(journal); i++) {
        const struct journal_entry *later = journal_at(journal, i);
        if (!later->refusal && span_is(span_of(later->party), refused->party) &&
            jsonx_equal(jsonx_get(later->message, "tool"), jsonx_get(refused->message, "tool")))
            return true;
    }
    return false;
}

/* A session that is gone is the server's doing. */
static bool is_bad_call(const struct step *step, size_t index)
{
    const struct journal_entry *entry = journal_at(step->trial->journal, index);
    return jsonx_is(entry->message, "operation", "call") && entry->status != 404 &&
           !was_repeated(step->trial->journal, index);
}

/* A demand for credentials is left out: a client may rightly answer it with better ones. */
bool validity_check(struct step *step)
{
    struct trial *trial = step->trial;
    if (step->parent || step->plan || scenario_is_case(trial->scenario))
        return true;
    for (size_t i = step->first_entry; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        if (!entry->refusal || entry->status == 401 || entry->status == 403)
            continue;
        bool is_message = entry->kind == JOURNAL_MESSAGE;
        bool is_bad = is_message
                          ? !may_send_bad_messages(step->node) && !was_negotiated(trial->journal, i)
                          : is_bad_call(step, i);
        if (!is_bad || is_expected(step, entry))
            continue;
        struct failure *failure = trial_fail(
            trial, step->opening, step->title,
            is_message
                ? "a real agent would refuse the message to %s, and the step expects no failed task"
                : "a real MCP server would refuse the call to %s, and the step does not expect "
                  "that",
            entry->party);
        failure->advice = buf_format("If the scenario means it to be refused, give the step "
                                     "requests: {%s: {includes: [{refused: true}]}}",
                                     entry->party);
        evidence_blame(&trial->evidence, entry);
        return false;
    }
    return true;
}
