#include "harness/run/late.h"

#include <inttypes.h>

#include "harness/run/judge.h"

#define TITLE "after the last step"

static void on_timeout(void *arg)
{
    struct trial *trial = arg;
    trial->late.is_over = true;
    trial_wake(trial);
}

bool late_begin(struct trial *trial, uint64_t late_ms)
{
    if (!trial->launch->front->lingers || !(trial->late.step || trial->session) || late_ms == 0 ||
        trial_has_failed(trial) || target_has_ended(trial->target))
        return false;

    /* This waits for time, since no event says that nothing more will come. It is not scaled. */
    struct loop *loop = trial->launch->loop;
    trial->late.began_ms = loop_now_ms(loop);
    trial->late.first_entry = trial->entries_checked = journal_count(trial->journal);
    trial->late.timer = timer_new(loop, on_timeout, trial);
    timer_start(trial->late.timer, late_ms);
    return true;
}

/* No plan is running, so nothing may be asked of the LLM or an agent, whatever the counts allow. */
static void check_entry(struct trial *trial, const struct journal_entry *entry)
{
    const struct step *step = trial->late.step;
    if (entry->kind == JOURNAL_COMPLETION) {
        trial_fail(trial, step->opening, TITLE, "the LLM got another request");
    } else if (judge_counts(trial->late.step) && entry->kind == JOURNAL_MESSAGE) {
        struct failure *failure =
            trial_fail(trial, step->opening, TITLE, "%s got another message", entry->party);
        failure_show(failure, "the message", json_object_get(entry->message, "text"));
    }
    if (!trial_has_failed(trial))
        return;
    failure_note(trial->result->failure, "this came %" PRIu64 " ms after the last step had ended",
                 entry->started_ms - trial->late.began_ms);
    evidence_blame(&trial->evidence, entry);
}

bool late_advance(struct trial *trial)
{
    while (trial->late.step && !trial_has_failed(trial) &&
           trial->entries_checked < journal_count(trial->journal))
        check_entry(trial, journal_at(trial->journal, trial->entries_checked++));
    return trial->late.is_over || trial_has_failed(trial);
}
