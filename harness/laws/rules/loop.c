/* The loop: a plan runs until the LLM has no more calls, and asks for nothing that is refused. */
#include "harness/laws/rules/law.h"

static bool was_refused(const struct plan *plan)
{
    for (size_t i = 0; i < plan->ask_count; i++)
        if (plan->asks[i]->entry->refusal)
            return true;
    return false;
}

static void loop_complete(struct law_verdict *verdict, const struct plan *plan)
{
    struct site site = site_of_stream(plan, NULL, NULL);
    if (plan->has_left || was_refused(plan) || plan->status != 200)
        return;
    for (size_t i = 0; i < plan->ask_count; i++) {
        const struct ask *ask = plan->asks[i];
        if (!law_holds(verdict, ask->reply != NULL, site_of_ask(ask, NULL, NULL),
                       "the LLM was asked again after it had given its answer"))
            return;
    }
    const json_t *error = plan_event(plan, "error");
    if (law_holds(verdict, !error, site_of_stream(plan, "error", error),
                  "the plan ended with an error, though nothing had gone wrong"))
        law_holds(verdict,
                  plan->last && (plan->last->call_count == 0 ||
                                 (int64_t)plan->last->number >= plan_max_steps(plan)),
                  site, "the plan ended before the LLM had given its answer");
}

void law_check_followed(struct law_verdict *verdict, const struct call *call)
{
    if (call->message && call->ask->next && !call->message->entry->refusal)
        law_holds(verdict, call->outcome > OUTCOME_RUNNING && !call->settled->entry->abandoned,
                  site_of_result(call), "a task was given up while it was still running");
}

static void tasks_followed(struct law_verdict *verdict, const struct call *call)
{
    if (!law_is_beside_pause(call))
        law_check_followed(verdict, call);
}

static void llm_accepts(struct law_verdict *verdict, const struct plan *plan)
{
    for (size_t i = 0; i < plan->ask_count; i++) {
        const char *refusal = plan->asks[i]->entry->refusal;
        law_holds(verdict, !refusal, site_of_ask(plan->asks[i], NULL, NULL),
                  "a real provider would refuse this request");
        law_note(verdict, "%s", refusal ? refusal : "");
    }
}

/* A message that is refused and then accepted in another version of A2A is no fault. */
static void agent_accepts(struct law_verdict *verdict, const struct call *call)
{
    if (!call->message)
        return;
    const char *refusal = call->message->entry->refusal;
    law_holds(verdict, !refusal, site_of_contact(call->message, NULL, NULL),
              "a real agent would refuse this message");
    law_note(verdict, "%s", refusal ? refusal : "");
}

static void count_plan(struct law_verdict *verdict, const struct plan *plan)
{
    (void)plan;
    verdict->cases++;
}

const struct law loop_laws[] = {
    {"loop-complete", .of_plan = loop_complete},
    {"tasks-followed", .of_call = tasks_followed},
    {"requests-accepted", .of_plan = llm_accepts, .of_call = agent_accepts},
    {LAW_STAYS_UP, .of_plan = count_plan},
    {0},
};
