/*
 * Whatever happens to a worker's target or trial only wakes the worker. It then looks at where
 * things stand, outside their callbacks, and so may free either of them.
 */
#include "harness/run/worker.h"

#include "harness/profile/profile.h"
#include "harness/run/doubt.h"
#include "harness/run/evidence.h"
#include "harness/run/inquiry.h"
#include "harness/run/late.h"
#include "harness/run/needs.h"
#include "harness/run/redaction.h"
#include "harness/run/refusal.h"
#include "harness/run/trial.h"
#include "harness/target/postmortem.h"
#include "harness/target/target_file.h"

#define MIN_SAVING_MS 500 /* for which another target is worth starting */

enum phase {
    PHASE_IDLE,
    PHASE_WARMING,   /* it has come to help, and takes no scenario until its target is ready */
    PHASE_REPLACING, /* there is a trial, and the last target may have to go */
    PHASE_STARTING,
    PHASE_PROVING, /* the trial's target did not start; does one with no set-up? */
    PHASE_RUNNING,
    PHASE_LEAVING,
    PHASE_LISTENING, /* it takes no more scenarios */
    PHASE_DONE,
};

struct listener {
    struct trial *trial;
    size_t round;
};

struct worker {
    LIST_ENTRY(worker) link;
    struct crew *crew;
    struct timer *wake;
    enum phase phase;
    struct schedule_group *group;
    struct trial *trial;
    struct testbed *testbed;
    bool is_spent;     /* the target is unfit for another scenario */
    struct buf served; /* the ids of the scenarios that this target has run */
    size_t served_count;
    struct listener *listeners;
    size_t listener_count;
};

static void worker_wake(struct worker *worker)
{
    timer_start(worker->wake, 0);
}

static void on_change(void *arg)
{
    worker_wake(arg);
}

static bool is_cut_short(const struct crew *crew)
{
    return crew->options->fail_fast && json_object_size(crew->failed) > 0;
}

/* Late traffic may fail a scenario while a later round runs it. The first failure stands. */
static void deliver(struct crew *crew, struct result *result, size_t round)
{
    if (json_object_get(crew->failed, result->id)) {
        result_free(result);
        return;
    }
    if (result->status == RESULT_FAILED)
        json_object_set_new_nocheck(crew->failed, result->id, json_true());
    if (result->failure && crew->options->rounds > 1)
        failure_note(result->failure, "this was round %zu of %zu", round, crew->options->rounds);
    if (is_cut_short(crew))
        loop_stop(crew->launch.loop);
    crew->options->on_result(crew->options->arg, result);
}

void crew_report(struct crew *crew, struct result *result)
{
    run_apply_profile(crew->options, result);
    deliver(crew, result, crew->round);
}

static void drop_target(struct worker *worker)
{
    for (size_t i = 0; i < worker->listener_count; i++) {
        trial_release_mocks(worker->listeners[i].trial);
        worker->listeners[i].trial->testbed = NULL;
        worker->listeners[i].trial->target = NULL;
    }
    testbed_free(worker->testbed);
    worker->testbed = NULL;
    worker->is_spent = false;
    buf_release(&worker->served);
    worker->served_count = 0;
}

static void judge_exit(struct worker *worker)
{
    struct crew *crew = worker->crew;
    const struct target *target = worker->testbed->target;
    bool is_gateway = !target->front->terms; /* of which alone a good end is asked */
    if (crew->end.outcome != RUN_FINISHED || target_stopped_well(target) ||
        (!is_gateway && target->state != TARGET_EXITED))
        return;

    char *id = buf_format("%s-exit/%zu", target->front->noun, ++crew->bad_exits);
    struct result *result = result_new(id,
                                       is_gateway ? "The gateway runs until SIGTERM, and ends well"
                                                  : "The target runs until it is stopped",
                                       NULL);
    struct failure *failure =
        postmortem_blame(result, is_gateway ? "when it was stopped" : "between scenarios", target);
    if (worker->served.size > 0)
        failure_note(failure, "it had run %s", buf_text(&worker->served));
    if (target->state == TARGET_KILLED)
        result->status = RESULT_WARNING;
    struct span log = target_log_since(target, 0);
    struct redactor *redactor = redaction_for_run(crew->options, log);
    evidence_save(result, crew->options->results_folder, NULL, target->front->noun, log, redactor);
    redaction_apply(redactor, result);
    redactor_free(redactor);
    deliver(crew, result, crew->round);
    free(id);
}

/* Returns true once the worker has no target. */
static bool retire_target(struct worker *worker)
{
    if (!worker->testbed)
        return true;
    target_stop(worker->testbed->target);
    if (!target_has_ended(worker->testbed->target))
        return false;
    judge_exit(worker);
    drop_target(worker);
    return true;
}

/* Frees the trial. */
static void conclude(struct crew *crew, struct trial *trial, size_t round)
{
    if (inquiry_owns(crew->inquiry, trial->scenario)) {
        inquiry_take(crew->inquiry, trial);
        return;
    }
    struct result *result = NULL;
    if (crew->is_retrying)
        doubts_take(crew->doubts, trial);
    else
        result = doubts_hold(crew->doubts, trial->scenario, trial_take_result(trial));
    trial_free(trial);
    if (!result)
        return;
    run_apply_profile(crew->options, result);
    deliver(crew, result, round);
}

/* Listening */

/* A gateway that is running already lives on, whatever is done here. */
static bool keeps_target_alive(const struct worker *worker)
{
    const struct target_launch *launch = &worker->crew->launch;
    return worker->listener_count > 0 && worker->testbed &&
           !(launch->url && launch->front->lingers);
}

/* How long the verdicts of the worker's earlier trials still await late traffic. */
static uint64_t listening_left_ms(const struct worker *worker)
{
    uint64_t now_ms = loop_now_ms(worker->crew->launch.loop), left_ms = 0;
    for (size_t i = 0; i < worker->listener_count; i++) {
        const struct trial_late *late = &worker->listeners[i].trial->late;
        if (late->is_judged && late->ends_ms > now_ms + left_ms)
            left_ms = late->ends_ms - now_ms;
    }
    return left_ms;
}

/* Returns true if the trial, whose steps are over, is to be kept as a listener. */
static bool begin_listening(struct worker *worker, struct trial *trial)
{
    struct crew *crew = worker->crew;
    if (crew->is_retrying) {
        uint64_t pause_ms = doubts_pause_ms(crew->doubts, trial);
        return late_begin(trial, pause_ms) || late_watch(trial, pause_ms);
    }
    if (inquiry_owns(crew->inquiry, trial->scenario))
        return late_begin(trial, inquiry_late_ms(crew->inquiry, trial->scenario));
    bool shares_mocks = !crew->launch.front->lingers;
    if (doubts_concern(trial))
        doubts_note_end(crew->doubts, trial, shares_mocks && worker->listener_count > 0);
    if (late_begin(trial, crew->options->profile->late_ms))
        return true;

    /* What comes for earlier trials needs a journal, until the next trial brings its own. */
    return shares_mocks && !(crew->options->fail_fast && trial_has_failed(trial)) &&
           late_watch(trial, listening_left_ms(worker));
}

/* Its late traffic may lie in the trial that is running, and shows only when that has ended. */
static bool has_listened_enough(struct worker *worker, struct trial *trial)
{
    struct crew *crew = worker->crew;
    bool stands = late_advance(trial);
    if (crew->is_retrying)
        return trial->late.is_over;
    if (!doubts_concern(trial))
        return stands;
    if (trial->owns_mocks && doubts_note_late(crew->doubts, trial))
        stands = trial->late.is_over;
    return stands && !(worker->trial && worker->trial->has_begun);
}

/* Returns true if the trial has been freed. One that is cut short has not earned a pass. */
static bool tend_listener(struct worker *worker, const struct listener *listener)
{
    struct crew *crew = worker->crew;
    bool stands = has_listened_enough(worker, listener->trial);
    if (crew->end.outcome != RUN_FINISHED) {
        trial_free(listener->trial);
        return true;
    }
    if (!stands && !is_cut_short(crew))
        return false;
    if (!stands && listener->trial->late.is_judged && !trial_has_failed(listener->trial))
        result_skip(listener->trial->result, "the run stopped while it listened for late traffic");
    conclude(crew, listener->trial, listener->round);
    return true;
}

static void tend_listeners(struct worker *worker)
{
    struct crew *crew = worker->crew;
    size_t kept = 0;
    for (size_t i = 0; i < worker->listener_count; i++) {
        if (!tend_listener(worker, &worker->listeners[i]))
            worker->listeners[kept++] = worker->listeners[i];
        else if (crew->listening-- == crew->max_listening)
            loop_stop(crew->launch.loop);
    }
    worker->listener_count = kept;
}

/* Takes the mocks from the listeners. One that only kept a journal for the others is done. */
static void make_way(struct worker *worker)
{
    for (size_t i = 0; i < worker->listener_count; i++)
        worker->listeners[i].trial->late.is_over |= !worker->listeners[i].trial->late.is_judged;
    tend_listeners(worker);
    for (size_t i = 0; i < worker->listener_count; i++)
        trial_release_mocks(worker->listeners[i].trial);
}

/* Another target pays if those at work would take longer for what is left than it takes to start.
 */
static void consider_help(struct worker *worker, const struct trial *trial)
{
    struct crew *crew = worker->crew;
    if (!crew->options->adds_jobs || !trial->has_begun)
        return;
    bool is_warm = worker->served_count > 1; /* first calls load much */
    crew->trials_timed += is_warm;
    crew->trials_ms += is_warm ? loop_now_ms(crew->launch.loop) - trial->started_ms : 0;
    if (crew->trials_timed > 0 && crew->working < crew->jobs && crew->left > crew->working &&
        crew->trials_ms * crew->left / crew->trials_timed / crew->working >
            2 * trial->target->start_ms + MIN_SAVING_MS)
        worker_start(crew)->phase = PHASE_WARMING;
}

static enum phase finish_trial(struct worker *worker)
{
    struct crew *crew = worker->crew;
    struct trial *trial = worker->trial;
    worker->trial = NULL;
    worker->is_spent |= trial_may_spill(trial);
    consider_help(worker, trial);
    if (trial->has_begun && begin_listening(worker, trial)) {
        worker->listeners =
            mem_resize(worker->listeners, worker->listener_count + 1, sizeof *worker->listeners);
        worker->listeners[worker->listener_count++] = (struct listener){trial, crew->round};
        crew->listening++;
    } else {
        conclude(crew, trial, crew->round);
    }
    tend_listeners(worker);
    return PHASE_IDLE;
}

static enum phase hand_over(struct worker *worker)
{
    struct worker *successor = worker_start(worker->crew);
    successor->phase = PHASE_REPLACING;
    successor->group = worker->group;
    successor->trial = worker->trial;
    successor->trial->arg = successor;
    worker->trial = NULL;
    return PHASE_LEAVING;
}

/* Phases */

/* Takes `reason`. */
static enum phase give_up(struct worker *worker, char *reason)
{
    worker->crew->end = (struct run_end){.outcome = RUN_NOT_STARTED, .reason = reason};
    loop_stop(worker->crew->launch.loop);
    return PHASE_LEAVING;
}

static enum phase take_scenario(struct worker *worker)
{
    struct crew *crew = worker->crew;
    if (is_cut_short(crew) ||
        (crew->options->fail_fast && !crew->is_shrinking && inquiry_has_failed(crew->inquiry)))
        return PHASE_LEAVING;
    if (crew->listening >= crew->max_listening || (crew->is_retrying && worker->listener_count > 0))
        return PHASE_IDLE;

    /* One that has failed keeps its verdict and its traffic. */
    const struct scenario *scenario;
    do
        scenario = schedule_next(&crew->schedule, &worker->group);
    while (scenario && !crew->is_retrying && json_object_get(crew->failed, scenario->id));
    if (!scenario)
        return PHASE_LEAVING;
    if (--crew->left == 0 && crew->options->adds_jobs)
        workers_wake(crew);
    worker->trial = trial_new(scenario, crew->options, &crew->launch, on_change, worker);
    return PHASE_REPLACING;
}

/* A program may be unable to run twice at once, which is no scenario's failure. */
static enum phase warm_up(struct worker *worker)
{
    struct crew *crew = worker->crew;
    struct error error;
    if (!worker->testbed)
        worker->testbed = testbed_start(&crew->launch, NULL, on_change, worker, &error);
    if (worker->testbed && worker->testbed->target->state == TARGET_READY)
        return PHASE_IDLE;
    if (worker->testbed && worker->testbed->target->state == TARGET_STARTING && crew->left > 0)
        return PHASE_WARMING;
    drop_target(worker);
    crew->jobs = 0;
    return PHASE_LEAVING;
}

static enum phase start_plain_target(struct worker *worker)
{
    struct error error;
    worker->testbed = testbed_start(&worker->crew->launch, NULL, on_change, worker, &error);
    return worker->testbed ? PHASE_PROVING : give_up(worker, buf_format("%s\n", error.message));
}

/* The verdict on a target that did not start stands only if the command can start one at all. */
static enum phase finish_without_target(struct worker *worker)
{
    drop_target(worker);
    return worker->crew->proven ? finish_trial(worker) : start_plain_target(worker);
}

static bool can_keep_target(const struct worker *worker)
{
    const struct target *target = worker->testbed ? worker->testbed->target : NULL;
    return target && target->state == TARGET_READY && !worker->is_spent &&
           trial_can_share(worker->trial, target) &&
           !(worker->listener_count > 0 && target->front->lingers &&
             needs_its_process(worker->trial->scenario));
}

static bool may_run_twice(const struct target_launch *launch)
{
    return launch->front->lingers && !(launch->file && yamlx_get(launch->file->settings, "ports"));
}

static enum phase replace_target(struct worker *worker)
{
    struct trial *trial = worker->trial;
    if (trial_has_failed(trial))
        return finish_trial(worker);
    if (can_keep_target(worker))
        return PHASE_STARTING;
    if (keeps_target_alive(worker))
        return may_run_twice(&worker->crew->launch) ? hand_over(worker) : PHASE_REPLACING;
    if (!retire_target(worker))
        return PHASE_REPLACING;

    struct error error;
    worker->testbed = testbed_start(&worker->crew->launch, trial->setup, on_change, worker, &error);
    if (worker->testbed)
        return PHASE_STARTING;
    if (worker->crew->launch.url || (worker->crew->launch.file && !json_object_size(trial->setup)))
        return give_up(worker, buf_format("%s\n", error.message));
    trial_fail(trial, yamlx_get(trial->scenario->root, "files"), "setting up", "%s", error.message);
    return finish_without_target(worker);
}

static enum phase await_start(struct worker *worker)
{
    struct target *target = worker->testbed->target;
    if (target->state == TARGET_STARTING)
        return PHASE_STARTING;
    if (target->state == TARGET_READY) {
        worker->crew->proven = true;
        buf_printf(&worker->served, "%s%s", worker->served_count++ ? ", " : "",
                   worker->trial->scenario->id);
        make_way(worker);
        trial_begin(worker->trial, worker->testbed);
        return PHASE_RUNNING;
    }
    if (target->launch->url || (!worker->crew->proven && json_object_size(target->setup) == 0))
        return give_up(worker, postmortem_explain(target));
    refusal_judge(worker->trial, target);
    return finish_without_target(worker);
}

static enum phase await_proof(struct worker *worker)
{
    if (worker->testbed->target->state == TARGET_STARTING)
        return PHASE_PROVING;
    if (worker->testbed->target->state != TARGET_READY)
        return give_up(worker, postmortem_explain(worker->testbed->target));
    worker->crew->proven = true;
    return finish_trial(worker);
}

static enum phase run_trial(struct worker *worker)
{
    if (!trial_advance(worker->trial))
        return PHASE_RUNNING;
    bool is_judged = target_has_ended(worker->testbed->target);
    finish_trial(worker);
    if (is_judged)
        drop_target(worker);
    return PHASE_IDLE;
}

/* Returns true once the worker has no target. */
static bool park_or_retire(struct worker *worker)
{
    struct crew *crew = worker->crew;
    bool comes_again = crew->options->parking || crew->round < crew->options->rounds ||
                       doubts_are_open(crew->doubts);
    if (worker->testbed && !worker->is_spent && comes_again && crew->end.outcome == RUN_FINISHED &&
        parking_put(crew->parking, worker->testbed)) {
        worker->testbed = NULL;
        drop_target(worker);
    }
    return retire_target(worker);
}

static enum phase leave(struct worker *worker)
{
    struct crew *crew = worker->crew;
    trial_free(worker->trial);
    worker->trial = NULL;
    if (!keeps_target_alive(worker) && !park_or_retire(worker))
        return PHASE_LEAVING;
    if (--crew->working == 0)
        loop_stop(crew->launch.loop);
    return PHASE_LISTENING;
}

static enum phase next_phase(struct worker *worker)
{
    switch (worker->phase) {
    case PHASE_IDLE:
        return take_scenario(worker);
    case PHASE_WARMING:
        return warm_up(worker);
    case PHASE_REPLACING:
        return replace_target(worker);
    case PHASE_STARTING:
        return await_start(worker);
    case PHASE_PROVING:
        return await_proof(worker);
    case PHASE_RUNNING:
        return run_trial(worker);
    case PHASE_LEAVING:
        return leave(worker);
    case PHASE_LISTENING:
        return worker->listener_count == 0 && park_or_retire(worker) ? PHASE_DONE : PHASE_LISTENING;
    case PHASE_DONE:
        break;
    }
    return PHASE_DONE;
}

static void worker_free(struct worker *worker)
{
    trial_free(worker->trial);
    drop_target(worker);
    for (size_t i = 0; i < worker->listener_count; i++)
        trial_free(worker->listeners[i].trial);
    free(worker->listeners);
    timer_free(worker->wake);
    LIST_REMOVE(worker, link);
    free(worker);
}

static void advance(void *arg)
{
    struct worker *worker = arg;
    struct crew *crew = worker->crew;
    tend_listeners(worker);
    if (crew->end.outcome != RUN_FINISHED && worker->phase < PHASE_LEAVING)
        worker->phase = PHASE_LEAVING;
    for (enum phase next; (next = next_phase(worker)) != worker->phase;)
        worker->phase = next;
    if (worker->phase != PHASE_DONE)
        return;
    worker_free(worker);
    if (LIST_EMPTY(&crew->workers))
        loop_stop(crew->launch.loop);
}

struct worker *worker_start(struct crew *crew)
{
    struct worker *worker = mem_alloc(sizeof *worker);
    worker->crew = crew;
    worker->wake = timer_new(crew->launch.loop, advance, worker);
    LIST_INSERT_HEAD(&crew->workers, worker, link);
    worker->testbed = parking_take(crew->parking, &crew->launch, on_change, worker);
    crew->working++;
    worker_wake(worker);
    return worker;
}

void worker_enlist(struct crew *crew)
{
    struct worker *idle = LIST_FIRST(&crew->workers);
    while (idle && (idle->phase != PHASE_LISTENING || may_run_twice(&crew->launch)))
        idle = LIST_NEXT(idle, link);
    if (!idle) {
        worker_start(crew);
        return;
    }
    idle->phase = PHASE_IDLE;
    idle->group = NULL;
    crew->working++;
    worker_wake(idle);
}

void workers_wake(struct crew *crew)
{
    for (struct worker *each = LIST_FIRST(&crew->workers); each; each = LIST_NEXT(each, link))
        worker_wake(each);
}

void workers_free(struct crew *crew)
{
    for (struct worker *each = LIST_FIRST(&crew->workers), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        worker_free(each);
    }
}
