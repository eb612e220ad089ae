#include "harness/run/late/late.h"

#include <inttypes.h>

#include "harness/run/judge/judge.h"
#include "harness/run/recording.h"

#define TITLE "after the last step"

static void on_timeout(void *arg)
{
    struct trial *trial = arg;
    trial->late.is_over = true;
    trial_wake(trial);
}

bool late_watch(struct trial *trial, uint64_t late_ms)
{
    if (late_ms == 0 || target_has_ended(trial->target))
        return false;

    /* This waits for time, since no event says that nothing more will come. It is not scaled. */
    struct loop *loop = trial->launch->loop;
    trial->late.began_ms = loop_now_ms(loop);
    trial->late.first_entry = trial->entries_checked = journal_count(trial->journal);
    trial->late.timer = timer_new(loop, on_timeout, trial);
    trial->late.ends_ms = trial->late.began_ms + late_ms;
    timer_start(trial->late.timer, late_ms);
    return true;
}

bool late_begin(struct trial *trial, uint64_t late_ms)
{
    const struct front *front = trial->launch->front;
    bool may_go_on = front->lingers || (front->ready_path && !scenario_is_case(trial->scenario));
    trial->late.is_judged = may_go_on && (trial->late.step || trial->session) &&
                            !trial_has_failed(trial) && late_watch(trial, late_ms);
    return trial->late.is_judged;
}

/* No plan is running, so nothing may be asked of the LLM or an agent, whatever the counts allow. */
static void check_entry(struct trial *trial, const struct journal_entry *entry)
{
    const struct step *step = trial->late.step;
    bool is_gateway = trial->launch->front->lingers;
    if (entry->kind == JOURNAL_COMPLETION) {
        if (++trial->late.requests <= trial->late.spare_turns)
            return;
        struct failure *failure =
            trial_fail(trial, step->opening, TITLE, "the LLM got another request");
        if (yamlx_get(step->written, "recording"))
            failure->advice = mem_strdup("If it is now meant to ask again, record the run again.");
        else if (!is_gateway)
            failure->advice = mem_strdup("If it is meant to ask after its reply, for a title or a "
                                         "memory, give that request an `optional` turn.");
    } else if (judge_counts(trial->late.step) && recording_check_poll(step, entry) &&
               entry->kind == JOURNAL_MESSAGE) {
        struct failure *failure =
            trial_fail(trial, step->opening, TITLE, "%s got another message", entry->party);
        failure_show(failure, "the message", json_object_get(entry->message, "text"));
    } else if (!trial_has_failed(trial) && !is_gateway && jsonx_get(entry->message, "tool")) {
        struct failure *failure =
            trial_fail(trial, step->opening, TITLE, "%s got another call", entry->party);
        failure_show(failure, "the call", jsonx_get(entry->message, "body.params"));
    }
    if (!trial_has_failed(trial))
        return;
    failure_note(trial->result->failure, "this came %" PRIu64 " ms after the last step had ended",
                 entry->started_ms - trial->late.began_ms);
    evidence_blame(&trial->evidence, entry);
}

bool late_advance(struct trial *trial)
{
    while (trial->late.is_judged && trial->late.step && !trial_has_failed(trial) &&
           trial->entries_checked < journal_count(trial->journal))
        check_entry(trial, journal_at(trial->journal, trial->entries_checked++));
    return trial->late.is_over || (trial->late.is_judged && trial_has_failed(trial));
}
