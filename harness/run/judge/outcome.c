#include "harness/run/judge/outcome.h"

#include <signal.h>

#include "harness/match/llm_subjects.h"
#include "harness/run/judge/judge.h"
#include "harness/run/wording.h"

#define TOLD "what it told its LLM"
#define UNCLEAR "the work was not done, and it cannot be told whether this says so"
#define SIGNAL_STATUS 128 /* to which a shell adds the number */

struct outcome {
    const char *subject;
    json_t *answer;    /* NULL if a planner told its LLM nothing */
    bool may_be_whole; /* it is offered as an answer */
    bool is_failure;   /* whoever called the client can tell that the work was not done */
    bool is_unclear;   /* it may be a failure, for all that we can tell */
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

/* Not SIGABRT, which is how some languages end on an error that nobody has caught. */
static bool has_crashed(const struct front_call *call)
{
    const struct front *front = call->target->front;
    struct error unreadable;
    json_t *status = NULL;
    if (front->outcome)
        front->outcome(call, &status, &unreadable);
    json_int_t number = json_integer_value(status) - SIGNAL_STATUS;
    json_decref(status);
    return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE;
}

/* The name of a state is no text of the agent's: a planner that passes it on has told of it. */
static void add_texts(struct buf *texts, const struct yamlx *node)
{
    struct span key = yamlx_span(node ? node->key : NULL);
    if (!node || span_is(key, "state") || span_is(key, "metadata"))
        return;
    buf_add(texts, yamlx_span(node));
    buf_add_char(texts, '\n');
    for (size_t i = 0; i < node->count; i++)
        add_texts(texts, node->items[i]);
}

static enum wording read_result(const struct trial *trial, const struct llm_conversation *asked,
                                struct span result)
{
    const struct run_options *options = trial->options;
    if (llm_conversation_last(asked, LLM_TOOL)->is_error)
        return WORDING_FAILURE;
    if (!options->usual_results.size) /* this is the first exchange, which gives them */
        return WORDING_PLAIN;
    struct buf texts = {0};
    add_texts(&texts, yamlx_get(trial->agents[0].spec, "replies"));
    enum wording wording = wording_of(result, options->usual_results, buf_span(&texts));
    for (size_t i = 0; i < options->failure_text_count; i++) {
        const char *text = options->failure_texts[i];
        if (span_contains(result, text) && !span_contains(options->usual_results, text) &&
            !span_contains(buf_span(&texts), text))
            wording = WORDING_FAILURE;
    }
    buf_release(&texts);
    return wording;
}

static struct outcome read_outcome(const struct step *step)
{
    bool has_failed = call_has_failed(&step->call);
    if (step->turns.count == 0)
        return (struct outcome){"answer", step_answer(step), !has_failed, has_failed};
    const struct journal_entry *entry = step->turns.list[step->turns.count - 1].entry;
    const struct llm_conversation *asked = entry ? llm_conversation_of(entry) : NULL;
    json_t *told = asked ? llm_subjects_tool_result(asked) : NULL;
    if (!told)
        return (struct outcome){TOLD, NULL, false, has_failed};
    enum wording wording = read_result(step->trial, asked, jsonx_span(told));
    return (struct outcome){TOLD, told, true, wording == WORDING_FAILURE,
                            wording == WORDING_UNCLEAR};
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

/* A warning ends the trial, so what would fail it is judged first. */
static void warn(struct step *step, const struct outcome *outcome, const char *reason)
{
    if (judge_all_has_come(step) && !judge_aftermath(step))
        return;
    fail(step, outcome, reason);
    step->trial->result->status = RESULT_WARNING;
    if (outcome->is_unclear)
        failure_note(step->trial->result->failure,
                     "if words of the target's own say so here, give them as --failure-text");
}

static void judge(struct step *step, const struct outcome *outcome)
{
    const struct yamlx *answer = yamlx_get(step->node, "answer");
    struct span wanted = yamlx_span(yamlx_get(step->node, "outcome"));
    bool must_succeed =
        !wanted.size || span_is(wanted, "success") || has_fetched_the_answer(step->trial->journal);
    struct mismatch mismatch;
    if (has_crashed(&step->call)) {
        fail(step, outcome, "the client crashed");
    } else if (span_is(wanted, "failure")) {
        if (outcome->is_unclear)
            warn(step, outcome, UNCLEAR);
        else if (!outcome->is_failure)
            fail(step, outcome, "the work was not done, and the client reported no failure");
    } else if (!answer) {
        return;
    } else if (outcome->may_be_whole && match(answer, outcome->answer, NULL)) {
        if (outcome->is_failure && (must_succeed || span_is(wanted, "recovery")))
            warn(step, outcome, "it cannot be told whether this is the answer or a failure");
    } else if (outcome->is_unclear && !must_succeed) {
        warn(step, outcome, UNCLEAR);
    } else if (!outcome->is_failure) {
        if (!match(answer, outcome->answer, &mismatch))
            trial_fail_mismatch(step->trial, step->title, outcome->subject, &mismatch);
        evidence_blame(&step->trial->evidence, NULL);
    } else if (must_succeed) {
        fail(step, outcome, "the agent answered, and the client reported a failure");
    } else if (span_is(wanted, "recovery")) {
        warn(step, outcome, "the client gave up, though the answer was still to be had");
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
