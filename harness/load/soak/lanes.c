#include "harness/load/soak/lanes.h"

#include <stdio.h>

#include "harness/load/soak/script.h"

#define SLEEPER_LOOKS_EVERY_MS 20

struct road {
    struct traffic *traffic;
    struct rig *rig;
    struct http_client *http;
    size_t next, end, open;
};

struct lane {
    struct road *road;
    struct timer *timer;
    size_t number;
    unsigned round;
    json_t *ticket;             /* of the latest pause, or NULL */
    struct plan_client *client; /* NULL once the lane has run out of plans */
    char *session_id;           /* NULL until the request's first event */
};

static void on_events(void *arg, const struct event_stream *stream);
static void on_end(void *arg, const struct event_stream *stream, const struct error *flaw);

static const struct account *account_of(const struct lane *lane)
{
    return &lane->road->traffic->ledger->accounts[lane->number];
}

static bool blame(const struct lane *lane, const char *invariant, const char *what)
{
    return ledger_blame(lane->road->traffic->ledger, account_of(lane), invariant, what);
}

/* How the gateway's log says that the request ended; NULL while it runs. */
static const char *outcome_of(const struct lane *lane)
{
    const json_t *outcomes = lane->road->rig->outcomes;
    return lane->session_id ? json_string_value(json_object_get(outcomes, lane->session_id)) : NULL;
}

static void post(struct lane *lane, unsigned round)
{
    struct traffic *traffic = lane->road->traffic;
    const struct mock_agent *agent = traffic->agents[account_of(lane)->fate.speaks_0_3];
    char *endpoint = buf_format("%s/%zu", mock_agent_url(agent), lane->number);
    char key[32];
    snprintf(key, sizeof key, "request-%zu", traffic->requests++);
    timer_stop(lane->timer);
    free(lane->session_id);
    lane->session_id = NULL;
    lane->round = round;
    lane->client = rig_post(
        lane->road->rig, lane->road->http,
        script_request(traffic->ledger, lane->number, endpoint, round, lane->ticket),
        (struct plan_client_options){
            .idempotency_key = key, .on_events = on_events, .on_end = on_end, .arg = lane});
    free(endpoint);
}

static void take_next_plan(struct lane *lane)
{
    struct road *road = lane->road;
    rig_note_progress(road->rig);
    if (road->next < road->end) {
        lane->number = road->next++;
        post(lane, 0);
        return;
    }
    timer_stop(lane->timer);
    lane->client = NULL;
    road->open--;
}

static void leave(struct lane *lane)
{
    plan_client_cancel(lane->client);
    take_next_plan(lane);
}

static void on_timer(void *arg)
{
    struct lane *lane = arg;
    if (account_of(lane)->fate.client == CLIENT_LEAVES)
        leave(lane);
    else if (outcome_of(lane))
        plan_client_pause(lane->client, false);
    else
        timer_start(lane->timer, SLEEPER_LOOKS_EVERY_MS);
}

/* A client that is to pay and then leave waits for its pause, unless that may never come. */
static bool awaits_pause(const struct lane *lane)
{
    const struct fate *fate = &account_of(lane)->fate;
    return fate->task == TASK_PAID && lane->round == 0 && fate->llm_call != MISHAP_STALL &&
           fate->llm_answer != MISHAP_STALL;
}

static void on_events(void *arg, const struct event_stream *stream)
{
    struct lane *lane = arg;
    const struct fate *fate = &account_of(lane)->fate;
    bool is_first = !lane->session_id;
    if (is_first)
        lane->session_id = span_copy(jsonx_span(jsonx_get(stream->events[0].data, "session_id")));
    if (fate->client == CLIENT_STAYS || awaits_pause(lane))
        return;
    if (fate->client == CLIENT_LEAVES && stream->count >= fate->leave_after_events) {
        leave(lane);
    } else if (fate->client == CLIENT_LEAVES && is_first) {
        timer_start(lane->timer, fate->leave_after_ms);
    } else if (is_first) {
        plan_client_pause(lane->client, true);
        timer_start(lane->timer, SLEEPER_LOOKS_EVERY_MS);
    }
}

static bool judge(const struct lane *lane, const struct event_stream *stream,
                  const struct error *flaw)
{
    struct error misfit;
    if (account_of(lane)->fate.client == CLIENT_FLOODED)
        return (flaw && span_is(span_of(outcome_of(lane)), "slow-reader")) ||
               blame(lane, "ending", "a stream that nobody read was not cut off");
    if (flaw)
        return blame(lane, "ending", flaw->message);
    return script_fits(lane->road->traffic->ledger, lane->number, lane->round, stream, &misfit) ||
           blame(lane, "frames", misfit.message);
}

/*
 * The client does as docs/gateway/payments.md says: it signs a new payment for each pause and each
 * refusal.
 */
static void on_end(void *arg, const struct event_stream *stream, const struct error *flaw)
{
    struct lane *lane = arg;
    json_t *finished = event_stream_data(stream, "task.finished");
    json_t *ticket = jsonx_get(finished, "0.resume");
    bool pays = ticket || jsonx_is(finished, "0.payment.outcome", "refused");
    if (ticket) {
        json_decref(lane->ticket);
        lane->ticket = json_incref(ticket);
    }
    if (pays && account_of(lane)->charges > 0)
        blame(lane, "once", "its client has paid, and is told to pay again");
    if (judge(lane, stream, flaw) && pays && lane->round + 1 < LEDGER_ROUNDS)
        post(lane, lane->round + 1);
    else
        take_next_plan(lane);
    json_decref(finished);
}

static bool is_empty(void *arg)
{
    const struct road *road = arg;
    return road->open == 0;
}

static bool all_are_logged(void *arg)
{
    const struct road *road = arg;
    return json_object_size(road->rig->outcomes) == road->traffic->requests;
}

bool lanes_run(struct traffic *traffic, size_t first, size_t end, size_t at_once)
{
    struct rig *rig = traffic->ledger->rig;
    struct road road = {traffic, rig, http_client_new(rig->loop), first, end, at_once};
    struct lane *lanes = mem_alloc(at_once * sizeof *lanes);
    for (size_t i = 0; i < at_once; i++) {
        lanes[i] = (struct lane){&road, timer_new(rig->loop, on_timer, &lanes[i])};
        take_next_plan(&lanes[i]);
    }
    rig_await(rig, is_empty, &road);
    for (size_t i = 0; i < at_once; i++) {
        if (lanes[i].client)
            blame(&lanes[i], "ending", "its stream never ends");
        plan_client_cancel(lanes[i].client);
        timer_free(lanes[i].timer);
        free(lanes[i].session_id);
        json_decref(lanes[i].ticket);
    }
    free(lanes);
    http_client_free(road.http);
    return rig_await(rig, all_are_logged, &road) ||
           rig_fail(rig, "ending: %zu plans run on with no client",
                    traffic->requests - json_object_size(rig->outcomes));
}
