#include "harness/run/crew.h"

#include "harness/run/evidence.h"
#include "harness/run/inquiry.h"
#include "harness/run/late/doubt.h"
#include "harness/run/redaction.h"
#include "harness/target/postmortem.h"

bool crew_is_cut_short(const struct crew *crew)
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
    if (crew_is_cut_short(crew))
        loop_stop(crew->launch.loop);
    crew->options->on_result(crew->options->arg, result);
}

void crew_report(struct crew *crew, struct result *result)
{
    run_apply_profile(crew->options, result);
    deliver(crew, result, crew->round);
}

void crew_conclude(struct crew *crew, struct trial *trial, size_t round)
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

void crew_judge_exit(struct crew *crew, const struct target *target, struct span served)
{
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
    if (served.size > 0)
        failure_note(failure, "it had run %.*s", SPAN_ARGS(served));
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
