#include "harness/run/lawful.h"

#include "harness/laws/session.h"

void lawful_begin_trial(struct trial *trial)
{
    if (yamlx_get(trial->scenario->root, "laws"))
        trial->session = session_new(trial->journal, json_object_get(trial->captures, "agents"),
                                     json_object_get(trial->setup, "files"));
}

/* A step that expects a refusal is judged by its own keys. */
void lawful_begin_step(struct step *step)
{
    if (!step->trial->session || yamlx_get(step->node, "request") ||
        yamlx_get(step->node, "status") || yamlx_get(step->node, "refused"))
        return;
    step->plan = session_begin_plan(step->trial->session, step->title, step->written,
                                    buf_span(&step->call.body));
    step->plan->mark = step->mark;
}

void lawful_end_reply(struct step *step)
{
    struct plan *plan = step->plan;
    if (!plan || plan->end_entry != SIZE_MAX)
        return;
    plan->end_entry = journal_count(step->trial->journal);
    plan->status = step->call.status;
    plan->has_left = step->has_left || trial_has_failed(step->trial);
    if (plan->flaw.message[0] || plan->has_left)
        return;
    if (step->call.broken.message[0])
        plan->flaw = step->call.broken;
    else if (step->call.status != 200)
        error_set(&plan->flaw, "HTTP %d: %s", step->call.status, buf_text(&step->call.reply));
    else if (!step->call.is_stream)
        error_set(&plan->flaw, "its Content-Type is not text/event-stream");
    else
        step->trial->launch->front->may_end(&step->call, &plan->flaw);
}

void lawful_end_step(struct step *step)
{
    lawful_end_reply(step);
    if (step->plan)
        session_end_plan(step->plan, buf_span(&step->call.reply), &step->call.stream);
    step->plan = NULL;
}

void lawful_fail(struct trial *trial, const struct breach *breach, struct result *result,
                 const char *path)
{
    struct failure *failure = breach_fail(breach, result);
    if (breach->plan)
        failure_point_at(
            failure, path, buf_span(&trial->scenario->source),
            yamlx_get(breach->plan->node, yamlx_get(breach->plan->node, "send") ? "send" : "plan"));
    if (breach->entry)
        evidence_blame(&trial->evidence, breach->entry);
    else if (breach->plan)
        trial->evidence.blamed = breach->plan->mark;
}

void lawful_conclude(struct trial *trial)
{
    const struct yamlx *laws = yamlx_get(trial->scenario->root, "laws");
    const char *name, *unexercised = NULL;
    for (size_t i = 0; (name = laws_name_at(i)) && trial->result->status == RESULT_PASSED; i++) {
        if (!laws_include(laws, name))
            continue;
        struct law_verdict verdict = {0};
        laws_judge(name, trial->session, &verdict);
        if (verdict.count > 0) {
            lawful_fail(trial, verdict.breaches, trial->result, trial->scenario->path);
            failure_note(trial->result->failure, "this breaks the law %s", name);
        }
        if (verdict.cases == 0 && laws->kind == YAMLX_LIST)
            unexercised = name;
        law_verdict_release(&verdict);
    }
    if (unexercised && trial->result->status == RESULT_PASSED)
        result_skip(trial->result, "nothing in it came under the law %s", unexercised);
}
