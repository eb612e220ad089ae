#include "harness/record/steps.h"

#include "harness/a2a/view.h"
#include "harness/profile/profile.h"
#include "harness/record/provider.h"
#include "harness/snapshot/snapshot.h"
#include "harness/target/front_call.h"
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

/* A new string: the task that the request names; or NULL. */
static char *task_of(const struct fixture_exchange *exchange, bool *is_poll)
{
    json_t *request = parse(&exchange->request.body);
    *is_poll = operation_of_method(jsonx_text(request, "method")) == OP_GET;
    char *task = mem_strdup(view_named_task(json_object_get(request, "params")));
    json_decref(request);
    return task;
}

/*
 * Replaying the polls that found a task still at work would only replay the wait. But where the
 * target gave up, the last of them stays, and a replay repeats it until the target gives up again.
 */
static bool is_idle_poll(const struct fixture_exchange *exchange,
                         const struct fixture_exchange *end)
{
    bool is_poll = false, is_repeated = false, is_next = false;
    char *task =
        replay_finds_task_working(&exchange->response) ? task_of(exchange, &is_poll) : NULL;
    for (const struct fixture_exchange *at = exchange + 1; task && is_poll && !is_next && at < end;
         at++) {
        bool polls = false;
        char *other = is_from(at, exchange->party) ? task_of(at, &polls) : NULL;
        is_next = other && strcmp(other, task) == 0;
        is_repeated = is_next && polls && !at->response.abandoned;
        free(other);
    }
    free(task);
    return is_repeated;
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
    if (is_from(exchange, SNAPSHOTS_LLM_PARTY))
        return !steps_is_llm_turn(exchange);
    if (steps_is_service(tape, exchange->party))
        return !replay_asks_to_listen(exchange->request.method, &exchange->request.headers);
    for (const struct recorded_step *at = steps->items; at && at < steps->items + steps->count;
         at++)
        if (exchange >= at->first && exchange < at->end)
            return !is_idle_poll(exchange, at->end);
    return is_cached(tape, exchange);
}

/* Warnings */

static void warn_of_traffic(const struct tape *tape, const struct recorded_steps *steps,
                            size_t strays, void (*warn)(const char *message))
{
    struct error why;
    error_set(
        &why,
        "%zu request%s to the LLM or an agent came while no %s ran, and could not be recorded",
        strays, strays == 1 ? "" : "s", steps_noun(tape->front));
    if (strays)
        warn(why.message);
    bool has_turn = false;
    for (size_t i = 0; i < tape->traffic.count; i++)
        has_turn = has_turn || steps_is_llm_turn(&tape->traffic.exchanges[i]);
    if (steps->count && !has_turn && tape->front->account)
        warn("the target never asked the LLM through the recorder. If it has one, have it take the "
             "address from a variable, and set that to ${llm.url} in target.env");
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
    struct front_call call = {.is_stream = true};
    bool ok = tape->front->read(&call, buf_span(&response->body), error) &&
              tape->front->may_end(&call, error);
    step->stream = call.stream;
    return ok;
}

/* A program reads its agents' cards, and the models that there are, when it starts. */
static bool is_stray(const struct tape *tape, const struct fixture_exchange *exchange)
{
    if (is_from(exchange, SNAPSHOTS_LLM_PARTY))
        return steps_is_llm_turn(exchange);
    return !is_from(exchange, tape->front->noun) && !is_cached(tape, exchange);
}

static struct recorded_step cut_step(const struct tape *tape, const struct fixture_exchange *first)
{
    const struct fixture_exchange *end = tape->traffic.exchanges + tape->traffic.count;
    struct recorded_step step = {.first = first, .late = first + 1};
    int64_t busy_ms = first->ended_ms;
    for (step.end = first + 1; step.end < end; step.end++) {
        const struct fixture_exchange *next = step.end;
        if (next->arrival <= first->ended)
            step.late = next + 1;
        else if (starts_step(tape, next) || next->arrived_ms > busy_ms + PROFILE_DEFAULT_LATE_MS)
            break;
        if (next->ended_ms > busy_ms && !is_from(next, first->party) &&
            !replay_asks_to_listen(next->request.method, &next->request.headers))
            busy_ms = next->ended_ms;
    }
    return step;
}

struct recorded_steps steps_find(const struct tape *tape, void (*warn)(const char *message))
{
    const struct fixture *traffic = &tape->traffic;
    struct recorded_steps steps = {0};
    size_t strays = 0;
    for (size_t i = 0, number = 0; i < traffic->count; i++) {
        if (!starts_step(tape, &traffic->exchanges[i])) {
            strays += is_stray(tape, &traffic->exchanges[i]);
            continue;
        }
        struct recorded_step step = cut_step(tape, &traffic->exchanges[i]);
        i += (size_t)(step.end - step.first) - 1;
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
