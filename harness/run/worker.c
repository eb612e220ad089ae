/*
 * Whatever happens to a worker's gateway or trial only wakes the worker. It then looks at where
 * things stand, outside their callbacks, and so may free either of them.
 */
#include "harness/run/worker.h"

#include "harness/profile/baseline.h"
#include "harness/run/evidence.h"
#include "harness/run/postmortem.h"
#include "harness/run/trial.h"

enum phase {
    PHASE_IDLE,
    PHASE_REPLACING, /* there is a trial, and the last gateway may have to go */
    PHASE_STARTING,
    PHASE_PROVING, /* the trial's gateway did not start; does one with no set-up? */
    PHASE_RUNNING,
    PHASE_LEAVING,
    PHASE_DONE,
};

struct worker {
    struct crew *crew;
    struct timer *wake;
    enum phase phase;
    struct schedule_group *group;
    struct trial *trial;
    struct gateway *gateway;
    struct buf served; /* the ids of the scenarios that this gateway has run */
};

void worker_wake(struct worker *worker)
{
    timer_start(worker->wake, 0);
}

static void on_change(void *arg)
{
    worker_wake(arg);
}

static void deliver(struct crew *crew, struct result *result)
{
    if (result->status == RESULT_FAILED)
        json_object_set_new_nocheck(crew->failed, result->id, json_true());
    if (result->failure && crew->options->rounds > 1)
        failure_note(result->failure, "this was round %zu of %zu", crew->round,
                     crew->options->rounds);
    crew->options->on_result(crew->options->arg, result);
}

static void drop_gateway(struct worker *worker)
{
    gateway_free(worker->gateway);
    worker->gateway = NULL;
    buf_release(&worker->served);
}

static void judge_exit(struct worker *worker)
{
    struct crew *crew = worker->crew;
    const struct gateway *gateway = worker->gateway;
    if (crew->end.outcome != RUN_FINISHED || gateway_stopped_well(gateway))
        return;

    char *id = buf_format("gateway-exit/%zu", ++crew->bad_exits);
    struct result *result = result_new(id, "The gateway runs until SIGTERM, and ends well", NULL);
    struct failure *failure = postmortem_blame_gateway(result, "when it was stopped", gateway);
    if (worker->served.size > 0)
        failure_note(failure, "it had run %s", buf_text(&worker->served));
    if (gateway->state == GATEWAY_KILLED)
        result->status = RESULT_WARNING;
    evidence_save(result, crew->options->results_folder, NULL, gateway_log_since(gateway, 0));
    deliver(crew, result);
    free(id);
}

/* Returns true once the worker has no gateway. */
static bool retire_gateway(struct worker *worker)
{
    if (!worker->gateway)
        return true;
    gateway_stop(worker->gateway);
    if (!gateway_has_ended(worker->gateway))
        return false;
    judge_exit(worker);
    drop_gateway(worker);
    return true;
}

static enum phase finish_trial(struct worker *worker)
{
    bool may_spill = trial_may_spill(worker->trial);
    struct result *result = trial_take_result(worker->trial);
    trial_free(worker->trial);
    worker->trial = NULL;
    if (may_spill && worker->gateway)
        gateway_stop(worker->gateway);
    const struct run_options *options = worker->crew->options;
    if (options->baseline)
        baseline_judge(options->baseline, options->profile, result);
    else
        profile_judge(options->profile, result);
    deliver(worker->crew, result);
    return PHASE_IDLE;
}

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
    if (json_object_size(crew->failed) > 0 && crew->options->fail_fast)
        return PHASE_LEAVING;
    const struct scenario *scenario = schedule_next(&crew->schedule, &worker->group);
    if (!scenario)
        return PHASE_LEAVING;
    worker->trial = trial_new(scenario, crew->options, &crew->launch, on_change, worker);
    return PHASE_REPLACING;
}

static enum phase start_plain_gateway(struct worker *worker)
{
    struct error error;
    json_t *plain = json_object();
    worker->gateway = gateway_start(&worker->crew->launch, plain, on_change, worker, &error);
    json_decref(plain);
    return worker->gateway ? PHASE_PROVING : give_up(worker, buf_format("%s\n", error.message));
}

/* The verdict on a gateway that did not start stands only if the command can start one at all. */
static enum phase finish_without_gateway(struct worker *worker)
{
    drop_gateway(worker);
    return worker->crew->proven ? finish_trial(worker) : start_plain_gateway(worker);
}

static enum phase replace_gateway(struct worker *worker)
{
    struct trial *trial = worker->trial;
    struct gateway *old = worker->gateway;
    if (trial_has_failed(trial))
        return finish_trial(worker);
    if (old && old->state == GATEWAY_READY && trial_can_share(trial, old))
        return PHASE_STARTING;
    if (!retire_gateway(worker))
        return PHASE_REPLACING;

    struct error error;
    worker->gateway = gateway_start(&worker->crew->launch, trial->setup, on_change, worker, &error);
    if (worker->gateway)
        return PHASE_STARTING;
    if (worker->crew->launch.url)
        return give_up(worker, buf_format("%s\n", error.message));
    trial_fail(trial, yamlx_get(trial->scenario->root, "files"), "setting up", "%s", error.message);
    return finish_without_gateway(worker);
}

static enum phase await_start(struct worker *worker)
{
    struct gateway *gateway = worker->gateway;
    if (gateway->state == GATEWAY_STARTING)
        return PHASE_STARTING;
    if (gateway->state == GATEWAY_READY) {
        worker->crew->proven = true;
        buf_printf(&worker->served, "%s%s", worker->served.size ? ", " : "",
                   worker->trial->scenario->id);
        trial_begin(worker->trial, gateway);
        return PHASE_RUNNING;
    }
    if (gateway->launch->url || (!worker->crew->proven && json_object_size(gateway->setup) == 0))
        return give_up(worker, postmortem_explain(gateway));
    postmortem_judge_refusal(worker->trial, gateway);
    return finish_without_gateway(worker);
}

static enum phase await_proof(struct worker *worker)
{
    if (worker->gateway->state == GATEWAY_STARTING)
        return PHASE_PROVING;
    if (worker->gateway->state != GATEWAY_READY)
        return give_up(worker, postmortem_explain(worker->gateway));
    worker->crew->proven = true;
    return finish_trial(worker);
}

static enum phase run_trial(struct worker *worker)
{
    if (!trial_advance(worker->trial))
        return PHASE_RUNNING;
    bool is_judged = gateway_has_ended(worker->gateway);
    finish_trial(worker);
    if (is_judged)
        drop_gateway(worker);
    return PHASE_IDLE;
}

static enum phase leave(struct worker *worker)
{
    trial_free(worker->trial);
    worker->trial = NULL;
    if (!retire_gateway(worker))
        return PHASE_LEAVING;
    if (--worker->crew->working == 0)
        loop_stop(worker->crew->launch.loop);
    return PHASE_DONE;
}

static enum phase next_phase(struct worker *worker)
{
    switch (worker->phase) {
    case PHASE_IDLE:
        return take_scenario(worker);
    case PHASE_REPLACING:
        return replace_gateway(worker);
    case PHASE_STARTING:
        return await_start(worker);
    case PHASE_PROVING:
        return await_proof(worker);
    case PHASE_RUNNING:
        return run_trial(worker);
    case PHASE_LEAVING:
        return leave(worker);
    case PHASE_DONE:
        break;
    }
    return PHASE_DONE;
}

static void advance(void *arg)
{
    struct worker *worker = arg;
    if (worker->crew->end.outcome != RUN_FINISHED && worker->phase != PHASE_DONE)
        worker->phase = PHASE_LEAVING;
    for (enum phase next; (next = next_phase(worker)) != worker->phase;)
        worker->phase = next;
}

struct worker *worker_start(struct crew *crew)
{
    struct worker *worker = mem_alloc(sizeof *worker);
    worker->crew = crew;
    worker->wake = timer_new(crew->launch.loop, advance, worker);
    crew->working++;
    worker_wake(worker);
    return worker;
}

void worker_free(struct worker *worker)
{
    trial_free(worker->trial);
    drop_gateway(worker);
    timer_free(worker->wake);
    free(worker);
}
