#include "harness/load/soak/script.h"

#include <string.h>

#include "harness/load/workload.h"

#define DELTAS 6
#define DEADLINE_MS 1000 /* the shortest that a request may set */
#define FLOOD_DELTAS 200 /* 12.5 MiB: Linux's buffers for a connection hold up to 10 */
#define FLOOD_DELTA_BYTES 65536
#define HISTORY_TURNS 10

static bool has_deadline(const struct fate *fate)
{
    return fate_stalls(fate) && fate->client != CLIENT_LEAVES;
}

static json_t *new_long_history(void)
{
    json_t *history = json_array();
    for (int i = 0; i < HISTORY_TURNS; i++)
        json_array_append_new(
            history, json_pack("{ss s[{ss so}]}", "role", i % 2 ? "assistant" : "user", "parts",
                               "type", "text", "text",
                               jsonx_format("%0*d", LEDGER_OVERFLOW_BYTES / HISTORY_TURNS, i)));
    return history;
}

json_t *script_request(const struct ledger *ledger, size_t number, const char *endpoint,
                       unsigned round, const json_t *ticket)
{
    const struct fate *fate = &ledger->accounts[number].fate;
    char *question = buf_format("%u:%zu", round, number);
    json_t *body = workload_request(question, endpoint);
    if (has_deadline(fate))
        json_object_set_new(body, "preferences", json_pack("{si}", "timeout_ms", DEADLINE_MS));
    if (fate->overflow == OVERFLOW_HISTORY)
        json_object_set_new(body, "history", new_long_history());
    if (round > 0)
        json_object_set_new(body, "resume",
                            json_pack("{s{so s{si s{so si}}}}", WORKLOAD_AGENT, "from",
                                      jsonx_share(ticket), "payment", "x402Version", 1, "payload",
                                      "signature", jsonx_format("signed-for-%s", question), "round",
                                      (int)round));
    free(question);
    return body;
}

static json_t *new_deltas(size_t number, int count)
{
    json_t *deltas = json_array();
    for (int i = 1; i <= count; i++)
        json_array_append_new(deltas, jsonx_format("%zu/%d ", number, i));
    return deltas;
}

static json_t *new_flood(void)
{
    json_t *deltas = json_array(), *delta = jsonx_format("%*s", FLOOD_DELTA_BYTES, "");
    for (int i = 0; i < FLOOD_DELTAS; i++)
        json_array_append(deltas, delta);
    json_decref(delta);
    return json_pack("{so ss}", "text", deltas, "then", "hang");
}

static json_t *new_broken_reply(size_t number, enum mishap mishap)
{
    static const char *const endings[] = {
        [MISHAP_RESET] = "reset", [MISHAP_CUT] = "close", [MISHAP_STALL] = "hang"};
    return json_pack("{so ss}", "text", new_deltas(number, DELTAS / 2), "then", endings[mishap]);
}

static json_t *new_call(enum errand errand)
{
    return json_pack("{ss s{so}}", "call", WORKLOAD_TOOL, "with", "input",
                     jsonx_format("%d", (int)errand));
}

json_t *script_pick_reply(void *arg, const struct mock_llm_request *request, struct error *error)
{
    const struct ledger *ledger = arg;
    if (!request->conversation->tool_count)
        return json_pack("{ss}", "text", "A summary.");

    struct span question = span_of(workload_last_text(request, LLM_USER)), round = {0};
    span_split(&question, ':', &round);
    const struct account *account = ledger_find(ledger, question);
    if (!account) {
        error_set(error, "the request lacks the question");
        return NULL;
    }
    size_t number = ledger_number(ledger, account);
    bool has_result = workload_last_text(request, LLM_TOOL) != NULL;
    enum mishap mishap = has_result ? account->fate.llm_answer : account->fate.llm_call;
    if (mishap != MISHAP_NONE)
        return new_broken_reply(number, mishap);
    if (has_result && account->fate.client == CLIENT_FLOODED)
        return new_flood();
    if (has_result)
        return json_pack("{so}", "text", new_deltas(number, DELTAS));
    if (span_is(round, "1"))
        return json_pack("{s[oo]}", "calls", new_call(ERRAND_PAY), new_call(ERRAND_EXTRA));
    return new_call(span_is(round, "0") ? ERRAND_WORK : ERRAND_PAY_AGAIN);
}

void script_note_refusal(void *arg, const struct mock_llm_request *request, const char *reason)
{
    struct ledger *ledger = arg;
    (void)request;
    if (span_contains(span_of(reason), "maximum context length"))
        ledger->overflows++;
    else
        rig_fail(ledger->rig, "frames: the LLM refused a request: %s", reason);
}

/* After an `error` the answer may stop short, but what there is of it must be right. */
static bool has_own_answer(size_t number, bool is_final, const struct event_stream *stream,
                           struct error *error)
{
    struct buf whole = {0};
    json_t *deltas = new_deltas(number, DELTAS), *answer = plan_stream_answer(stream);
    for (size_t i = 0; i < DELTAS; i++)
        buf_add(&whole, jsonx_span(json_array_get(deltas, i)));
    struct span got = jsonx_span(answer);
    bool fits =
        span_equal(got, span_slice(buf_span(&whole), 0, is_final ? whole.size : got.size)) ||
        error_set(error, "the answer is \"%.*s\"", SPAN_ARGS(got));
    json_decref(answer);
    json_decref(deltas);
    buf_release(&whole);
    return fits;
}

static size_t count_events(const struct event_stream *stream, const char *name, const char *state)
{
    size_t count = 0;
    for (size_t i = 0; i < stream->count; i++)
        count += strcmp(stream->events[i].name, name) == 0 &&
                 (!state || jsonx_is(stream->events[i].data, "state", state));
    return count;
}

static const char *outcome_of_payment(const struct fate *fate, unsigned round)
{
    static const char *const outcomes[] = {[SETTLEMENT_DONE] = "settled",
                                           [SETTLEMENT_PENDING] = "unknown",
                                           [SETTLEMENT_LOST] = "unknown",
                                           [SETTLEMENT_REFUSED] = "refused"};
    return fate->message != MISHAP_NONE ? "unknown"
                                        : outcomes[round == 1 ? fate->settlement : SETTLEMENT_DONE];
}

static const char *state_of_first_task(const struct fate *fate, unsigned round)
{
    /* A paywall withholds what it could not settle. An executor has answered by then. */
    bool withheld = round == 1 && (fate->speaks_0_3 ? fate->settlement != SETTLEMENT_DONE
                                                    : fate->settlement == SETTLEMENT_REFUSED);
    if (fate->task == TASK_PAID && round == 0)
        return "payment-required";
    return fate->message != MISHAP_NONE || fate->task == TASK_ENDLESS || withheld ? "failed"
                                                                                  : "completed";
}

static bool has_outcome(const struct event_stream *stream, const char *outcome, struct error *error)
{
    json_t *finished = event_stream_data(stream, "task.finished");
    const char *found = jsonx_text(finished, "0.payment.outcome");
    bool fits = span_is(span_of(found), outcome) ||
                error_set(error, "its payment is %s, not %s", found ? found : "left out", outcome);
    json_decref(finished);
    return fits;
}

static bool blame_tasks(const struct event_stream *stream, const char *state, struct error *error)
{
    json_t *finished = event_stream_data(stream, "task.finished");
    char *text = jsonx_dump(finished);
    error_set(error, "no task finishes as %s: %s", state, text);
    free(text);
    json_decref(finished);
    return false;
}

bool script_fits(const struct ledger *ledger, size_t number, unsigned round,
                 const struct event_stream *stream, struct error *error)
{
    const struct fate *fate = &ledger->accounts[number].fate;
    const struct stream_event *ending = &stream->events[stream->count - 2];
    bool is_final = strcmp(ending->name, "final") == 0;
    bool may_fail = fate->llm_call != MISHAP_NONE || fate->llm_answer != MISHAP_NONE ||
                    (has_deadline(fate) && jsonx_is(ending->data, "data.reason", "deadline"));
    const char *state = state_of_first_task(fate, round);

    if (!is_final && !(may_fail && strcmp(ending->name, "error") == 0))
        return error_set(error, "it ends in %s: %.*s", ending->name,
                         SPAN_ARGS(jsonx_span(json_object_get(ending->data, "message"))));
    if (count_events(stream, "task.started", NULL) != count_events(stream, "task.finished", NULL))
        return error_set(error, "a task that started does not finish");
    if (is_final && count_events(stream, "task.finished", state) == 0)
        return blame_tasks(stream, state, error);
    if (is_final && round > 0 && !has_outcome(stream, outcome_of_payment(fate, round), error))
        return false;
    return has_own_answer(number, is_final, stream, error);
}
