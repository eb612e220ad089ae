#include "harness/run/recording.h"

#include <string.h>

#include "harness/record/diff.h"
#include "harness/record/view.h"
#include "harness/record/workdir.h"
#include "harness/run/blame.h"
#include "harness/run/cast.h"
#include "harness/run/setup.h"
#include "harness/run/step.h"
#include "mocks/fixture.h"
#include "mocks/loose.h"
#include "mocks/replay.h"
#include "src/base/file.h"

#define BYTES_PER_PAUSE 2048
#define MAX_PAUSES 100

struct recording {
    const struct yamlx *node;
    char *folder;
    struct fixture traffic;
    const struct fixture_response **replies; /* the LLM's, in order; NULL once served */
    size_t reply_count;
    struct views expected, actual;
    size_t entries_seen; /* in the journal */
};

void recording_free(struct recording *recording)
{
    if (!recording)
        return;
    fixture_release(&recording->traffic);
    views_release(&recording->expected);
    views_release(&recording->actual);
    free(recording->replies);
    free(recording->folder);
    free(recording);
}

void recording_add_workdir(struct trial *trial)
{
    const struct yamlx *node = yamlx_get(trial->scenario->root, "workdir");
    if (!node)
        return;
    struct error error;
    char *folder = scenario_file(trial->scenario, node->text);
    json_t *setup = workdir_read(folder, &error);
    free(folder);
    if (!setup) {
        trial_fail(trial, node, "setting up", "%s", error.message);
        return;
    }

    /* A null under `files` must stay, to leave out the default planner as well. */
    json_object_update(json_object_get(setup, "files"), json_object_get(trial->setup, "files"));
    loose_merge(json_object_get(setup, "config"), json_object_get(trial->setup, "config"));
    json_object_update(trial->setup, setup);
    json_decref(setup);
}

static bool load(struct recording *recording, struct error *error)
{
    char *traffic = file_join(recording->folder, VIEWS_TRAFFIC);
    bool ok = fixture_load(&recording->traffic, traffic, error) &&
              views_load(&recording->expected, recording->folder, error);
    free(traffic);

    /* A recorded reply may quote an address or a path of the run that it comes from. */
    const char *from;
    json_t *to;
    json_object_foreach (json_object_get(recording->traffic.source, VIEWS_ALIASES), from, to) {
        if (*from && json_is_string(to) && !json_object_get(recording->actual.aliases, from))
            json_object_set(recording->actual.aliases, from, to);
    }
    recording->replies = mem_alloc((recording->traffic.count + 1) * sizeof *recording->replies);
    for (size_t i = 0; i < recording->traffic.count; i++)
        if (strcmp(recording->traffic.exchanges[i].party, VIEWS_LLM_PARTY) == 0)
            recording->replies[recording->reply_count++] =
                &recording->traffic.exchanges[i].response;
    return ok;
}

/* The step's recording, which is read on first use; or NULL, and the trial has failed. */
static struct recording *open_recording(struct step *step)
{
    if (step->turns.recording)
        return step->turns.recording;
    struct trial *trial = step->trial;
    struct recording *recording = step->turns.recording = mem_alloc(sizeof *recording);
    recording->node = yamlx_get(step->node, "recording");
    recording->folder = scenario_file(trial->scenario, recording->node->text);
    recording->entries_seen = step->first_entry;
    recording->actual.aliases = cast_aliases(trial);
    if (trial->gateway->folder) {
        char *work = file_join(trial->gateway->folder, SETUP_WORK_FOLDER);
        views_alias_workdir(&recording->actual, work);
        free(work);
    }

    struct error error;
    if (load(recording, &error))
        return recording;
    trial_fail(trial, recording->node, step->title, "%s", error.message);
    return NULL;
}

/* Comparing */

static bool is_llm_request(const struct view *view)
{
    return span_starts_with(span_of(view->title), VIEW_LLM_TITLE);
}

/* LLM requests are numbered by arrival, which parallel delegations do not repeat. */
static bool may_pair(const struct view *recorded, const struct view *actual)
{
    return !recorded->matched && (is_llm_request(actual) ? is_llm_request(recorded)
                                                         : !strcmp(recorded->title, actual->title));
}

static struct view *find_equal(const struct views *expected, const struct view *actual)
{
    for (size_t i = 0; i < expected->count; i++)
        if (may_pair(&expected->items[i], actual) &&
            span_equal(buf_span(&expected->items[i].text), buf_span(&actual->text)))
            return &expected->items[i];
    return NULL;
}

static struct view *find_nearest(const struct views *expected, const struct view *actual)
{
    struct view *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < expected->count; i++) {
        struct view *view = &expected->items[i];
        size_t distance = may_pair(view, actual)
                              ? diff_distance(buf_span(&view->text), buf_span(&actual->text))
                              : SIZE_MAX;
        if (distance < least) {
            least = distance;
            nearest = view;
        }
    }
    return nearest;
}

/* Either view may be NULL. `entry` is what carried the actual one, or NULL for the stream. */
static void diverge(struct step *step, const struct view *recorded, const struct view *actual,
                    const struct journal_entry *entry)
{
    const struct recording *recording = step->turns.recording;
    char *title = buf_format("%s, %s", step->title, actual ? actual->title : recorded->title);
    struct failure *failure = trial_fail(step->trial, recording->node, title, "%s",
                                         !recorded ? "this is not in the recording"
                                         : !actual ? "this was recorded, but did not come"
                                                   : "this differs from the recording");
    struct buf diff = {0};
    diff_write(&diff, recorded ? buf_span(&recorded->text) : span_of(""),
               actual ? buf_span(&actual->text) : span_of(""));
    failure_note(failure, "the first divergence (- recorded, + now):\n%.*s",
                 SPAN_ARGS(span_slice(buf_span(&diff), 0, diff.size - 1)));
    if (!recorded && is_llm_request(actual))
        failure_note(failure, "no recorded reply is left for it; to accept this, record again");
    else
        failure_note(failure, "if the change is meant, --update rewrites %s/" VIEWS_FILE,
                     recording->folder);
    if (entry)
        evidence_blame(&step->trial->evidence, entry);
    else if (actual && strcmp(actual->title, "answer") == 0)
        blame_last_event(step, "text.delta");
    buf_release(&diff);
    free(title);
}

/* Marks a view and its equal, if it has one that is free. */
static bool pair_off(struct recording *recording, struct view *actual)
{
    struct view *equal = find_equal(&recording->expected, actual);
    if (equal)
        equal->matched = actual->matched = true;
    return equal != NULL;
}

/* Judges the messages that agents have got since the last look. */
static bool check_messages(struct step *step, struct recording *recording)
{
    const struct journal *journal = step->trial->journal;
    while (recording->entries_seen < journal_count(journal)) {
        const struct journal_entry *entry = journal_at(journal, recording->entries_seen++);
        if (entry->kind != JOURNAL_MESSAGE)
            continue;
        struct view *actual =
            views_add_message(&recording->actual, entry->party, buf_span(&entry->request.body));
        if (!pair_off(recording, actual) && !step->trial->options->update) {
            diverge(step, find_nearest(&recording->expected, actual), actual, entry);
            return false;
        }
    }
    return true;
}

/* The LLM */

static json_t *reply_spec(const struct fixture_response *response)
{
    json_t *pieces = json_array();
    struct span body = buf_span(&response->body);
    for (size_t i = 0; body.size > 0; i++) {
        size_t size = i < response->chunk_count ? response->chunks[i] : body.size;
        json_array_append_new(pieces, json_stringn_nocheck(body.data, size));
        body = span_from(body, size);
    }

    /* Each empty piece is one of the profile's pauses: more frames take longer to send. */
    for (size_t i = 0; i <= response->body.size / BYTES_PER_PAUSE && i < MAX_PAUSES; i++)
        json_array_append_new(pieces, json_string(""));

    /* Whatever wait the provider asked for, a replay has no reason to keep it. */
    return json_pack("{si so ss* ss*}", "status", response->status, "raw", pieces, "retry_after",
                     response->status == 200 ? NULL : "0", "then", response->cut ? "close" : NULL);
}

/* Serves the reply that belongs to a recorded request, whose title `actual` takes over. */
static json_t *serve(struct step *step, struct view *recorded, struct view *actual)
{
    struct recording *recording = step->turns.recording;
    int64_t number = 0;
    span_to_integer(span_from(span_of(recorded->title), strlen(VIEW_LLM_TITLE)), &number);
    if (number < 1 || (size_t)number > recording->reply_count || !recording->replies[number - 1]) {
        trial_fail(step->trial, recording->node, step->title,
                   "%s/" VIEWS_FILE " has \"%s\", for which the traffic has no reply",
                   recording->folder, recorded->title);
        return NULL;
    }
    json_t *spec = reply_spec(recording->replies[number - 1]);
    recording->replies[number - 1] = NULL;
    recorded->matched = actual->matched = true;
    free(actual->title);
    actual->title = mem_strdup(recorded->title);
    return spec;
}

json_t *recording_answer(struct step *step, const struct mock_llm_request *request)
{
    struct recording *recording = open_recording(step);
    if (!recording || !check_messages(step, recording))
        return NULL;
    struct view *actual = views_add_llm_request(&recording->actual, step->turns.requests,
                                                buf_span(&request->entry->request.body));
    struct view *equal = find_equal(&recording->expected, actual);
    struct view *nearest = equal ? equal : find_nearest(&recording->expected, actual);
    if (equal || (nearest && step->trial->options->update))
        return serve(step, nearest, actual);
    diverge(step, nearest, actual, request->entry);
    return NULL;
}

/* The end of the step */

static struct view *first_unmatched(const struct views *views, const char *title_start)
{
    for (size_t i = 0; i < views->count; i++)
        if (!views->items[i].matched &&
            span_starts_with(span_of(views->items[i].title), title_start))
            return &views->items[i];
    return NULL;
}

/* Causes before effects: a request that was never made explains the frames that differ. */
static void check_leftovers(struct step *step, struct recording *recording)
{
    const struct views *expected = &recording->expected;
    const struct view *unsent = first_unmatched(expected, VIEW_MESSAGE_TITLE);
    if (!unsent)
        unsent = first_unmatched(expected, VIEW_LLM_TITLE);
    const struct view *changed = first_unmatched(&recording->actual, "");
    const struct view *missing = first_unmatched(expected, "");
    if (unsent)
        diverge(step, unsent, NULL, NULL);
    else if (changed)
        diverge(step, find_nearest(expected, changed), changed, NULL);
    else if (missing)
        diverge(step, missing, NULL, NULL);
}

bool recording_check(struct step *step)
{
    if (!yamlx_get(step->node, "recording"))
        return true;
    struct recording *recording = open_recording(step);
    if (!recording || !check_messages(step, recording))
        return false;
    size_t first_frames = recording->actual.count;
    views_add_stream(&recording->actual, &step->stream);
    for (size_t i = first_frames; i < recording->actual.count; i++)
        pair_off(recording, &recording->actual.items[i]);
    if (!step->trial->options->update)
        check_leftovers(step, recording);
    return !trial_has_failed(step->trial);
}

/* Updating */

bool recording_check_no_miss(struct step *step)
{
    struct trial *trial = step->trial;
    for (size_t i = step->first_entry; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        bool is_asked_for = entry->kind == JOURNAL_MESSAGE || entry->kind == JOURNAL_POLL;
        if (!replay_was_missed(entry) ||
            (!is_asked_for && !span_contains(buf_span(&step->reply), REPLAY_MISS_PREFIX)))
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

bool recording_update(struct step *step)
{
    struct error error;
    const struct recording *recording = step->turns.recording;
    if (!recording || !step->trial->options->update)
        return true;
    if (recording_check_no_miss(step) && !views_save(&recording->actual, recording->folder, &error))
        trial_fail(step->trial, recording->node, step->title, "%s", error.message);
    return !trial_has_failed(step->trial);
}
