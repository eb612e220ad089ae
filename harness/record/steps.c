#include "harness/record/steps.h"

#include "harness/a2a/view.h"
#include "harness/record/provider.h"
#include "harness/snapshot/snapshot.h"
#include "harness/target/plan/plan_stream.h"
#include "mocks/agent/identity.h"
#include "mocks/fixture/match.h"
#include "mocks/fixture/replay.h"

static bool is_from(const struct fixture_exchange *exchange, const char *party)
{
    return strcmp(exchange->party, party) == 0;
}

static json_t *parse(const struct buf *body)
{
    struct error not_json;
    return jsonx_parse(buf_span(body), &not_json);
}

const char *steps_noun(const struct front *front)
{
    return front->account ? "message" : "plan";
}

/* What a replay needs */

bool steps_is_llm_turn(const struct fixture_exchange *exchange)
{
    return is_from(exchange, SNAPSHOTS_LLM_PARTY) && provider_is_asked_to_reply(&exchange->request);
}

bool steps_is_service(const struct tape *tape, const char *party)
{
    return jsonx_is(json_object_get(tape->peers, party), "group", "services");
}

static enum operation operation_of(const struct fixture_exchange *exchange)
{
    json_t *request = parse(&exchange->request.body);
    enum operation kind = operation_of_method(jsonx_text(request, "method"));
    json_decref(request);
    return kind;
}

/* Replaying the polls that found a task still at work would only replay the wait. */
static bool is_idle_poll(const struct fixture_exchange *exchange)
{
    return operation_of(exchange) == OP_GET && replay_finds_task_working(&exchange->response);
}

/* A target asks for these only once, so a later step may rest on one that is in none. */
static bool is_cached(const struct tape *tape, const struct fixture_exchange *exchange)
{
    const struct fixture_request *request = &exchange->request;
    return fixture_asks_for_card(request) || steps_is_service(tape, exchange->party) ||
           span_ends_with(span_of(request->target), IDENTITY_RESOLVE_PATH);
}

bool steps_need(const struct recorded_steps *steps, const struct tape *tape,
                const struct fixture_exchange *exchange)
{
    bool is_in_one = false;
    for (size_t i = 0; i < steps->count; i++)
        is_in_one |= exchange >= steps->items[i].first && exchange < steps->items[i].end;
    if (steps_is_service(tape, exchange->party))
        return !replay_asks_to_listen(exchange->request.method, &exchange->request.headers);
    return (is_in_one || is_cached(tape, exchange)) && !is_idle_poll(exchange);
}

/* Warnings */

/* The signature covers the secret, so a gateway that checks it will refuse the replayed artifact.
 */
static void warn_of_broken_signatures(const struct tape *tape, void (*warn)(const char *message))
{
    for (size_t i = 0; i < tape->traffic.count; i++) {
        const struct fixture_exchange *exchange = &tape->traffic.exchanges[i];
        struct span body = buf_span(&exchange->response.body);
        struct span artifacts = span_from(body, span_find(body, span_of("\"artifacts\"")));
        if (span_contains(artifacts, "did.message.signature") &&
            span_contains(artifacts, REDACTED)) {
            struct error why;
            error_set(&why,
                      "a secret was removed from a signed reply of %s, so a replay may fail "
                      "to verify it",
                      exchange->party);
            warn(why.message);
            return;
        }
    }
}

static void warn_of_traffic(const struct tape *tape, const struct recorded_steps *steps,
                            size_t strays, void (*warn)(const char *message))
{
    struct error why;
    error_set(&why, "%zu request%s to the LLM or an agent came while no %s ran, and joined none",
              strays, strays == 1 ? "" : "s", steps_noun(tape->front));
    if (strays)
        warn(why.message);
    bool has_turn = false;
    for (size_t i = 0; i < tape->traffic.count; i++)
        has_turn = has_turn || steps_is_llm_turn(&tape->traffic.exchanges[i]);
    if (steps->count && !has_turn && tape->front->account)
        warn("the target never asked the LLM through the recorder. If it has one, have it take the "
             "address from a variable, and set that to ${llm.url} in target.env");
    warn_of_broken_signatures(tape, warn);
}

/* Finding */

static bool starts_step(const struct tape *tape, const struct fixture_exchange *exchange)
{
    return is_from(exchange, tape->front->noun) &&
           (tape->front->account ||
            tape->front->is_call(exchange->request.method, exchange->request.target));
}

static bool read_reply(const struct tape *tape, struct recorded_step *step, struct error *error)
{
    const struct fixture_response *response = &step->first->response;
    if (tape->front->account) {
        step->account = jsonx_parse(buf_span(&response->body), error);
        return step->account != NULL;
    }
    if (response->status != 200)
        return error_set(error, "it was answered with HTTP %d", response->status);
    return plan_stream_feed(&step->stream, buf_span(&response->body), error) &&
           plan_stream_end(&step->stream, error);
}

/* A program reads its agents' cards, and the models that there are, when it starts. */
static bool is_stray(const struct tape *tape, const struct fixture_exchange *exchange)
{
    if (is_from(exchange, SNAPSHOTS_LLM_PARTY))
        return steps_is_llm_turn(exchange) || !tape->front->account;
    return !is_from(exchange, tape->front->noun) && !is_cached(tape, exchange);
}

struct recorded_steps steps_find(const struct tape *tape, void (*warn)(const char *message))
{
    const struct fixture *traffic = &tape->traffic;
    struct recorded_steps steps = {0};
    size_t strays = 0;
    for (size_t i = 0, number = 0; i < traffic->count; i++) {
        struct recorded_step step = {&traffic->exchanges[i], &traffic->exchanges[i + 1]};
        if (!starts_step(tape, step.first)) {
            strays += is_stray(tape, step.first);
            continue;
        }
        for (; i + 1 < traffic->count && step.end->arrival <= step.first->ended; i++)
            step.end++;
        number++;
        struct error why;
        if (read_reply(tape, &step, &why)) {
            steps.items = mem_grow(steps.items, steps.count, sizeof *steps.items);
            steps.items[steps.count++] = step;
            continue;
        }
        error_prefix(&why, "%s %zu is left out", steps_noun(tape->front), number);
        if (warn)
            warn(why.message);
        event_stream_release(&step.stream);
    }
    if (warn)
        warn_of_traffic(tape, &steps, strays, warn);
    return steps;
}

void steps_release(struct recorded_steps *steps)
{
    for (size_t i = 0; i < steps->count; i++) {
        event_stream_release(&steps->items[i].stream);
        json_decref(steps->items[i].account);
    }
    free(steps->items);
    *steps = (struct recorded_steps){0};
}
