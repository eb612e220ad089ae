#include "harness/record/sender.h"

#include <assert.h>

#include "harness/record/script.h"
#include "harness/target/front_call.h"
#include "src/base/timestamp.h"

struct sender {
    struct target *target;
    size_t *arrivals;
    uint64_t late_ms;
    sender_callback *replied;
    void *arg;
    json_t *memory;
    struct fixture kept;

    /* The call that is under way. */
    struct yamlx *step;
    struct front_call call;
    struct fixture_exchange exchange;
    size_t log_start;
    struct timer *ended; /* since a call may not be released from its own news */
};

static void release_call(struct sender *sender)
{
    if (sender->call.target)
        front_call_release(&sender->call);
    sender->call = (struct front_call){0};
    fixture_exchange_release(&sender->exchange);
    sender->exchange = (struct fixture_exchange){0};
    yamlx_free(sender->step);
    sender->step = NULL;
}

static void keep(struct sender *sender)
{
    json_t *account = front_call_account(&sender->call);
    struct fixture_exchange *exchange = &sender->exchange;
    exchange->response.status = 200;
    headers_add(&exchange->response.headers, "Content-Type", "application/json");
    jsonx_write(&exchange->response.body, account);
    exchange->answered = exchange->ended = *sender->arrivals;
    exchange->ended_ms = timestamp_now_ms();
    json_decref(account);
    if (exchange->response.body.size > FIXTURE_MAX_BODY_BYTES) {
        error_set(&sender->call.flaw, "the reply is over the limit of %d bytes",
                  FIXTURE_MAX_BODY_BYTES);
        return;
    }
    *fixture_add(&sender->kept) = *exchange;
    *exchange = (struct fixture_exchange){0};
}

static void conclude(void *arg)
{
    struct sender *sender = arg;
    struct front_call *call = &sender->call;
    const struct front *front = sender->target->front;
    struct error flaw = call->broken.message[0] ? call->broken : call->flaw,
                 setback = call->setback;
    struct error unfinished;
    if (!flaw.message[0] && front->may_end && !front->may_end(call, &unfinished))
        flaw = unfinished;
    if (!flaw.message[0]) {
        keep(sender);
        flaw = call->flaw;
    }
    if (front->failure_status && call->status >= front->failure_status)
        error_set(&setback, "the status was %d", call->status);
    for (size_t i = 0; i < call->stream.count; i++)
        for (const struct front_alarm *alarm = front->alarms; alarm && alarm->event; alarm++)
            if (strcmp(call->stream.events[i].name, alarm->event) == 0)
                error_set(&setback, "%s", alarm->reason);

    json_t *answer = front->answer(call);
    release_call(sender);
    target_catch_up_log(sender->target);
    sender->replied(sender->arg,
                    &(struct sender_reply){flaw.message[0] ? flaw.message : NULL,
                                           setback.message[0] ? setback.message : NULL,
                                           jsonx_span(answer),
                                           target_log_since(sender->target, sender->log_start)});
    json_decref(answer);
}

static void on_news(void *arg, enum front_news news)
{
    struct sender *sender = arg;
    if (news != FRONT_ENDED && (news != FRONT_DATA || !sender->call.flaw.message[0]))
        return;
    front_call_hang_up(&sender->call);
    timer_start(sender->ended, 0);
}

struct sender *sender_new(struct target *target, size_t *arrivals, uint64_t late_ms,
                          sender_callback *replied, void *arg)
{
    struct sender *sender = mem_alloc(sizeof *sender);
    *sender = (struct sender){target, arrivals, late_ms, replied, arg, json_object()};
    sender->ended = timer_new(target->launch->loop, conclude, sender);
    return sender;
}

void sender_send(struct sender *sender, struct span text)
{
    assert(!sender->step);
    json_t *step = json_pack("{so}", "send", jsonx_string(text));
    struct buf yaml = {0};
    struct error error;
    script_write(&yaml, step, NULL);
    sender->step = yamlx_parse(buf_span(&yaml), &error);
    buf_release(&yaml);

    sender->exchange = (struct fixture_exchange){.party = mem_strdup(sender->target->front->noun),
                                                 .request = {mem_strdup("POST"), mem_strdup("/")},
                                                 .arrival = ++*sender->arrivals,
                                                 .arrived_ms = timestamp_now_ms()};
    headers_add(&sender->exchange.request.headers, "Content-Type", "application/json");
    jsonx_write(&sender->exchange.request.body, step);
    json_decref(step);

    sender->log_start = target_log_position(sender->target);
    sender->call = (struct front_call){.target = sender->target,
                                       .step = sender->step,
                                       .memory = sender->memory,
                                       .late_ms = sender->late_ms,
                                       .tell = on_news,
                                       .arg = sender};
    if (!sender->step || !sender->target->front->send(&sender->call, &error)) {
        sender->call.flaw = error;
        on_news(sender, FRONT_ENDED);
    }
}

bool sender_is_busy(const struct sender *sender)
{
    return sender->step != NULL;
}

void sender_lend(const struct sender *sender, struct fixture *fixture)
{
    for (size_t i = 0; i < sender->kept.count; i++)
        *fixture_add(fixture) = sender->kept.exchanges[i];
}

void sender_finish(struct sender *sender, struct fixture *fixture)
{
    sender_lend(sender, fixture);
    release_call(sender);
    free(sender->kept.exchanges);
    timer_free(sender->ended);
    json_decref(sender->memory);
    free(sender);
}
