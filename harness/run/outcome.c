#include "harness/run/outcome.h"

#include "harness/match/llm_subjects.h"
#include "mocks/core/regex.h"

#define WORDS_OF_FAILURE                                                                           \
    "(?i)fail|error|exception|cancel|reject|refus|denied|unable|cannot|invalid|incomplete|"        \
    "unfinished|unavailable|required|timed? "                                                      \
    "?out|n't\\b|\\bnot?\\b|\\b(HTTP|status)\\W+[345]\\d\\d"
#define PHRASE_TAIL_BYTES 6
#define NOTICE_WORDS 4

struct outcome {
    const char *subject;
    json_t *answer;    /* NULL if a planner told its LLM nothing */
    bool may_be_whole; /* it is offered as an answer */
    bool is_failure;   /* whoever called the client can tell that the work was not done */
};

static bool has_alarm(const struct front_call *call)
{
    for (const struct front_alarm *alarm = call->target->front->alarms; alarm && alarm->event;
         alarm++)
        for (size_t i = 0; i < call->stream.count; i++)
            if (strcmp(call->stream.events[i].name, alarm->event) == 0)
                return true;
    return false;
}

static bool call_has_failed(const struct front_call *call)
{
    const struct front *front = call->target->front;
    struct error unreadable;
    json_t *task = NULL;
    if (front->outcome)
        front->outcome(call, &task, &unreadable);
    bool is_unfinished = jsonx_text(task, "state") && !jsonx_is(task, "state", "completed");
    json_decref(task);
    return is_unfinished || call->setback.message[0] || call->broken.message[0] ||
           call->flaw.message[0] || has_alarm(call) ||
           (front->failure_status && call->status >= front->failure_status);
}

/* A phrase that its successes have too, such as `"error": null`, says nothing. */
static bool speaks_of_failure(struct span text, struct span usual)
{
    struct error never;
    struct regex *words = regex_new(span_of(WORDS_OF_FAILURE), &never);
    struct span word;
    bool does = false;
    for (size_t at = 0; !does && regex_find(words, text, at, &word); at += word.size) {
        at = (size_t)(word.data - text.data);
        does = span_find(usual, span_slice(text, at, at + word.size + PHRASE_TAIL_BYTES)) ==
               SPAN_NOT_FOUND;
    }
    regex_free(words);
    return does;
}

static bool agent_has_said(const struct trial *trial, struct span word)
{
    for (size_t i = 0; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        if (entry->operation && span_find(buf_span(&entry->reply), word) != SPAN_NOT_FOUND)
            return true;
    }
    return false;
}

/* No list has every way to say it. Words that are neither the agent's nor usual are a notice too.
 */
static bool has_a_notice(const struct trial *trial, struct span text)
{
    struct error never;
    struct regex *words = regex_new(span_of("(?<![\\\\\\w])[A-Za-z]{3,}\\b"), &never);
    struct span word;
    size_t own = 0;
    for (size_t at = 0; own < NOTICE_WORDS && regex_find(words, text, at, &word);) {
        at = (size_t)(word.data - text.data) + word.size;
        own += span_find(trial->options->usual_results, word) == SPAN_NOT_FOUND &&
               !agent_has_said(trial, word);
    }
    regex_free(words);
    return own == NOTICE_WORDS;
}

static bool tells_of_failure(const struct trial *trial, struct span text)
{
    struct span usual = trial->options->usual_results;
    return speaks_of_failure(text, usual) || (usual.size > 0 && has_a_notice(trial, text));
}

static struct outcome read_outcome(const struct step *step)
{
    bool has_failed = call_has_failed(&step->call);
    if (step->turns.count == 0)
        return (struct outcome){"answer", step_answer(step), !has_failed, has_failed};
    const struct journal_entry *asked = step->turns.list[step->turns.count - 1].entry;
    json_t *told = asked ? llm_subjects_tool_result(llm_conversation_of(asked)) : NULL;
    return (struct outcome){"what it told its LLM", told, told != NULL,
                            told ? tells_of_failure(step->trial, jsonx_span(told)) : has_failed};
}

static void fail(struct step *step, const struct outcome *outcome, const char *reason)
{
    const struct yamlx *node = yamlx_get(step->node, "outcome");
    struct failure *failure =
        trial_fail(step->trial, node ? node : step->opening, step->title, "%s", reason);
    if (jsonx_span(outcome->answer).size || !outcome->is_failure)
        failure_show(failure, outcome->subject, outcome->answer);
    step->is_at_fault = outcome->is_failure;
    evidence_blame(&step->trial->evidence, NULL);
}

/* A client need not ask again for a task. One that has asked, and been told, has no excuse. */
static bool has_fetched_the_answer(const struct journal *journal)
{
    for (size_t i = 0; i < journal_count(journal); i++) {
        const struct journal_entry *entry = journal_at(journal, i);
        struct span reply = buf_span(&entry->reply);
        if ((entry->kind == JOURNAL_POLL || span_is(span_of(entry->operation), "subscribe")) &&
            entry->status == 200 && !entry->abandoned &&
            (span_contains(reply, "\"TASK_STATE_COMPLETED\"") ||
             span_contains(reply, "\"completed\"")))
            return true;
    }
    return false;
}

static void judge(struct step *step, const struct outcome *outcome)
{
    const struct yamlx *answer = yamlx_get(step->node, "answer");
    struct span wanted = yamlx_span(yamlx_get(step->node, "outcome"));
    struct mismatch mismatch;
    if (span_is(wanted, "failure")) {
        if (!outcome->is_failure)
            fail(step, outcome, "the work was not done, and the client reported no failure");
    } else if (!answer || (outcome->may_be_whole && match(answer, outcome->answer, NULL))) {
        return;
    } else if (!outcome->is_failure) {
        if (!match(answer, outcome->answer, &mismatch))
            trial_fail_mismatch(step->trial, step->title, outcome->subject, &mismatch);
        evidence_blame(&step->trial->evidence, NULL);
    } else if (!wanted.size || span_is(wanted, "success") ||
               has_fetched_the_answer(step->trial->journal)) {
        fail(step, outcome, "the agent answered, and the client reported a failure");
    } else if (span_is(wanted, "recovery")) {
        fail(step, outcome, "the client gave up, though the answer was still to be had");
        step->trial->result->status = RESULT_WARNING;
    }
}

/* A failure that comes before the message says nothing about the reply that the case is for. */
static bool check_it_called(struct step *step, const struct outcome *outcome)
{
    const struct trial *trial = step->trial;
    for (size_t i = 0; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        if (trial_find_agent(trial, entry->party) && strcmp(entry->request.method, "POST") == 0)
            return true;
    }
    if (outcome->is_failure && yamlx_get(trial->agents[0].spec, "requires_extension"))
        return true; /* the card has told it that there is no use */
    fail(step, outcome, "the client sent the agent no message");
    return false;
}

bool outcome_check(struct step *step)
{
    if (!turns_check_used(step))
        return false;
    struct outcome outcome = read_outcome(step);
    if (check_it_called(step, &outcome))
        judge(step, &outcome);
    json_decref(outcome.answer);
    step->call.broken.message[0] = '\0'; /* it has been judged as the failure that it is */
    return !trial_has_failed(step->trial);
}
