#include "harness/load/batch.h"

#include <stdio.h>

#include "harness/load/plan_client.h"
#include "harness/load/workload.h"

struct round {
    struct batch *batch;
    size_t unstarted, open;
};

/* Runs one plan after another. */
struct lane {
    struct round *round;
    char tag[32];
};

static void start_next(struct lane *lane);

static void on_end(void *arg, const struct event_stream *stream, const struct error *flaw)
{
    struct lane *lane = arg;
    struct batch *batch = lane->round->batch;
    struct error misfit;
    if (!flaw && !workload_is_whole(lane->tag, stream, &misfit))
        flaw = &misfit;
    if (flaw && batch->broken++ == 0)
        error_set(&batch->first_flaw, "%s: %s", lane->tag, flaw->message);
    start_next(lane);
    if (--lane->round->open == 0)
        loop_stop(batch->gateway->launch->loop);
}

static void start_next(struct lane *lane)
{
    struct batch *batch = lane->round->batch;
    if (lane->round->unstarted == 0)
        return;
    lane->round->unstarted--;
    lane->round->open++;
    snprintf(lane->tag, sizeof lane->tag, "plan-%zu", ++batch->started);
    json_t *body = workload_request(lane->tag, batch->agent_url);
    const struct plan_client_options options = {
        .gateway_url = batch->gateway->url,
        .api_key = batch->gateway->launch->api_key,
        .idempotency_key = lane->tag,
        .body = body,
        .timeout_ms = BATCH_PLAN_TIMEOUT_MS,
        .on_end = on_end,
        .arg = lane,
    };
    plan_client_start(batch->gateway->client, &options);
    json_decref(body);
}

void batch_run(struct batch *batch, size_t count)
{
    struct round round = {.batch = batch, .unstarted = count};
    struct lane *lanes = mem_resize(NULL, batch->at_once, sizeof *lanes);
    for (size_t i = 0; i < batch->at_once; i++) {
        lanes[i].round = &round;
        start_next(&lanes[i]);
    }
    while (round.open > 0)
        loop_run(batch->gateway->launch->loop);
    free(lanes);
}
