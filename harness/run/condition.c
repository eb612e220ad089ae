#include "harness/run/condition.h"

#include "harness/run/judge/events.h"
#include "harness/run/judge/received.h"
#include "harness/run/recording.h"
#include "mocks/fixture/match.h"

static bool meanwhile_has_ended(struct step *step)
{
    while (step && !step->meanwhile.steps)
        step = step->parent;
    if (!step)
        return true;
    if (step->meanwhile_state == MEANWHILE_UNASKED) {
        step->meanwhile_state = MEANWHILE_RUNNING;
        trial_wake(step->trial);
    }
    return step->meanwhile_state == MEANWHILE_ENDED;
}

static bool answer_fits(const struct step *step, const struct yamlx *matcher)
{
    json_t *answer = step_answer(step);
    bool fits = match(matcher, answer, NULL);
    json_decref(answer);
    return fits;
}

bool condition_holds(struct step *step, const struct yamlx *condition)
{
    if (span_is(yamlx_span(condition), "meanwhile"))
        return meanwhile_has_ended(step);

    const char *agent = yamlx_text(condition, "received");
    if (agent)
        return received_count(step, agent, JOURNAL_MESSAGE) > 0;
    agent = yamlx_text(condition, "polled");
    if (agent)
        return received_count(step, agent, JOURNAL_POLL) > 0;

    const struct yamlx *matcher = yamlx_get(condition, "answer");
    if (matcher)
        return answer_fits(step, matcher);

    int64_t count;
    if (span_to_integer(yamlx_span(yamlx_get(condition, REPLAY_ENDS_CALL)), &count))
        return recording_lets_call_end(step, (size_t)count);
    if (span_to_integer(yamlx_span(yamlx_get(condition, "llm_requests")), &count))
        return (int64_t)step->turns.requests >= count;
    return events_find(&step->call.stream, condition, 0) < step->call.stream.count;
}
