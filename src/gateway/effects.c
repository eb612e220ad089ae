#include "src/gateway/effects.h"

#include <sys/queue.h>

#include "src/gateway/live.h"

/* A call or a timer. */
struct effect {
    LIST_ENTRY(effect) link;
    struct effects *effects;
    uint64_t id;
    struct outbound_call *call;
    struct live_read *read;
    struct timer *timer;
};

struct effects {
    struct loop *loop;
    struct outbound *outbound;
    struct live *live;
    const char *session_id;
    LIST_HEAD(, effect) open;
    effects_receiver *receive;
    void *arg;
};

struct effects *effects_new(struct loop *loop, struct outbound *outbound, struct live *live,
                            const char *session_id, effects_receiver *receive, void *arg)
{
    struct effects *effects = mem_alloc(sizeof *effects);
    *effects = (struct effects){.loop = loop,
                                .outbound = outbound,
                                .live = live,
                                .session_id = session_id,
                                .receive = receive,
                                .arg = arg};
    return effects;
}

static struct effect *effect_new(struct effects *effects, uint64_t id)
{
    struct effect *effect = mem_alloc(sizeof *effect);
    effect->effects = effects;
    effect->id = id;
    LIST_INSERT_HEAD(&effects->open, effect, link);
    return effect;
}

static void effect_free(struct effect *effect)
{
    LIST_REMOVE(effect, link);
    outbound_cancel(effect->call);
    if (effect->read)
        live_cancel(effect->effects->live, effect->read);
    timer_free(effect->timer);
    free(effect);
}

void effects_free(struct effects *effects)
{
    if (!effects)
        return;
    for (struct effect *effect = LIST_FIRST(&effects->open), *next; effect; effect = next) {
        next = LIST_NEXT(effect, link);
        effect_free(effect);
    }
    free(effects);
}

/* The receiver may free anything, so this is the last that a callback does with its effect. */
static void report(const struct effect *effect, struct plan_input input)
{
    input.id = effect->id;
    effect->effects->receive(effect->effects->arg, input);
}

static void report_end(struct effect *effect, struct plan_input input)
{
    struct effect ended = *effect;
    effect_free(effect);
    report(&ended, input);
}

static void on_head(void *arg, const struct http_reply *reply)
{
    json_t *headers = headers_to_json(&reply->headers);
    report(arg, (struct plan_input){
                    .kind = PLAN_INPUT_HEAD, .status = reply->status, .headers = headers});
    json_decref(headers);
}

static void on_data(void *arg, struct span bytes)
{
    report(arg, (struct plan_input){.kind = PLAN_INPUT_BYTES, .bytes = bytes});
}

static enum plan_call_outcome outcome_of(enum http_outcome outcome)
{
    switch (outcome) {
    case HTTP_COMPLETE:
        return PLAN_CALL_COMPLETE;
    case HTTP_UNREACHABLE:
        return PLAN_CALL_UNREACHABLE;
    case HTTP_TIMED_OUT:
        return PLAN_CALL_TIMED_OUT;
    case HTTP_TOO_LARGE:
        return PLAN_CALL_TOO_LARGE;
    case HTTP_BROKEN:
        break;
    }
    return PLAN_CALL_BROKEN;
}

static void on_end(void *arg, const struct http_reply *reply)
{
    report_end(arg, (struct plan_input){.kind = PLAN_INPUT_CALL_ENDED,
                                        .outcome = outcome_of(reply->outcome),
                                        .error = reply->error.message});
}

static void on_answered(void *arg)
{
    report_end(arg, (struct plan_input){.kind = PLAN_INPUT_CALL_ENDED});
}

static void on_answer(void *arg, struct span text, const char *error)
{
    struct effect *effect = arg;
    effect->read = NULL;
    if (error) {
        report_end(effect, (struct plan_input){.kind = PLAN_INPUT_CALL_ENDED,
                                               .outcome = PLAN_CALL_UNREACHABLE,
                                               .error = error});
        return;
    }
    /* A callback can make only one report, so the end follows on a timer. */
    effect->timer = timer_new(effect->effects->loop, on_answered, effect);
    timer_start(effect->timer, 0);
    on_data(effect, text);
}

static void start_call(struct effects *effects, uint64_t id, const struct plan_call *call)
{
    if (call->detached) {
        outbound_start(effects->outbound, effects->session_id, call,
                       &(struct outbound_listener){0});
        return;
    }
    struct effect *effect = effect_new(effects, id);
    if (call->peer == PLAN_PEER_CATALOG) {
        effect->read = live_read(effects->live, call, on_answer, effect);
        return;
    }
    struct outbound_listener listener = {on_head, on_data, on_end, effect};
    effect->call = outbound_start(effects->outbound, effects->session_id, call, &listener);
}

static void on_timer(void *arg)
{
    report_end(arg, (struct plan_input){.kind = PLAN_INPUT_TIMER});
}

static void set_timer(struct effects *effects, uint64_t id, uint64_t delay_ms)
{
    struct effect *effect = effect_new(effects, id);
    effect->timer = timer_new(effects->loop, on_timer, effect);
    timer_start(effect->timer, delay_ms);
}

static void cancel(struct effects *effects, uint64_t id)
{
    struct effect *effect = LIST_FIRST(&effects->open);
    while (effect && effect->id != id)
        effect = LIST_NEXT(effect, link);
    if (effect)
        effect_free(effect);
}

void effects_perform(struct effects *effects, const struct plan_action *action)
{
    switch (action->kind) {
    case PLAN_ACTION_CALL:
        start_call(effects, action->id, &action->call);
        break;
    case PLAN_ACTION_SET_TIMER:
        set_timer(effects, action->id, action->delay_ms);
        break;
    case PLAN_ACTION_CANCEL_CALL:
    case PLAN_ACTION_CANCEL_TIMER:
        cancel(effects, action->id);
        break;
    case PLAN_ACTION_EMIT:
    case PLAN_ACTION_FINISH:
        break;
    }
}
