#include "harness/run/step.h"

#include <signal.h>

#include "harness/laws/session.h"
#include "harness/profile/profile.h"
#include "harness/report/message.h"
#include "harness/run/condition.h"
#include "harness/run/judge/capture.h"
#include "harness/run/judge/judge.h"
#include "harness/run/judge/outcome.h"
#include "harness/run/late/stray.h"
#include "harness/run/lawful.h"
#include "harness/run/needs.h"
#include "harness/run/recording.h"
#include "harness/scenario/expand.h"
#include "harness/target/setup.h"

#define CRASH_NOTICE_MS 500

/* The client */

static void leave_if_due(struct step *step)
{
    const struct yamlx *condition = yamlx_get(step->node, "leave_after");
    if (!step->call.is_open || !condition || !condition_holds(step, condition))
        return;
    front_call_hang_up(&step->call);
    step->has_left = step->trial->has_disturbed = true;
    evidence_left(&step->trial->evidence);
}

static void note_head(struct step *step)
{
    char *summary = buf_format("HTTP %d", step->call.status);
    if (!step->call.is_stream)
        evidence_got(&step->trial->evidence, summary, NULL);
    free(summary);
}

static void note_events(struct step *step)
{
    struct trial *trial = step->trial;
    const struct front_call *call = &step->call;
    while (step->events_marked < call->stream.count) {
        const struct stream_event *event = &call->stream.events[step->events_marked++];
        evidence_got(&trial->evidence, event->name, event->data);
    }
    if (call->flaw.message[0] && step->plan) {
        step->plan->flaw = call->flaw;
    } else if (call->flaw.message[0] && !scenario_is_case(trial->scenario)) {
        if (call->is_open && !call->stream.is_last_at_fault)
            evidence_got(&trial->evidence, "what is no event", NULL);
        judge_fail_stream(step, call->flaw.message);
        return;
    }
    leave_if_due(step);
}

static void note_end(struct step *step)
{
    step->got_no_reply = !step->call.status && yamlx_get(step->node, "refused");
    if (step->got_no_reply)
        step->call.broken.message[0] = '\0';
    lawful_end_reply(step);
}

static void keep_exchange(struct step *step);

static void on_news(void *arg, enum front_news news)
{
    struct step *step = arg;
    switch (news) {
    case FRONT_SENT:
        step->mark = evidence_sent(&step->trial->evidence, step->call.method, step->call.path);
        return;
    case FRONT_HEAD:
        note_head(step);
        return;
    case FRONT_DATA:
        if (!trial_has_failed(step->trial))
            note_events(step);
        break;
    case FRONT_NEXT:
        keep_exchange(step);
        return;
    case FRONT_ENDED:
        if (!trial_has_failed(step->trial))
            note_events(step);
        note_end(step);
        break;
    }
    trial_wake(step->trial);
}

static void on_barrier_end(void *arg, const struct http_reply *reply)
{
    struct step *step = arg;
    step->barrier = NULL;
    if (reply->outcome != HTTP_COMPLETE)
        error_set(&step->call.broken, "GET %s failed after this step: %s",
                  step->trial->target->ready_path, reply->error.message);
    trial_wake(step->trial);
}

static void on_timeout(void *arg)
{
    struct step *step = arg;
    uint64_t more_ms = recording_grant_time(step);
    if (more_ms)
        timer_start(step->timer, more_ms);
    step->is_overdue = !more_ms;
    trial_wake(step->trial);
}

static void enter(struct step *step, enum step_stage stage, uint64_t timeout_ms)
{
    step->stage = stage;
    step->is_overdue = false;
    timer_start(step->timer, target_scale_ms(step->trial->launch, timeout_ms));
}

void step_renew_time(struct step *step)
{
    if (step->stage == STEP_CALLING && !step->is_overdue)
        enter(step, STEP_CALLING, STEP_TIMEOUT_MS);
}

json_t *step_answer(const struct step *step)
{
    return step->trial->launch->front->answer(&step->call);
}

/* Life cycle */

static void pay(struct step *step)
{
    struct trial *trial = step->trial;
    struct error error;
    json_t *terms = yamlx_to_json(step->opening), *payment = NULL;
    const char *name = yamlx_text(step->opening, "agent");
    const struct front_agent *agent = trial_find_agent(trial, name);
    if (agent)
        payment = mock_agent_make_payment(agent->mock, terms, &error);
    else
        error_set(&error, "there is no agent %s", name);
    json_decref(terms);

    if (payment)
        json_object_set_new(trial->captures, yamlx_text(step->opening, "as"), payment);
    else
        trial_fail(trial, step->opening, step->title, "%s", error.message);
    step->stage = STEP_DONE;
}

static void send_signal(struct step *step)
{
    struct span name = yamlx_span(step->opening);
    int number = span_is(name, "TERM") ? SIGTERM : span_is(name, "INT") ? SIGINT : SIGHUP;
    evidence_sent(&step->trial->evidence, "signal", step->opening->text);
    target_signal(step->trial->target, number);
    step->trial->has_disturbed = true;
    enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS);
}

static void write_files(struct step *step)
{
    struct error error;
    json_t *files = yamlx_to_json(step->opening);
    if (!setup_change_files(step->trial->target->work, files, &error))
        trial_fail(step->trial, step->opening, step->title, "%s", error.message);
    json_decref(files);
    step->trial->has_disturbed = true;
    enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS);
}

static void call_target(struct step *step)
{
    struct trial *trial = step->trial;
    struct sequence *sequence = step->parent ? &step->parent->meanwhile : &trial->sequence;
    if (!sequence->memory)
        sequence->memory = json_object();
    if (yamlx_type(yamlx_get(step->node, "new_context")) == JSON_TRUE)
        json_object_clear(sequence->memory);
    step->call = (struct front_call){
        .target = trial->target,
        .step = step->node,
        .captures = trial->captures,
        .agents = trial->agents,
        .agent_count = trial->agent_count,
        .memory = sequence->memory,
        .late_ms = needs_to_listen(trial->scenario) && !scenario_is_case(trial->scenario)
                       ? trial->options->profile->late_ms
                       : 0,
        .tell = on_news,
        .arg = step,
    };
    struct error error;
    if (!trial->target->front->send(&step->call, &error)) {
        trial_fail_at_error(trial, step->title, &error);
        return;
    }
    stray_note_sent(trial, yamlx_get(step->node, "send"));
    lawful_begin_step(step);
    enter(step, STEP_CALLING, STEP_TIMEOUT_MS);
}

static void open_step(struct step *step)
{
    static const struct {
        const char *key;
        void (*open)(struct step *step);
    } openings[] = {
        {"send", call_target}, {"plan", call_target},   {"request", call_target},
        {"pay", pay},          {"signal", send_signal}, {"write", write_files},
    };
    for (size_t i = 0; i < COUNT_OF(openings) && !step->opening; i++) {
        step->opening = yamlx_get(step->node, openings[i].key);
        if (step->opening)
            openings[i].open(step);
    }
}

static struct step *step_start(struct trial *trial, const struct yamlx *written, size_t number,
                               struct step *parent)
{
    struct step *step = mem_alloc(sizeof *step);
    step->trial = trial;
    step->parent = parent;
    step->written = written;
    step->title =
        parent ? buf_format("%s.%zu", parent->title, number) : buf_format("step %zu", number);
    step->timer = timer_new(trial->launch->loop, on_timeout, step);
    bool counts_all = (number == 1 && !parent) || scenario_is_case(trial->scenario);
    step->first_entry = counts_all ? 0 : journal_count(trial->journal);
    step->end_entry = SIZE_MAX;
    target_catch_up_log(trial->target);
    step->log_start = target_log_position(trial->target);

    struct error error;
    step->node = expand_step(trial->scenario->grammar, written, trial->captures, &error);
    if (!step->node) {
        trial_fail_at_error(trial, step->title, &error);
        return step;
    }
    step->meanwhile.steps = yamlx_get(written, "meanwhile");
    turns_init(&step->turns, yamlx_get(step->node, "llm"));
    open_step(step);
    return step;
}

static void keep_exchange(struct step *step)
{
    if (!step->mark)
        return;
    struct buf *out = &step->trial->evidence.exchanges;
    buf_printf(out, "=== %s: %s %s\n", step->title, step->call.method, step->call.path);
    evidence_keep_message(&step->trial->evidence, &step->call.headers, &step->call.body);
    if (step->call.status || step->call.reply.size) {
        buf_printf(out, step->call.status ? "--- HTTP %d\n" : "--- output\n", step->call.status);
        evidence_keep_message(&step->trial->evidence, &step->call.reply_headers, &step->call.reply);
    }
    const struct front_call *request = &step->call;
    evidence_attach(
        &step->trial->evidence, step->mark,
        message_request(request->method, request->path, &request->headers,
                        buf_span(&request->body)),
        message_reply(step->call.status, &step->call.reply_headers, buf_span(&step->call.reply)));
    step->mark = 0;
}

void step_free(struct step *step)
{
    if (!step)
        return;
    step_free(step->meanwhile.current);
    json_decref(step->meanwhile.memory);
    front_call_hang_up(&step->call);
    http_call_cancel(step->barrier);
    lawful_end_step(step);
    keep_exchange(step);
    timer_free(step->timer);
    turns_release(&step->turns);
    front_call_release(&step->call);
    yamlx_free(step->node);
    free(step->title);
    free(step);
}

struct step *step_innermost(const struct sequence *sequence)
{
    struct step *step = sequence->current;
    while (step && step->meanwhile.current)
        step = step->meanwhile.current;
    return step;
}

/* Stages */

static void await_reply(struct step *step)
{
    leave_if_due(step);
    if (step->plan && !step->call.is_open) {
        lawful_end_reply(step);
        step->call.broken.message[0] = '\0';
    }
    if (step->call.is_open) {
        if (step->is_overdue)
            judge_fail_timeout(step, step->call.status ? "the reply to end" : "a reply");
    } else if (scenario_is_case(step->trial->scenario) &&
               (step->call.status || step->call.stream.count)) {
        if (outcome_check(step))
            enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS);
    } else if (step->call.broken.message[0]) {
        enter(step, STEP_BROKEN, CRASH_NOTICE_MS);
    } else if (judge_reply(step)) {
        enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS);
    }
}

static void raise_barrier(struct step *step)
{
    if (!step->trial->target->stop_signal && step->trial->launch->front->lingers)
        step->barrier = target_probe(step->trial->target, on_barrier_end, step);
    enter(step, STEP_BARRIER, STEP_TIMEOUT_MS);
}

/* No event says that nothing more will come, so this waits for time. It is not scaled. */
static void settle(struct step *step)
{
    if (!step->is_overdue && !judge_all_has_come(step))
        return;
    step->requests_settled = step->turns.requests;
    uint64_t quiet_ms = step->trial->options->profile->quiet_ms;
    if (!needs_counts(step->node) || quiet_ms == 0 || !step->trial->launch->front->lingers) {
        raise_barrier(step);
        return;
    }
    step->stage = STEP_LISTENING;
    step->is_overdue = false;
    timer_start(step->timer, quiet_ms);
}

static void await_barrier(struct step *step)
{
    if (step->barrier) {
        if (!step->is_overdue)
            return;
        char *awaited =
            buf_format("an answer to GET %s after this step", step->trial->target->ready_path);
        judge_fail_timeout(step, awaited);
        free(awaited);
    } else if (step->call.broken.message[0]) {
        enter(step, STEP_BROKEN, CRASH_NOTICE_MS);
    } else if (step->turns.requests > step->requests_settled &&
               turns_first_unabandoned(&step->turns)) {
        enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS); /* its close may be on its way too */
    } else {
        target_catch_up_log(step->trial->target);
        if (judge_aftermath(step) && capture_compare(step) && capture_take(step))
            step->stage = STEP_DONE;
    }
}

static void advance_stage(struct step *step)
{
    switch (step->stage) {
    case STEP_CALLING:
        await_reply(step);
        break;
    case STEP_SETTLING:
        settle(step);
        break;
    case STEP_LISTENING:
        if (step->is_overdue)
            raise_barrier(step);
        break;
    case STEP_BARRIER:
        await_barrier(step);
        break;
    case STEP_BROKEN:
        if (step->is_overdue)
            judge_fail_stream(step, step->call.broken.message);
        break;
    case STEP_DONE:
        break;
    }
}

/* A step stands still while its `meanwhile` runs, and has its whole time again afterwards. */
static bool step_advance(struct step *step)
{
    if (step->meanwhile_state == MEANWHILE_RUNNING) {
        if (!step_advance_sequence(step->trial, &step->meanwhile, step))
            return false;
        step->meanwhile_state = MEANWHILE_ENDED;
        enter(step, step->stage, STEP_TIMEOUT_MS);
        wait_for_look_again(step->trial->wait_for);
    }
    enum step_stage before;
    do {
        before = step->stage;
        advance_stage(step);
    } while (step->stage != before);
    return step->stage == STEP_DONE;
}

/* A client that leaves sets off traffic of its own, which no earlier step's counts foresaw. */
static void end_step(struct step *step)
{
    struct trial_late *late = &step->trial->late;
    if (step->call.method && step->trial->launch->front->remember)
        step->trial->launch->front->remember(&step->call);
    size_t left = turns_count_left(&step->turns);
    step->trial->has_disturbed |= left > 0;
    late->spare_turns += step->trial->launch->front->lingers ? 0 : left;
    bool counts = !step->parent && needs_counts(step->node);
    if (counts || step->has_left) {
        step_free(late->step);
        late->step = NULL;
    }
    if (!counts) {
        step_free(step);
        return;
    }
    lawful_end_step(step);
    keep_exchange(step);
    timer_stop(step->timer);
    step->end_entry = journal_count(step->trial->journal);
    late->step = step;
}

bool step_advance_sequence(struct trial *trial, struct sequence *sequence, struct step *parent)
{
    for (;;) {
        if (trial_has_failed(trial) || (sequence->current && !step_advance(sequence->current)))
            return false;
        if (sequence->current)
            end_step(sequence->current);
        sequence->current = NULL;
        if (sequence->begun == sequence->steps->count)
            return true;
        const struct yamlx *next = sequence->steps->items[sequence->begun++];
        sequence->current = step_start(trial, next, sequence->begun, parent);
    }
}
