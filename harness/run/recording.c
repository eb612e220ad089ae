#include "harness/run/recording.h"

#include "harness/a2a/view.h"
#include "harness/run/divergence.h"
#include "harness/run/overlap.h"
#include "harness/run/recording_state.h"
#include "harness/run/scenario_mocks.h"
#include "harness/run/step.h"
#include "harness/snapshot/completion.h"
#include "harness/snapshot/workdir.h"
#include "mocks/fixture/match.h"
#include "src/base/file.h"
#include "src/base/timestamp.h"

void recording_free(struct recording *recording)
{
    if (!recording)
        return;
    overlaps_free(recording->overlaps);
    fixture_release(&recording->traffic);
    snapshots_release(&recording->expected);
    snapshots_release(&recording->actual);
    snapshots_release(&recording->upgraded);
    free(recording->unheard);
    free(recording->replies);
    free(recording->folder);
    free(recording);
}

/* Opening */

void recording_add_to_setup(struct trial *trial)
{
    const char *asides = yamlx_text(yamlx_get(trial->scenario->root, "provider"), "fixture");
    if (asides) {
        char *path = scenario_file(trial->scenario, asides);
        json_object_set_new(trial->setup, "provider",
                            json_pack("{so}", "fixture", jsonx_string(span_of(path))));
        free(path);
    }
    const struct yamlx *node = yamlx_get(trial->scenario->root, "workdir");
    if (!node)
        return;
    struct error error;
    char *folder = trial->options->workdir ? mem_strdup(trial->options->workdir)
                                           : scenario_file(trial->scenario, node->text);
    json_t *setup = workdir_read(folder, &error);
    free(folder);
    if (!setup) {
        trial_fail(trial, node, "setting up", "%s", error.message);
        return;
    }

    /* A null under `files` must stay, to leave out the default planner as well. */
    json_object_update(json_object_get(setup, "files"), json_object_get(trial->setup, "files"));
    jsonx_merge(json_object_get(setup, "config"), json_object_get(trial->setup, "config"));
    json_object_update(trial->setup, setup);
    json_decref(setup);
}

static bool load(struct recording *recording, struct error *error)
{
    char *traffic = file_join(recording->folder, SNAPSHOTS_TRAFFIC);
    bool ok = fixture_load(&recording->traffic, traffic, error) &&
              snapshots_load(&recording->expected, recording->folder, error);
    free(traffic);
    recording->replies = mem_alloc((recording->traffic.count + 1) * sizeof *recording->replies);
    for (size_t i = 0; i < recording->traffic.count; i++)
        if (strcmp(recording->traffic.exchanges[i].party, SNAPSHOTS_LLM_PARTY) == 0)
            recording->replies[recording->reply_count++] =
                &recording->traffic.exchanges[i].response;
    return ok;
}

/* A recorded reply may quote an address or a path of the run that it comes from. */
static json_t *new_aliases(const struct trial *trial, const json_t *source)
{
    json_t *aliases = scenario_mocks_aliases(trial), *to;
    target_add_aliases(trial->target, aliases);
    const char *from;
    json_object_foreach (json_object_get(source, SNAPSHOTS_ALIASES), from, to) {
        if (*from && json_is_string(to) && !json_object_get(aliases, from))
            json_object_set(aliases, from, to);
    }
    return aliases;
}

static struct made_up *begin_making_up(const struct step *step, const struct recording *recording)
{
    struct trial *trial = step->trial;
    if (!trial->divergences)
        trial->divergences = divergences_new(trial);
    struct made_up *made_up = divergences_made_up(trial->divergences);
    const json_t *source = recording->traffic.source, *names = jsonx_get(source, SNAPSHOTS_MADE_UP);
    int64_t number = jsonx_integer(source, SNAPSHOTS_STEP, (int64_t)trial->sequence.begun);
    made_up_begin_step(made_up, (size_t)number, timestamp_now_ms(), names ? names : json_null());
    made_up_allow_old_secrets(made_up, recording->expected.format == 1);
    for (size_t i = 0; i < recording->expected.count; i++)
        made_up_reserve(made_up, buf_span(&recording->expected.items[i]->text));

    /* What a front adds to a message, such as a session's id, is new in every run. */
    struct error not_json;
    json_t *asked = trial->launch->front->account
                        ? yamlx_to_json(step->opening)
                        : jsonx_parse(buf_span(&step->call.body), &not_json);
    made_up_note_given_value(made_up, asked);
    json_decref(asked);
    return made_up;
}

struct recording *recording_open(struct step *step)
{
    if (step->turns.recording)
        return step->turns.recording;
    struct trial *trial = step->trial;
    struct recording *recording = step->turns.recording = mem_alloc(sizeof *recording);
    recording->node = yamlx_get(step->node, "recording");
    recording->folder = scenario_file(trial->scenario, recording->node->text);
    recording->entries_seen = step->first_entry;
    struct error error;
    if (!load(recording, &error)) {
        if (!trial_has_failed(trial))
            trial_fail(trial, recording->node, step->title, "%s", error.message);
        return NULL;
    }

    json_t *aliases = new_aliases(trial, recording->traffic.source);
    struct made_up *made_up = begin_making_up(step, recording);
    recording->actual = (struct snapshots){recording->expected.format, aliases, made_up,
                                           trial->launch->front->account != NULL};
    if (trial->options->update && recording->expected.format < SNAPSHOTS_FORMAT)
        recording->upgraded = (struct snapshots){SNAPSHOTS_FORMAT, json_incref(aliases), made_up};
    recording->overlaps = overlaps_new(step, &recording->expected);
    recording->is_to_compare = true;
    return recording;
}

/* NULL unless the step has a recording, and has yet to be compared with it. */
static struct recording *replaying(struct step *step)
{
    struct recording *recording = yamlx_get(step->node, "recording") ? recording_open(step) : NULL;
    return recording && recording->is_to_compare ? recording : NULL;
}

uint64_t recording_grant_time(struct step *step)
{
    bool is_waiting = step->stage == STEP_CALLING || step->stage == STEP_SETTLING;
    struct recording *recording = is_waiting ? replaying(step) : NULL;
    if (!recording || recording->has_had_more_time)
        return 0;
    recording->has_had_more_time = true;
    int64_t took_ms = jsonx_integer(recording->traffic.source, SNAPSHOTS_TOOK_MS, 0);
    return took_ms > 0 ? (uint64_t)took_ms : 0;
}

/* Requests */

static struct snapshot_request request_of(const struct journal_entry *entry)
{
    const struct http_request *request = &entry->request;
    return (struct snapshot_request){request->method, request->target, &request->headers,
                                     buf_span(&request->body)};
}

static const struct snapshot *pair(struct recording *recording, struct snapshot *actual,
                                   const struct journal_entry *entry)
{
    actual->origin = entry;
    overlaps_note_call(recording->overlaps);
    return compare_pair(&recording->expected, actual, recording->actual.made_up);
}

static void hear_replies(struct recording *recording)
{
    size_t kept = 0;
    for (size_t i = 0; i < recording->unheard_count; i++) {
        const struct journal_entry *entry = recording->unheard[i];
        if (entry->ended)
            made_up_note_given(recording->actual.made_up, buf_span(&entry->reply));
        else
            recording->unheard[kept++] = entry;
    }
    recording->unheard_count = kept;
}

static void see_request(struct recording *recording, const struct journal_entry *entry,
                        bool is_to_agent)
{
    struct snapshot_request request = request_of(entry);
    struct snapshot *actual =
        is_to_agent ? snapshots_add_agent_request(&recording->actual, entry->party, &request)
                    : snapshots_add_service_request(&recording->actual, entry->party, &request);
    if (actual)
        pair(recording, actual, entry);
    if (recording->upgraded.format && is_to_agent)
        snapshots_add_agent_request(&recording->upgraded, entry->party, &request);
    recording->unheard =
        mem_resize(recording->unheard, recording->unheard_count + 1, sizeof *recording->unheard);
    recording->unheard[recording->unheard_count++] = entry;
}

static void see_aside(struct recording *recording, const struct journal_entry *entry)
{
    struct snapshot_request request = request_of(entry);
    request.target = mock_llm_below_base(request.target);
    struct snapshot *actual = snapshots_add_aside(&recording->actual, &request);
    if (actual)
        pair(recording, actual, entry);
}

static bool is_replayed_service(const struct trial *trial, const char *name)
{
    const struct yamlx *spec = yamlx_get(yamlx_get(trial->scenario->root, "services"), name);
    return span_is(yamlx_span(yamlx_get(spec, "kind")), "replay");
}

void recording_look(const struct step *step, struct recording *recording)
{
    const struct journal *journal = step->trial->journal;
    hear_replies(recording);
    while (recording->entries_seen < journal_count(journal)) {
        const struct journal_entry *entry = journal_at(journal, recording->entries_seen++);
        made_up_run_until(recording->actual.made_up, timestamp_now_ms());
        made_up_note_sent(recording->actual.made_up, buf_span(&entry->request.body));
        if (trial_find_agent(step->trial, entry->party))
            see_request(recording, entry, true);
        else if (is_replayed_service(step->trial, entry->party))
            see_request(recording, entry, false);
        else if (strcmp(entry->party, SNAPSHOTS_LLM_PARTY) == 0 &&
                 entry->kind != JOURNAL_COMPLETION)
            see_aside(recording, entry);
        hear_replies(recording);
    }
}

/* The call that an entry began, or that it polls for; or NULL. */
static const struct snapshot *call_of(const struct snapshots *actual,
                                      const struct journal_entry *entry)
{
    const char *task = entry->kind == JOURNAL_POLL
                           ? view_named_task(json_object_get(entry->json, "params"))
                           : NULL;
    for (size_t i = actual->count; i-- > 0;) {
        const struct snapshot *snapshot = actual->items[i];
        const struct journal_entry *sent = snapshot->origin;
        if (snapshot->kind == SNAPSHOT_OTHER_REQUEST || !sent)
            continue;
        if (sent == entry ||
            (task && strcmp(sent->party, entry->party) == 0 &&
             view_mentions_task(buf_span(&sent->request.body), buf_span(&sent->reply), task)))
            return snapshot;
    }
    return NULL;
}

bool recording_lets_call_end(struct step *step, size_t number)
{
    struct recording *recording = replaying(step);
    if (!recording)
        return true;
    recording_look(step, recording);
    const struct snapshot *call =
        call_of(&recording->actual, journal_at(step->trial->journal, number - 1));
    return !call || !call->partner || overlaps_let_end(recording->overlaps, call->partner);
}

bool recording_all_has_come(struct step *step)
{
    struct recording *recording = replaying(step);
    if (!recording || !jsonx_get(recording->traffic.source, SNAPSHOTS_WENT_ON))
        return true;
    recording_look(step, recording);
    for (size_t i = 0; i < recording->expected.count; i++) {
        const struct snapshot *call = recording->expected.items[i];
        if (!call->partner &&
            (call->kind == SNAPSHOT_LLM_REQUEST || call->kind == SNAPSHOT_MESSAGE))
            return false;
    }
    return true;
}

/* The LLM */

bool recording_asks_llm(const struct step *step)
{
    return step->turns.recording && step->turns.recording->reply_count > 0;
}

/* The number of the reply that belongs to a recorded request; or 0, and the trial has failed. */
static size_t find_reply(struct step *step, const struct snapshot *recorded)
{
    const struct recording *recording = step->turns.recording;
    int64_t number = 0;
    span_to_integer(span_from(span_of(recorded->title), strlen(SNAPSHOT_LLM_TITLE)), &number);
    if (number >= 1 && (size_t)number <= recording->reply_count && recording->replies[number - 1])
        return (size_t)number;
    trial_fail(step->trial, recording->node, step->title,
               "%s/" SNAPSHOTS_FILE " has \"%s\", for which the traffic has no reply",
               recording->folder, recorded->title);
    return 0;
}

static void fail_extra_request(struct step *step, const struct snapshot *actual)
{
    char *title = buf_format("%s, %s", step->title, actual->title);
    struct failure *failure =
        trial_fail(step->trial, step->turns.recording->node, title, "this is not in the recording");
    failure_note(failure, "no recorded reply is left for it; to accept this, record again");
    evidence_blame(&step->trial->evidence, actual->origin);
    free(title);
}

static json_t *answer(struct step *step, const struct mock_llm_request *request, bool must_be_exact)
{
    struct recording *recording = recording_open(step);
    if (!recording)
        return NULL;
    recording_look(step, recording);
    struct snapshot_request sent = request_of(request->entry);
    struct snapshot *actual =
        snapshots_add_llm_request(&recording->actual, step->turns.requests, &sent);
    const struct snapshot *recorded = pair(recording, actual, request->entry);
    if (must_be_exact && !(recorded && actual->is_exact))
        return NULL;
    if (!recorded)
        fail_extra_request(step, actual);
    size_t number = recorded ? find_reply(step, recorded) : 0;
    if (!number)
        return NULL;
    if (recording->upgraded.format)
        snapshots_add_llm_request(&recording->upgraded, number, &sent);

    const struct fixture_response *reply = recording->replies[number - 1];
    recording->replies[number - 1] = NULL;
    json_t *said = completion_read(sent.target, buf_span(&reply->body));
    made_up_note_given_value(recording->actual.made_up, said);
    json_decref(said);
    return completion_as_reply(reply, request->entry->number);
}

json_t *recording_answer(struct step *step, const struct mock_llm_request *request)
{
    return answer(step, request, false);
}

json_t *recording_recall(struct step *step, const struct mock_llm_request *request)
{
    if (!replaying(step))
        return NULL;
    step->turns.requests++;
    json_t *reply = answer(step, request, true);
    step->turns.requests -= !reply; /* it is counted as a refusal */
    return reply;
}
