#include "harness/load/soak/streams.h"

#include <stdio.h>
#include <string.h>

#include "harness/load/workload.h"

#define OPENING_AT_ONCE 128

struct crowd {
    struct rig *rig;
    struct mock_agent *agent;
    struct listener *listeners;
    size_t count, started, held, ended;
    bool released;
};

struct listener {
    struct crowd *crowd;
    struct plan_client *client;
    char tag[32];
    bool held;
};

static json_t *pick_held_reply(void *arg, const struct mock_llm_request *request,
                               struct error *error)
{
    json_t *reply = workload_pick_reply(arg, request, error);
    json_t *deltas = json_object_get(reply, "text");
    if (deltas)
        json_array_insert_new(deltas, WORKLOAD_DELTAS / 2, json_pack("{ss}", "wait_for", "all"));
    return reply;
}

static bool is_released(void *arg, const struct yamlx *condition)
{
    const struct crowd *crowd = arg;
    (void)condition;
    return crowd->released;
}

static void open_next(struct crowd *crowd);

static void on_events(void *arg, const struct event_stream *stream)
{
    struct listener *listener = arg;
    if (listener->held || strcmp(stream->events[stream->count - 1].name, "text.delta") != 0)
        return;
    listener->held = true;
    listener->crowd->held++;
    rig_note_progress(listener->crowd->rig);
    open_next(listener->crowd);
}

static void on_end(void *arg, const struct event_stream *stream, const struct error *flaw)
{
    struct listener *listener = arg;
    struct rig *rig = listener->crowd->rig;
    struct error misfit;
    listener->client = NULL;
    listener->crowd->ended++;
    rig_note_progress(rig);
    if (flaw)
        rig_fail(rig, "ending: %s: %s", listener->tag, flaw->message);
    else if (!workload_is_whole(listener->tag, stream, &misfit))
        rig_fail(rig, "frames: %s: %s", listener->tag, misfit.message);
}

static void open_next(struct crowd *crowd)
{
    if (crowd->started == crowd->count)
        return;
    struct listener *listener = &crowd->listeners[crowd->started++];
    snprintf(listener->tag, sizeof listener->tag, "stream-%zu", crowd->started);
    listener->crowd = crowd;
    listener->client = rig_post(crowd->rig, crowd->rig->gateway->client,
                                workload_request(listener->tag, mock_agent_url(crowd->agent)),
                                (struct plan_client_options){.idempotency_key = listener->tag,
                                                             .on_events = on_events,
                                                             .on_end = on_end,
                                                             .arg = listener});
}

static bool all_are_held(void *arg)
{
    const struct crowd *crowd = arg;
    return crowd->held == crowd->count;
}

static bool all_have_ended(void *arg)
{
    const struct crowd *crowd = arg;
    return crowd->ended == crowd->count;
}

static bool hold_and_release(struct crowd *crowd, struct wait_for *wait_for)
{
    struct rig *rig = crowd->rig;
    size_t before = child_usage(rig->gateway->child).resident_bytes;
    for (size_t i = 0; i < OPENING_AT_ONCE; i++)
        open_next(crowd);
    if (!rig_await(rig, all_are_held, crowd))
        return rig_fail(rig, "frames: only %zu streams got as far as their answer", crowd->held);

    struct process_usage peak = child_usage(rig->gateway->child);
    size_t each = (peak.resident_bytes > before ? peak.resident_bytes - before : 0) / crowd->count;
    if (peak.open_files < crowd->count)
        return rig_fail(rig, "descriptors: /proc shows only %zu of them", peak.open_files);
    if (each >= STREAMS_MAX_BYTES_EACH)
        return rig_fail(rig, "memory: an open stream takes %zu bytes, and %d is the limit", each,
                        STREAMS_MAX_BYTES_EACH);

    crowd->released = true;
    wait_for_look_again(wait_for);
    if (!rig_await(rig, all_have_ended, crowd))
        return rig_fail(rig, "ending: %zu streams are still open", crowd->count - crowd->ended);
    printf("streams: %zu open at once, %.1f KiB each, %zu descriptors; every answer whole\n",
           crowd->count, (double)each / 1024, peak.open_files);
    return true;
}

json_t *streams_limits(size_t count)
{
    return json_pack("{sI}", "maxConcurrentPlans", (json_int_t)count);
}

void streams_run(struct rig *rig, size_t count)
{
    struct error error;
    struct crowd crowd = {rig, workload_start_agent(rig->loop, &error), .count = count};
    if (!crowd.agent) {
        rig_fail(rig, "%s", error.message);
        return;
    }
    struct wait_for *wait_for = wait_for_new(rig->loop, is_released, &crowd);
    crowd.listeners = mem_alloc(count * sizeof *crowd.listeners);
    mock_llm_set_owner(rig->testbed->llm, &(struct mock_llm_owner){.wait_for = wait_for,
                                                                   .pick_reply = pick_held_reply});

    hold_and_release(&crowd, wait_for);

    for (size_t i = 0; i < crowd.started; i++)
        plan_client_cancel(crowd.listeners[i].client);
    mock_llm_set_owner(rig->testbed->llm, NULL);
    wait_for_free(wait_for);
    mock_agent_free(crowd.agent);
    free(crowd.listeners);
}
