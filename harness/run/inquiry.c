#include "harness/run/inquiry.h"

#include <assert.h>
#include <inttypes.h>

#include "harness/laws/generate/generate.h"
#include "harness/laws/shrink.h"
#include "harness/profile/cause.h"
#include "harness/profile/profile.h"
#include "harness/record/script.h"
#include "harness/run/lawful.h"

#define LATE_MARGIN_MS 250
#define LATE_WIDTH                                                                                 \
    16 /* forms of a late failure that are tried at once, since each mostly waits                  \
        */

/* A session that broke a law, and the failure as it is shown. */
struct finding {
    struct result *result; /* NULL for none */
    char *cause;
    bool is_known; /* the profile covers it */
    json_t *session;
    size_t bytes; /* of its file */
    uint64_t seed;
    uint64_t late_ms; /* how long after its plan it showed; 0 if it was not late */
};

struct law {
    const struct scenario *file;
    size_t cases, breaking_sessions;
    struct finding finding; /* one that is not known, if there is any; and of those the smallest */

    /* While it is shrunk. */
    size_t next_edit;
    bool has_shrunk, has_shrunk_in_this_pass;
    size_t best_edit; /* of this batch, the first that still failed; SIZE_MAX for none */
};

struct attempt {
    struct scenario *scenario;
    json_t *session;
    uint64_t seed;
    size_t runs_left;
    struct law *law; /* for a smaller form, the one that it may break */
    size_t edit;
};

struct inquiry {
    const struct run_options *options;
    struct generate_scope scope;
    struct law *laws;
    size_t law_count;
    struct attempt *attempts;
    size_t attempt_count;
    struct scenario *implied; /* stays-up, where that was not selected; else NULL */
    size_t sessions_due, sessions_run;
};

struct inquiry *inquiry_new(const struct run_options *options)
{
    const struct profile *profile = options->profile;
    struct inquiry *inquiry = mem_alloc(sizeof *inquiry);
    inquiry->options = options;
    inquiry->scope = (struct generate_scope){
        .has_files = !options->gateway_url,
        .speaks_0_3 = profile_claims(profile, "a2a-0.3"),
        .speaks_1_0 = profile_claims(profile, "a2a-1.0"),
        .resumes = profile_claims(profile, "resume"),
        .polls_fast = profile_claims(profile, "fast-polling"),
        .takes_prior_tasks = profile_claims(profile, "bindu-details"),
    };
    return inquiry;
}

static void finding_release(struct finding *finding)
{
    result_free(finding->result);
    free(finding->cause);
    json_decref(finding->session);
    *finding = (struct finding){0};
}

static void remove_attempt(struct inquiry *inquiry, struct attempt *attempt)
{
    scenario_free(attempt->scenario);
    json_decref(attempt->session);
    *attempt = inquiry->attempts[--inquiry->attempt_count];
}

void inquiry_free(struct inquiry *inquiry)
{
    while (inquiry->attempt_count > 0)
        remove_attempt(inquiry, inquiry->attempts);
    for (size_t i = 0; i < inquiry->law_count; i++)
        finding_release(&inquiry->laws[i].finding);
    scenario_free(inquiry->implied);
    free(inquiry->attempts);
    free(inquiry->laws);
    free(inquiry);
}

static struct result *new_result(const struct law *law)
{
    return result_new(law->file->id, scenario_name(law->file), law->file->path);
}

void inquiry_add_law(struct inquiry *inquiry, const struct scenario *file)
{
    inquiry->laws = mem_grow(inquiry->laws, inquiry->law_count, sizeof *inquiry->laws);
    struct law *law = &inquiry->laws[inquiry->law_count++];
    *law = (struct law){.file = file, .best_edit = SIZE_MAX};
    struct result *result = new_result(law);
    evidence_discard(result, inquiry->options->results_folder);
    result_free(result);
}

size_t inquiry_law_count(const struct inquiry *inquiry)
{
    return inquiry->law_count;
}

/* Sessions */

/* Takes `attempt.session`. Returns NULL if that is no valid scenario. */
static const struct scenario *add_attempt(struct inquiry *inquiry, struct attempt attempt,
                                          struct error *error)
{
    char *id = buf_format("laws/seed-%" PRIu64, attempt.seed);
    attempt.scenario = scenario_new(id, id);
    free(id);
    script_write(&attempt.scenario->source, attempt.session, NULL);
    inquiry->attempts = mem_resize(inquiry->attempts, inquiry->attempt_count + 1, sizeof attempt);
    inquiry->attempts[inquiry->attempt_count++] = attempt;
    if (scenario_parse(attempt.scenario, &(struct scenario_checks){0}, error))
        return attempt.scenario;
    remove_attempt(inquiry, &inquiry->attempts[inquiry->attempt_count - 1]);
    return NULL;
}

/* No law has earned its pass in a session that the gateway did not last through. */
static void imply_staying_up(struct inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->law_count; i++)
        if (laws_include(yamlx_get(inquiry->laws[i].file->root, "laws"), LAW_STAYS_UP))
            return;
    struct error error;
    inquiry->implied = scenario_new("laws/" LAW_STAYS_UP, "laws/" LAW_STAYS_UP);
    buf_add_text(&inquiry->implied->source,
                 "{name: The gateway lasts through each session, laws: [" LAW_STAYS_UP "]}");
    if (scenario_parse(inquiry->implied, &(struct scenario_checks){0}, &error))
        inquiry_add_law(inquiry, inquiry->implied);
}

const struct scenario *inquiry_add_session(struct inquiry *inquiry, uint64_t seed, size_t runs)
{
    imply_staying_up(inquiry);
    struct error error;
    struct attempt attempt = {
        .session = generate_session(seed, &inquiry->scope), .seed = seed, .runs_left = runs};
    const struct scenario *scenario = add_attempt(inquiry, attempt, &error);
    assert(scenario);
    inquiry->sessions_due += runs;
    return scenario;
}

static struct attempt *find_attempt(const struct inquiry *inquiry, const struct scenario *scenario)
{
    for (size_t i = 0; i < inquiry->attempt_count; i++)
        if (inquiry->attempts[i].scenario == scenario)
            return &inquiry->attempts[i];
    return NULL;
}

bool inquiry_owns(const struct inquiry *inquiry, const struct scenario *scenario)
{
    return find_attempt(inquiry, scenario) != NULL;
}

uint64_t inquiry_late_ms(const struct inquiry *inquiry, const struct scenario *scenario)
{
    const struct law *law = find_attempt(inquiry, scenario)->law;
    uint64_t whole_ms = inquiry->options->profile->late_ms;
    if (!law)
        return whole_ms;
    uint64_t enough_ms = law->finding.late_ms ? law->finding.late_ms + LATE_MARGIN_MS : 0;
    return enough_ms < whole_ms ? enough_ms : whole_ms;
}

/* Findings */

/* Its own keys take the place of lines or come last, so the failure's line stays where it is. */
static void save_session(const struct law *law, const json_t *session, struct result *result,
                         const char *results_folder)
{
    static const char *const keys[] = {"name", "laws", "basis", "requires"};
    json_t *copy = json_copy((json_t *)session);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (yamlx_get(law->file->root, keys[i]))
            json_object_set_new(copy, keys[i], yamlx_to_json(yamlx_get(law->file->root, keys[i])));
    struct buf text = {0};
    script_write(&text, copy, NULL);
    evidence_save_session(result, results_folder, buf_span(&text));
    buf_release(&text);
    json_decref(copy);
}

/* Leaves the result as it was. A baseline so learns of every cause, though only one is shown. */
static bool is_known(const struct run_options *options, struct result *result)
{
    struct failure *failure = result->failure;
    size_t note_count = failure->note_count;
    run_apply_profile(options, result);
    bool is = result->status == RESULT_KNOWN_FAILURE;
    while (failure->note_count > note_count)
        free(failure->notes[--failure->note_count]);
    free(result->reason);
    result->reason = NULL;
    result->status = RESULT_FAILED;
    return is;
}

static bool is_better(const struct finding *found, const struct law *law,
                      const struct attempt *attempt)
{
    const struct finding *best = &law->finding;
    if (attempt->law)
        return attempt->edit < law->best_edit && span_is(span_of(found->cause), best->cause);
    if (!best->result || found->is_known != best->is_known)
        return !best->result || !found->is_known;
    return found->bytes != best->bytes ? found->bytes < best->bytes : found->seed < best->seed;
}

/* Takes `result`, which has failed. Its cause must not depend on the session, so it has no title.
 */
static void consider(struct inquiry *inquiry, struct law *law, const struct attempt *attempt,
                     struct trial *trial, struct result *result, uint64_t late_ms)
{
    free(result->failure->title);
    result->failure->title = NULL;
    struct finding found = {
        .result = result,
        .cause = cause_of(result->failure),
        .is_known = !attempt->law && is_known(inquiry->options, result),
        .session = json_incref(attempt->session),
        .bytes = attempt->scenario->source.size,
        .seed = attempt->seed,
        .late_ms = late_ms,
    };
    if (!is_better(&found, law, attempt)) {
        finding_release(&found);
        return;
    }
    trial_add_evidence(trial, result);
    save_session(law, attempt->session, result, inquiry->options->results_folder);
    finding_release(&law->finding);
    law->finding = found;
    if (attempt->law)
        law->best_edit = attempt->edit;
}

static uint64_t late_ms_of(const struct breach *breach, const struct trial *trial)
{
    if (!breach->is_late)
        return 0;
    uint64_t at_ms = breach->entry->started_ms;
    return trial->late.timer && at_ms > trial->late.began_ms ? at_ms - trial->late.began_ms : 1;
}

static void judge_law(struct inquiry *inquiry, struct law *law, const struct attempt *attempt,
                      struct trial *trial)
{
    const struct yamlx *names = yamlx_get(law->file->root, "laws");
    struct law_verdict verdict = {0};
    for (size_t i = 0; trial->session && laws_name_at(i); i++)
        if (laws_include(names, laws_name_at(i)))
            laws_judge(laws_name_at(i), trial->session, &verdict);
    bool went_down = trial->result->failure && laws_include(names, LAW_STAYS_UP);
    if (!attempt->law) {
        law->cases += verdict.cases;
        law->breaking_sessions += verdict.count > 0 || went_down;
    }

    if (went_down) {
        struct result *result = new_result(law);
        result->status = RESULT_FAILED;
        result->failure = trial->result->failure;
        trial->result->failure = NULL;
        consider(inquiry, law, attempt, trial, result, 0);
    }
    for (size_t i = 0; i < verdict.count; i++) {
        struct result *result = new_result(law);
        lawful_fail(trial, &verdict.breaches[i], result, attempt->scenario->path);
        consider(inquiry, law, attempt, trial, result, late_ms_of(&verdict.breaches[i], trial));
    }
    law_verdict_release(&verdict);
}

void inquiry_take(struct inquiry *inquiry, struct trial *trial)
{
    struct attempt *attempt = find_attempt(inquiry, trial->scenario);
    trial_close(trial);
    for (size_t i = 0; i < inquiry->law_count; i++)
        if (!attempt->law || attempt->law == &inquiry->laws[i])
            judge_law(inquiry, &inquiry->laws[i], attempt, trial);
    inquiry->sessions_run += !attempt->law && trial->result->status != RESULT_SKIPPED;
    trial_free(trial);
    if (--attempt->runs_left == 0)
        remove_attempt(inquiry, attempt);
}

static bool has_failed(const struct law *law)
{
    return law->finding.result && !law->finding.is_known;
}

bool inquiry_has_failed(const struct inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->law_count; i++)
        if (has_failed(&inquiry->laws[i]))
            return true;
    return false;
}

/* Shrinking */

/* An edit that worked is tried again, since the same index now names the one after it. */
static size_t schedule_edits(struct inquiry *inquiry, struct law *law, struct schedule *schedule,
                             size_t width)
{
    if (law->best_edit != SIZE_MAX) {
        law->next_edit = law->best_edit;
        law->best_edit = SIZE_MAX;
        law->has_shrunk = law->has_shrunk_in_this_pass = true;
    }
    size_t count = 0;
    while (count < width) {
        struct error is_no_scenario;
        struct attempt attempt = {
            .session = shrink_edit(law->finding.session, law->next_edit),
            .seed = law->finding.seed,
            .runs_left = 1,
            .law = law,
            .edit = law->next_edit,
        };
        law->next_edit++;
        if (!attempt.session) {
            if (count > 0 || !law->has_shrunk_in_this_pass)
                break;
            law->has_shrunk_in_this_pass = false;
            law->next_edit = 0;
            continue;
        }
        const struct scenario *scenario = add_attempt(inquiry, attempt, &is_no_scenario);
        if (scenario)
            schedule_add_early(schedule, scenario);
        count += scenario != NULL;
    }
    return count;
}

size_t inquiry_schedule_smaller(struct inquiry *inquiry, struct schedule *schedule, size_t width)
{
    size_t count = 0;
    for (size_t i = 0; i < inquiry->law_count; i++) {
        struct law *law = &inquiry->laws[i];
        if (has_failed(law))
            count +=
                schedule_edits(inquiry, law, schedule, law->finding.late_ms ? LATE_WIDTH : width);
    }
    return count;
}

/* Results */

struct result *inquiry_take_result(struct inquiry *inquiry, size_t index)
{
    struct law *law = &inquiry->laws[index];
    size_t run = inquiry->sessions_run;
    struct result *result = law->finding.result;
    law->finding.result = NULL;
    if (result) {
        failure_note(result->failure,
                     "%zu of %zu sessions broke this law; this is that of seed %" PRIu64 "%s",
                     law->breaking_sessions, run, law->finding.seed,
                     law->has_shrunk ? ", shrunk" : "");
        return result;
    }
    if (law->file == inquiry->implied)
        return NULL;
    result = new_result(law);
    if (run < inquiry->sessions_due)
        result_skip(result, "not run, since the run stopped early");
    else if (law->cases == 0)
        result_skip(result, "no session gave this law anything to judge");
    return result;
}
