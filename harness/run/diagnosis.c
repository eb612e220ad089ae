#include "harness/run/diagnosis.h"

#include "harness/run/late/stray.h"
#include "harness/run/recording.h"
#include "harness/run/step.h"
#include "harness/target/postmortem.h"
#include "harness/target/target_file.h"

static void advise(struct failure *failure, char *advice)
{
    free(failure->advice);
    failure->advice = advice;
}

static bool is_llms(const struct journal_entry *entry)
{
    return strcmp(entry->party, "llm") == 0;
}

/* Programs ask for a list of models and carry on without it, so a POST is the likelier cause. */
static const struct journal_entry *find_unserved(const struct step *step)
{
    const struct journal *journal = step->trial->journal;
    const struct journal_entry *found = NULL;
    for (size_t i = step->first_entry; i < journal_count(journal); i++) {
        const struct journal_entry *entry = journal_at(journal, i);
        if (is_llms(entry) && entry->kind != JOURNAL_COMPLETION && entry->status == 404 &&
            (strcmp(entry->request.method, "GET") != 0 || (!found && step->turns.requests == 0)))
            found = entry;
    }
    return found;
}

static bool has_reached_llm(const struct journal *journal)
{
    for (size_t i = 0; i < journal_count(journal); i++)
        if (is_llms(journal_at(journal, i)))
            return true;
    return false;
}

/* After a drain, that comes of the mocks' refusal, and is no cause. */
static bool has_ended_badly(const struct step *step)
{
    const struct front_call *call = &step->call;
    bool has = call->setback.message[0] || call->status >= 400;
    for (size_t i = 0; !has && i < call->stream.count; i++)
        has = strcmp(call->stream.events[i].name, "error") == 0;
    return has && !step->trial->drain;
}

void diagnosis_add(struct trial *trial)
{
    struct failure *failure = trial->result->failure;
    const struct step *step = step_innermost(&trial->sequence);
    struct target *target = trial->target;
    if (!step || !step->call.method || !target)
        return;
    if (target_has_ended(target)) {
        if (target->state == TARGET_EXITED)
            advise(failure, mem_strdup("It must keep running, whatever a request leads to. The "
                                       "next scenario starts it again."));
        return;
    }

    const struct front_call *call = &step->call;
    const struct journal_entry *unserved = find_unserved(step);
    bool is_silent = !has_reached_llm(trial->journal) && !call->flaw.message[0] &&
                     (turns_first_unused(&step->turns) || recording_asks_llm(step));
    bool is_refused = call->status / 100 == 4 && step->is_at_fault && target->front->refusal_advice;
    const char *remembered = target->front->session_advice ? stray_find_remembered(trial) : NULL;
    if (call->setback.message[0] && has_ended_badly(step) &&
        strcmp(call->setback.message, failure->reason) != 0)
        failure_note(failure, "%s", call->setback.message);
    if (unserved) {
        failure_note(failure, "the %s called %s %s, an API that is not mocked", target->front->noun,
                     unserved->request.method, unserved->request.path);
        advise(failure, buf_format("Have it use an API that the mock LLM speaks; or give this one "
                                   "a server of your own, through target.env in %s.",
                                   target->launch->file->path));
    } else if (is_refused) {
        failure_note(failure, "it answered %s %s%s with HTTP %d", call->method, target->url,
                     call->path, call->status);
        advise(failure, mem_strdup(target->front->refusal_advice));
    } else if (is_silent) {
        failure_note(failure, "the %s never asked the mock LLM", target->front->noun);
        advise(failure, postmortem_advise_on_llm(target));
    } else if (remembered) {
        failure_note(failure, "the LLM also got a message of an earlier scenario, %s", remembered);
        advise(failure, mem_strdup(target->front->session_advice));
    }

    target_catch_up_log(target);
    if (unserved || is_silent || step->is_at_fault || has_ended_badly(step))
        postmortem_show_output(failure, target, step->log_start);
}
