/*
 * Whatever happens to a worker's target or trial only wakes the worker. It then looks at where
 * things stand, outside their callbacks, and so may free either of them.
 */
#include "harness/run/worker.h"

#include "harness/run/inquiry.h"
#include "harness/run/judge/refusal.h"
#include "harness/run/late/doubt.h"
#include "harness/run/late/listeners.h"
#include "harness/run/needs.h"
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
    struct listeners listeners;
};

static void worker_wake(struct worker *worker)
{
    timer_start(worker->wake, 0);
}

static void on_change(void *arg)
{
    worker_wake(arg);
}

static void drop_target(struct worker *worker)
{
    listeners_lose_target(&worker->listeners);
    testbed_free(worker->testbed);
    worker->testbed = NULL;
    worker->is_spent = false;
    buf_release(&worker->served);
    worker->served_count = 0;
}

/* Returns true once the worker has no target. */
static bool retire_target(struct worker *worker)
{
    if (!worker->testbed)
        return true;
    target_stop(worker->testbed->target);
    if (!target_has_ended(worker->testbed->target))
        return false;
    crew_judge_exit(worker->crew, worker->testbed->target, buf_span(&worker->served));
    drop_target(worker);
    return true;
}

/* A gateway that is running already lives on, whatever is done here. */
static bool keeps_target_alive(const struct worker *worker)
{
    const struct target_launch *launch = &worker->crew->launch;
    return worker->listeners.count > 0 && worker->testbed &&
           !(launch->url && launch->front->lingers);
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
    if (!listeners_add(&worker->listeners, trial))
        crew_conclude(crew, trial, crew->round);
    listeners_tend(&worker->listeners, false);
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
    if (crew_is_cut_short(crew) ||
        (crew->options->fail_fast && !crew->is_shrinking && inquiry_has_failed(crew->inquiry)))
        return PHASE_LEAVING;
    if (crew->listening >= crew->max_listening ||
        (crew->is_retrying && worker->listeners.count > 0))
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
           !(worker->listeners.count > 0 && target->front->lingers &&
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
        listeners_make_way(&worker->listeners);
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
        return worker->listeners.count == 0 && park_or_retire(worker) ? PHASE_DONE
                                                                      : PHASE_LISTENING;
    case PHASE_DONE:
        break;
    }
    return PHASE_DONE;
}

static void worker_free(struct worker *worker)
{
    trial_free(worker->trial);
    drop_target(worker);
    listeners_release(&worker->listeners);
    timer_free(worker->wake);
    LIST_REMOVE(worker, link);
    free(worker);
}

static void advance(void *arg)
{
    struct worker *worker = arg;
    struct crew *crew = worker->crew;
    listeners_tend(&worker->listeners, worker->trial && worker->trial->has_begun);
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
    worker->crew = worker->listeners.crew = crew;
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
