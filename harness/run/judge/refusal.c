#include "harness/run/judge/refusal.h"

#include "harness/run/redaction.h"
#include "harness/scenario/expand.h"
#include "harness/target/postmortem.h"

/* Reserved for tools such as valgrind, whose findings would otherwise pass for a refusal. */
#define CHECKER_STATUS 99

static void judge_log(struct trial *trial, const struct yamlx *refusal, struct span log)
{
    struct error error;
    struct yamlx *expanded = expand_captures(refusal, trial->captures, &error);
    if (!expanded) {
        trial_fail_at_error(trial, "starting", &error);
        return;
    }
    const struct yamlx *matcher = yamlx_get(expanded, "log");
    json_t *text = jsonx_string(log);
    struct mismatch mismatch;
    if (matcher && !match(matcher, text, &mismatch))
        trial_fail_mismatch(trial, "starting", "log", &mismatch);
    json_decref(text);
    yamlx_free(expanded);
}

void refusal_judge(struct trial *trial, const struct target *target)
{
    const struct yamlx *root = trial->scenario->root;
    const struct yamlx *refusal = yamlx_get(root, "refuses_to_start");
    struct span log = target_log_since(target, 0);
    bool has_refused = target->state == TARGET_EXITED && target->status != 0 &&
                       target->status != CHECKER_STATUS && !target_crashed(target);

    if (refusal && has_refused) {
        judge_log(trial, refusal, log);
    } else {
        struct failure *failure = postmortem_blame(trial->result, "starting", target);
        /* To turn a set-up down is not to die. One that was ousted has not been judged at all. */
        failure->is_fatal = (failure->is_fatal && !has_refused) || target->state == TARGET_OUSTED;
        trial_point_at(trial, failure, refusal ? refusal : yamlx_get(root, "files"));
        if (refusal)
            failure_note(failure, "to refuse, it must exit by itself, and with neither 0 nor %d",
                         CHECKER_STATUS);
        else if (json_object_size(target->setup) > 0)
            failure_note(failure, "it does start without this scenario's %s",
                         target->front->terms ? "env and mocks" : "files, config and env");
    }
    if (!trial_has_failed(trial))
        return;
    struct redactor *redactor = redaction_for_trial(trial, log);
    evidence_save(trial->result, trial->options->results_folder, NULL, target->front->noun, log,
                  redactor);
    redactor_free(redactor);
}
