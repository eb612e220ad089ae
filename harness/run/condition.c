#include "harness/run/condition.h"

#include "harness/run/events.h"
#include "harness/run/received.h"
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
    json_t *answer = plan_stream_answer(&step->stream);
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
    if (span_to_integer(yamlx_span(yamlx_get(condition, "llm_requests")), &count))
        return (int64_t)step->turns.requests >= count;
    return events_find(&step->stream, condition, 0) < step->stream.count;
}

/* Matchers are YAML trees, and JSON is YAML. */
bool condition_holds_as_json(struct step *step, const json_t *condition)
{
    if (json_object_get(condition, REPLAY_ENDS_CALL))
        return recording_lets_call_end(step, (size_t)jsonx_integer(condition, REPLAY_ENDS_CALL, 0));
    struct error error;
    char *text = jsonx_dump(condition);
    struct yamlx *node = yamlx_parse(span_of(text), &error);
    bool holds = node && condition_holds(step, node);
    yamlx_free(node);
    free(text);
    return holds;
}
