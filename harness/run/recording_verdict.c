/* The end of a recorded step: compares what it did with its recording. */
#include "harness/run/divergence.h"
#include "harness/run/overlap.h"
#include "harness/run/recording_state.h"
#include "harness/run/step.h"
#include "mocks/fixture/replay.h"
#include "src/base/timestamp.h"

static void upgrade(struct step *step, struct recording *recording, struct comparison *comparison)
{
    snapshots_add_stream(&recording->upgraded, &step->call.stream);
    snapshots_mask(&recording->upgraded);
    comparison->recorded = comparison->actual =
        &(struct snapshot){.title = (char[]){SNAPSHOTS_FILE}};
    changes_offer(&comparison->reader, "format", span_of("format 1"),
                  span_of("format 2, which also compares ids, times and headers"));
}

static void see_reply(const struct front_call *call, struct snapshots *actual)
{
    made_up_run_until(actual->made_up, timestamp_now_ms());
    if (!call->target->front->account) {
        made_up_note_sent(actual->made_up, buf_span(&call->reply));
        snapshots_add_stream(actual, &call->stream);
        return;
    }
    json_t *account = front_call_account(call);
    char *text = jsonx_dump(account);
    made_up_note_sent(actual->made_up, span_of(text));
    snapshots_add_account(actual, account);
    free(text);
    json_decref(account);
}

static void compare(struct step *step, struct recording *recording, bool is_whole)
{
    struct divergences *divergences = step->trial->divergences;
    recording->is_to_compare = false;
    recording_look(step, recording);
    if (is_whole)
        see_reply(&step->call, &recording->actual);
    struct comparison *comparison = divergences_begin(divergences, step);
    comparison->is_whole = is_whole;
    compare_snapshots(comparison, &recording->expected, &recording->actual);
    overlaps_compare(recording->overlaps, comparison);
    bool upgrades = is_whole && recording->upgraded.format;
    if (upgrades)
        upgrade(step, recording, comparison);
    if (divergences_has_accepted(divergences))
        divergences_save_later(divergences, recording->folder,
                               upgrades ? &recording->upgraded : &recording->expected);
}

bool recording_check_no_miss(struct step *step)
{
    struct trial *trial = step->trial;
    for (size_t i = step->first_entry; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        bool is_asked_for = entry->kind == JOURNAL_MESSAGE || entry->kind == JOURNAL_POLL ||
                            jsonx_is(entry->json, "method", "tools/call");
        if (!replay_was_missed(entry) ||
            (!is_asked_for && !span_contains(buf_span(&step->call.reply), REPLAY_MISS_PREFIX)))
            continue;
        struct failure *failure = trial_fail(
            trial, step->opening, step->title,
            "%s's fixture has no reply to this request, so nothing is updated", entry->party);
        failure_note(failure, "Assay's own error would become what is expected; record again");
        evidence_blame(&trial->evidence, entry);
        return false;
    }
    return true;
}

/* How often a task is polled depends on time. Whether an agent is polled at all does not. */
bool recording_check_poll(const struct step *step, const struct journal_entry *entry)
{
    const struct recording *recording = step->turns.recording;
    if (!recording || recording->expected.format == 1 || entry->kind != JOURNAL_POLL ||
        !replay_was_missed(entry))
        return true;
    struct failure *failure = trial_fail(step->trial, step->opening, step->title,
                                         "%s was polled, but never in the recording", entry->party);
    failure_note(failure, "no recorded reply fits this poll; to accept it, record again");
    evidence_blame(&step->trial->evidence, entry);
    return false;
}

bool recording_check(struct step *step)
{
    if (!yamlx_get(step->node, "recording"))
        return true;
    struct recording *recording = recording_open(step);
    if (!recording)
        return false;
    compare(step, recording, true);
    if (divergences_has_accepted(step->trial->divergences))
        return recording_check_no_miss(step);
    const struct journal *journal = step->trial->journal;
    for (size_t i = step->first_entry; i < journal_count(journal); i++)
        if (!recording_check_poll(step, journal_at(journal, i)))
            return false;
    return true;
}

static bool has_whole_reply(const struct front_call *call)
{
    const struct front *front = call->target->front;
    struct error unfinished;
    if (front->account)
        return !call->is_open && !call->broken.message[0] && !call->flaw.message[0];
    return call->is_stream && front->may_end(call, &unfinished);
}

/* A step that failed for another reason is compared as far as it got: a change may be the cause. */
void recording_conclude(struct trial *trial)
{
    struct step *step = trial->sequence.current;
    bool is_recorded = step && step->call.method && yamlx_get(step->node, "recording");
    struct recording *recording =
        is_recorded && (step->turns.recording || trial->launch->front->account)
            ? recording_open(step)
            : NULL;
    if (recording && recording->is_to_compare)
        compare(step, recording, has_whole_reply(&step->call));
    if (trial->divergences)
        divergences_conclude(trial->divergences);
}
