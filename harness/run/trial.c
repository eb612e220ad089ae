#include "harness/run/trial.h"

#include <assert.h>
#include <string.h>

#include "harness/laws/session.h"
#include "harness/profile/cause.h"
#include "harness/profile/profile.h"
#include "harness/run/condition.h"
#include "harness/run/diagnosis.h"
#include "harness/run/divergence.h"
#include "harness/run/late/stray.h"
#include "harness/run/late/surplus.h"
#include "harness/run/lawful.h"
#include "harness/run/recording.h"
#include "harness/run/redaction.h"
#include "harness/run/scenario_mocks.h"
#include "harness/run/step.h"
#include "harness/scenario/texts.h"
#include "harness/target/postmortem.h"
#include "harness/target/setup.h"
#include "harness/target/target_file.h"
#include "mocks/services/mcp/spec.h"
#include "src/base/crypto.h"

void trial_wake(struct trial *trial)
{
    wait_for_look_again(trial->wait_for);
    trial->wake(trial->arg);
}

bool trial_has_failed(const struct trial *trial)
{
    return trial->result->failure != NULL;
}

const struct front_agent *trial_find_agent(const struct trial *trial, const char *name)
{
    return front_agent_named(trial->agents, trial->agent_count, name);
}

/* Failing */

void trial_point_at(const struct trial *trial, struct failure *failure, const struct yamlx *node)
{
    if (!node)
        return;
    failure_point_at(failure, trial->scenario->path, buf_span(&trial->scenario->source), node);
    failure->expectation = cause_name_expectation(trial->scenario->root, node);
}

struct failure *trial_fail(struct trial *trial, const struct yamlx *node, const char *title,
                           const char *format, ...)
{
    assert(!trial_has_failed(trial));
    struct buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    struct failure *failure = result_fail(trial->result, title, "%s", buf_text(&reason));
    buf_release(&reason);
    trial_point_at(trial, failure, node);
    trial_wake(trial);
    return failure;
}

struct failure *trial_fail_mismatch(struct trial *trial, const char *title, const char *subject,
                                    struct mismatch *mismatch)
{
    struct failure *failure = trial_fail(trial, mismatch->node, title, "%s", mismatch->reason);
    failure_show_mismatch(failure, subject, mismatch);
    if (mismatch->sought.size > 0 && !mismatch->forbidden)
        evidence_note_source(&trial->evidence, failure, mismatch->sought);
    mismatch_release(mismatch);
    return failure;
}

void trial_fail_at_error(struct trial *trial, const char *title, const struct error *error)
{
    struct failure *failure = trial_fail(trial, NULL, title, "%s", error->message);
    failure_point_at_error(failure, trial->scenario->path, buf_span(&trial->scenario->source),
                           error);
}

/* What the mocks ask */

/* A step that sends no request leaves the mocks to the step around it. */
static struct step *active_step(const struct trial *trial)
{
    struct step *step = trial_has_failed(trial) ? NULL : step_innermost(&trial->sequence);
    return step && step->parent && !step->call.method ? step->parent : step;
}

static void on_journal_change(void *arg)
{
    trial_wake(arg);
}

static bool condition_has_come(void *arg, const struct yamlx *condition)
{
    struct step *step = active_step(arg);
    return step && condition_holds(step, condition);
}

static json_t *on_llm_request(void *arg, const struct mock_llm_request *request,
                              struct error *error)
{
    struct step *step = active_step(arg);
    json_t *reply = step && !stray_is_request(arg, request) ? turns_answer(step, request) : NULL;
    if (reply)
        surplus_note_reply(arg, reply);
    else
        error_set(error, "the scenario does not expect this request");
    return reply;
}

static json_t *on_llm_doubt(void *arg, const struct mock_llm_request *request)
{
    struct step *step = active_step(arg);
    json_t *reply = step ? recording_recall(step, request) : NULL;
    if (reply)
        surplus_note_reply(arg, reply);
    return reply;
}

static void on_llm_refusal(void *arg, const struct mock_llm_request *request, const char *reason)
{
    struct step *step = active_step(arg);
    if (step)
        turns_fail_refused(step, request, reason);
}

/* Life cycle */

struct trial *trial_new(const struct scenario *scenario, const struct run_options *options,
                        const struct target_launch *launch, loop_callback *wake, void *arg)
{
    struct trial *trial = mem_alloc(sizeof *trial);
    *trial = (struct trial){
        .scenario = scenario,
        .options = options,
        .launch = launch,
        .result = result_new(scenario->id, scenario_name(scenario), scenario->path),
        .journal = journal_new(launch->loop, on_journal_change, trial),
        .wait_for = wait_for_new(launch->loop, condition_has_come, trial),
        .started_ms = loop_now_ms(launch->loop),
        .wake = wake,
        .arg = arg,
    };
    if (options->max_journal_bytes)
        journal_set_max_bytes(trial->journal, options->max_journal_bytes);
    trial->evidence = (struct evidence){launch->loop, trial->journal, launch->front->noun};
    trial->captures = json_pack("{so ss ss}", "run", jsonx_format("run%.8s", crypto_uuid().text),
                                "api_key", launch->api_key, "llm_key", launch->llm_key);
    texts_add_to_captures(yamlx_get(scenario->root, "texts"), trial->captures);
    evidence_discard(trial->result, options->results_folder);
    if (!scenario_mocks_start(trial))
        return trial;

    struct error error;
    trial->setup = setup_from_scenario(scenario->root, trial->captures, &error);
    if (!trial->setup)
        trial_fail_at_error(trial, "setting up", &error);
    else if (scenario_mocks_add_to_setup(trial))
        recording_add_to_setup(trial);
    return trial;
}

void trial_release_mocks(struct trial *trial)
{
    if (trial->owns_mocks) {
        stray_hand_on(trial);
        testbed_reclaim(trial->testbed);
    }
    trial->owns_mocks = false;
}

void trial_free(struct trial *trial)
{
    if (!trial)
        return;
    step_free(trial->sequence.current);
    step_free(trial->late.step);
    json_decref(trial->sequence.memory);
    session_free(trial->session);
    timer_free(trial->late.timer);
    timer_free(trial->drain);
    trial_release_mocks(trial);
    divergences_free(trial->divergences);
    scenario_mocks_release(trial);
    evidence_release(&trial->evidence);
    wait_for_free(trial->wait_for);
    journal_free(trial->journal);
    json_decref(trial->sent);
    json_decref(trial->captures);
    json_decref(trial->setup);
    result_free(trial->result);
    free(trial);
}

/* The key that the target was given, or NULL if the scenario may have given it another. */
static const char *llm_key_to_insist_on(const struct trial *trial)
{
    const struct target_launch *launch = trial->launch;
    bool (*keeps)(const json_t *) = launch->front->keeps_llm_key;
    return !launch->url && keeps && keeps(trial->setup) &&
                   !yamlx_get(launch->file ? launch->file->settings : NULL, "env")
               ? launch->llm_key
               : NULL;
}

/*
 * A service must see a target's whole life, even if its port has come round again. So must laws,
 * or else a session that breaks one might not do so when it is run alone. A target that
 * lingers is listened to after the last step, so it cannot hand standing mocks on.
 */
static bool needs_whole_life(const struct trial *trial)
{
    if (!trial->launch->front->lingers)
        return false;
    return trial->service_count > 0 || (trial->testbed && trial->testbed->mock_count > 0) ||
           (yamlx_get(trial->scenario->root, "laws") && !trial->launch->url);
}

bool trial_can_share(const struct trial *trial, const struct target *target)
{
    return !trial->options->isolate && !needs_whole_life(trial) &&
           json_equal(target->setup, trial->setup);
}

void trial_begin(struct trial *trial, struct testbed *testbed)
{
    trial->testbed = testbed;
    trial->target = testbed->target;
    trial->has_begun = trial->owns_mocks = true;
    trial->started_ms = loop_now_ms(trial->launch->loop);
    trial->sequence.steps = yamlx_get(trial->scenario->root, "steps");
    lawful_begin_trial(trial);

    const struct yamlx *provider_node = yamlx_get(trial->scenario->root, "provider");
    json_t *provider = provider_node ? yamlx_to_json(provider_node) : NULL;
    struct mock_llm_owner owner = {
        .journal = trial->journal,
        .wait_for = trial->wait_for,
        .api_key = llm_key_to_insist_on(trial),
        .pace_ms = trial->options->profile->llm_finish_delay_ms,
        .pick_reply = on_llm_request,
        .on_refused = on_llm_refusal,
        .recall_reply = on_llm_doubt,
        .arg = trial,
        .provider = llm_provider_read(provider),
    };
    mock_llm_set_owner(testbed->llm, &owner);
    json_decref(provider);

    const struct yamlx *refusal = yamlx_get(trial->scenario->root, "refuses_to_start");
    if (refusal)
        trial_fail(trial, refusal, "starting", "the gateway started, and answered GET /health");
    else
        scenario_mocks_join_standing(trial);
}

static void check_message(struct trial *trial, const struct journal_entry *entry)
{
    const struct front_agent *agent = trial_find_agent(trial, entry->party);
    const struct step *innermost = step_innermost(&trial->sequence);
    const struct front *front = trial->launch->front;
    bool is_named = !front->names_agent;
    for (const struct step *step = innermost; step && !is_named; step = step->parent)
        is_named = front->names_agent(&step->call, agent);
    if (is_named && !scenario_mocks_lacks_script(trial, agent))
        return;
    struct failure *failure =
        trial_fail(trial, innermost ? innermost->opening : NULL,
                   innermost ? innermost->title : NULL, "%s got a message, but %s", agent->name,
                   is_named ? "the scenario gives it no replies" : "the plan does not list it");
    failure_show(failure, "the message", json_object_get(entry->message, "text"));
    evidence_blame(&trial->evidence, entry);
}

/* The rules that hold at every moment, whatever the step. */
static void check_surroundings(struct trial *trial)
{
    const struct step *step = step_innermost(&trial->sequence);
    const char *title = step                    ? step->title
                        : trial->sequence.begun ? "after the last step"
                                                : "starting";
    if (target_has_ended(trial->target) && !target_stopped_well(trial->target))
        trial_point_at(trial, postmortem_blame(trial->result, title, trial->target),
                       step ? step->opening : NULL);
    else if (journal_is_full(trial->journal))
        trial_fail(trial, NULL, title, "the mocks' traffic passed %zu bytes",
                   journal_max_bytes(trial->journal));

    while (!trial_has_failed(trial) && trial->entries_checked < journal_count(trial->journal)) {
        const struct journal_entry *entry = journal_at(trial->journal, trial->entries_checked++);
        if (entry->kind == JOURNAL_MESSAGE && !trial->session)
            check_message(trial, entry);
        if (!trial_has_failed(trial) && span_ends_with(span_of(entry->refusal), MCP_NO_RESULT)) {
            trial_fail(trial, step ? step->opening : NULL, title, "%s: %s", entry->party,
                       entry->refusal);
            evidence_blame(&trial->evidence, entry);
        }
    }
}

static bool has_open_call(const struct trial *trial)
{
    for (const struct step *step = step_innermost(&trial->sequence); step; step = step->parent)
        if (step->call.is_open || step->call.broken.message[0] || step->has_left)
            return true;
    return false;
}

static void on_drained(void *arg)
{
    struct trial *trial = arg;
    trial->is_drained = true;
    trial->wake(trial->arg);
}

/*
 * The mocks refuse whatever follows a failure, so the target soon ends the call, and prints why.
 * That is worth a wait, since it then need not be started again. One that lingers is in any case.
 */
static bool has_drained(struct trial *trial)
{
    const struct step *step = step_innermost(&trial->sequence);
    if (trial->launch->front->lingers || trial->divergences || trial->is_drained || !step ||
        !step->call.is_open || step->is_overdue || target_has_ended(trial->target))
        return true;
    if (!trial->drain) {
        trial->drain = timer_new(trial->launch->loop, on_drained, trial);
        timer_start(trial->drain, target_scale_ms(trial->launch, TRIAL_DRAIN_MS));
    }
    return false;
}

bool trial_advance(struct trial *trial)
{
    if (!trial_has_failed(trial))
        check_surroundings(trial);
    if (!step_advance_sequence(trial, &trial->sequence, NULL))
        return trial_has_failed(trial) && has_drained(trial);
    if (!trial->target->stop_signal)
        return true;

    /* A scenario that has told the target to stop lasts until it has. */
    target_stop(trial->target);
    return target_has_ended(trial->target);
}

bool trial_may_spill(const struct trial *trial)
{
    if (!trial->target)
        return false;
    for (size_t i = 0; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        if (!entry->ended || entry->abandoned)
            return true;
    }
    return (trial_has_failed(trial) && trial->launch->front->lingers) || has_open_call(trial) ||
           trial->has_disturbed || needs_whole_life(trial);
}

/* A failure that showed at no one message belongs to its step's request, if that step ran alone. */
static void blame_request(struct trial *trial)
{
    const struct step *step = trial->sequence.current;
    if (trial->result->failure && !trial->evidence.blamed && step && !step->meanwhile.current)
        trial->evidence.blamed = step->mark;
}

void trial_close(struct trial *trial)
{
    uint64_t ended_ms = trial->late.timer ? trial->late.began_ms : loop_now_ms(trial->launch->loop);
    trial->result->duration_ms = ended_ms - trial->started_ms;
    if (trial->has_begun) {
        recording_conclude(trial);
        blame_request(trial);
        if (trial->result->failure && trial->launch->file)
            diagnosis_add(trial);
        step_free(trial->sequence.current); /* which adds what it has read to the evidence */
        trial->sequence.current = NULL;
    }
    if (trial->session)
        session_read(trial->session);
}

void trial_add_evidence(struct trial *trial, struct result *result)
{
    bool has_failed = result->failure && trial->has_begun;
    if (trial->has_begun && (result->failure || !trial->options->drops_passed_timelines))
        evidence_add_timeline(&trial->evidence, result);
    if (has_failed) {
        if (trial->target)
            target_catch_up_log(trial->target);
        postmortem_note_death(result->failure, trial->target);
        evidence_note_refusal(&trial->evidence, result->failure);
    }
    if (!result->failure && !result->moment_count && !result->change_count)
        return;

    struct span log =
        has_failed && trial->target ? target_log_since(trial->target, 0) : span_of("");
    struct redactor *redactor = redaction_for_trial(trial, log);
    if (has_failed)
        evidence_save(result, trial->options->results_folder, &trial->evidence,
                      trial->launch->front->noun, log, redactor);
    redaction_apply(redactor, result);
    redactor_free(redactor);
}

struct result *trial_take_result(struct trial *trial)
{
    struct result *result = trial->result;
    trial_close(trial);
    if (trial->session)
        lawful_conclude(trial);
    if (trial->options->on_trial)
        trial->options->on_trial(trial->options->arg, trial);
    trial_add_evidence(trial, result);
    trial->result = NULL;
    return result;
}
